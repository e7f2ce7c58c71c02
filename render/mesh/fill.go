package mesh

import (
	"image/color"

	"approxlab/render/plot"
)

// Fill adds a strip between two lines. Its coordinates are the depths inside its two edges, which the shader feathers.
func (m *Mesh) Fill(upper, lower []plot.Point, paint color.NRGBA) {
	like, first := Vertex{Color: premultiplied(paint), Look: Look{band}}, m.next()
	for i := range upper {
		top, bottom := m.device(upper[i]), m.device(lower[i])
		if top.Y > bottom.Y {
			top, bottom = bottom, top
		}
		depth := bottom.Y - top.Y
		m.add(&like, top.X, top.Y-1, -1, depth+1)
		m.add(&like, bottom.X, bottom.Y+1, depth+1, -1)
	}
	m.ladder(first)
}

// Rectangle adds a rectangle of whole pixels, at least one each way.
func (m *Mesh) Rectangle(rect plot.Rect, paint color.NRGBA) {
	r := m.snapped(rect.Sorted())
	r.X1, r.Y0 = max(r.X1, r.X0+1), min(r.Y0, r.Y1-1)
	m.quad(&Vertex{Color: premultiplied(paint), Look: Look{solid}}, r, 0, 0)
}

// quad adds a rectangle across which the coordinates run from 0 to u and v.
func (m *Mesh) quad(like *Vertex, r plot.Rect, u, v float64) {
	first := m.next()
	m.add(like, r.X0, r.Y0, 0, 0)
	m.add(like, r.X1, r.Y0, u, 0)
	m.add(like, r.X0, r.Y1, 0, v)
	m.add(like, r.X1, r.Y1, u, v)
	m.ladder(first)
}

// Dots adds, for each dot, one triangle from which the shader cuts the shape.
func (m *Mesh) Dots(centers []plot.Point, shape plot.Shape, diameter float64, paint color.NRGBA) {
	radius := diameter / 2 * m.ratio
	like := Vertex{Color: premultiplied(paint), Look: Look{float32(firstShape + shape), float32(radius), float32(plot.OpenStroke(diameter) / 2 * m.ratio)}}
	reach := radius + 0.5
	if shape != plot.Circle && shape != plot.Ring {
		reach = 1.4*radius + 1
	}
	const root3 = 1.7321
	for _, center := range centers {
		at, first := m.device(center), m.next()
		m.add(&like, at.X, at.Y-2*reach, 0, -2*reach)
		m.add(&like, at.X+root3*reach, at.Y+reach, root3*reach, reach)
		m.add(&like, at.X-root3*reach, at.Y+reach, -root3*reach, reach)
		m.Indices = append(m.Indices, first, first+1, first+2)
	}
}

// Picture adds its pixels to the sheet, and a rectangle that shows them.
func (m *Mesh) Picture(p plot.Picture) {
	like := Vertex{Look: Look{picture, float32(len(m.Sheet)), float32(p.Cols), float32(p.Rows)}}
	if p.Smooth {
		like.Look[0] = smoothPicture
	}
	m.quad(&like, m.snapped(p.Rect), float64(p.Cols), float64(p.Rows))
	sheet := m.Sheet
	for _, pixel := range p.Pixels {
		if alpha := uint(pixel.A); alpha != 0xff {
			pixel.R, pixel.G, pixel.B = uint8(uint(pixel.R)*alpha/0xff), uint8(uint(pixel.G)*alpha/0xff), uint8(uint(pixel.B)*alpha/0xff)
		}
		sheet = append(sheet, color.RGBA(pixel))
	}
	m.Sheet = sheet
}

// Relief adds a grid of triangles. The shader rules it at whole coordinates, which shows its shape.
func (m *Mesh) Relief(r plot.Relief) {
	const rulings = 16
	like, first, cols := Vertex{Look: Look{relief}}, m.next(), uint32(r.Cols)
	stepU, stepV := rulings/float64(r.Cols-1), rulings/float64(r.Rows-1)
	for row := range r.Rows {
		for col := range r.Cols {
			i := row*r.Cols + col
			at := m.device(r.Points[i])
			like.Color = premultiplied(r.Colors[i])
			m.add(&like, at.X, at.Y, float64(col)*stepU, float64(row)*stepV)
			if near := first + uint32(i); row > 0 && col > 0 {
				m.Indices = append(m.Indices, near-cols-1, near-cols, near-1, near-cols, near, near-1)
			}
		}
	}
}
