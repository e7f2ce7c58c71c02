package mesh

import (
	"math"

	"approxlab/render/plot"
)

// Stroke adds a strip along the points, mitred where it bends and broken where it turns back on itself.
func (m *Mesh) Stroke(points []plot.Point, pen plot.Pen) {
	width := m.trace(points, pen.Width*m.ratio)
	if len(m.path) < 2 {
		return
	}
	if width < 1 {
		pen.Color, width = plot.Fade(pen.Color, width), 1
	}
	like := Vertex{Color: premultiplied(pen.Color), Look: Look{line, float32(width / 2)}}
	if pen.Dashed {
		on, off := pen.Dash()
		like.Look[2], like.Look[3] = float32(on*m.ratio), float32((on+off)*m.ratio)
	}
	reach := width/2 + 0.5 // the feather
	travelled := 0.0
	rung := func(at plot.Point, acrossX, acrossY float64) {
		m.add(&like, at.X+reach*acrossX, at.Y+reach*acrossY, travelled, reach)
		m.add(&like, at.X-reach*acrossX, at.Y-reach*acrossY, travelled, -reach)
	}

	const sharpest = -0.3 // cosine of the turn beyond which a mitre would be a spike
	first, last := m.next(), len(m.path)-1
	var before plot.Point
	for i, at := range m.path[:last] {
		dx, dy := m.path[i+1].X-at.X, m.path[i+1].Y-at.Y
		length := math.Sqrt(dx*dx + dy*dy)
		across := plot.Point{X: -dy / length, Y: dx / length}
		switch turn := before.X*across.X + before.Y*across.Y; {
		case turn > sharpest: // also the start, where before is zero
			rung(at, (before.X+across.X)/(1+turn), (before.Y+across.Y)/(1+turn))
		default:
			rung(at, before.X, before.Y)
			m.ladder(first)
			first = m.next()
			rung(at, across.X, across.Y)
		}
		before = across
		travelled += length
	}
	rung(m.path[last], before.X, before.Y)
	m.ladder(first)
}

// trace sets the path to the points in device pixels, without repeats, and returns the width to draw it with.
// Rules and boxes are moved onto whole pixels, which keeps them crisp.
func (m *Mesh) trace(points []plot.Point, width float64) float64 {
	crisp := rectilinear(points)
	if crisp && width > 0.75 {
		width = math.Round(width)
	}
	m.path = m.path[:0]
	for _, point := range points {
		at := m.device(point)
		if crisp {
			at = plot.Point{X: math.Round(at.X-width/2) + width/2, Y: math.Round(at.Y-width/2) + width/2}
		}
		if len(m.path) == 0 || at != m.path[len(m.path)-1] {
			m.path = append(m.path, at)
		}
	}
	return width
}

func rectilinear(points []plot.Point) bool {
	for i := 1; i < len(points); i++ {
		if points[i].X != points[i-1].X && points[i].Y != points[i-1].Y {
			return false
		}
	}
	return true
}
