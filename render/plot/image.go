package plot

import (
	"math"
	"slices"
)

// Image is a grid of coloured cells, drawn as one texture. A named image gets a colour bar.
type Image struct {
	Name string
	// Rect holds the first row at Y0 and the last at Y1, so a picture, whose first row is its top, has Y0 > Y1.
	Rect
	Cols, Rows int
	// Values is row by row. NaN is clear.
	Values  []float64
	Palette Palette
	// Min and Max are the palette's ends. With both 0 they are the values' own, made symmetric for Diverging.
	Min, Max float64
	// Smooth blends between cells.
	Smooth bool
	// Alpha is the opacity; 0 is opaque. Lower it where marks lie on the image.
	Alpha float64
}

func (m Image) complete() bool { return m.Cols > 0 && m.Rows > 0 && len(m.Values) >= m.Cols*m.Rows }

func (m Image) bound(x, y *extent) {
	x.add(m.X0, m.X1)
	y.add(m.Y0, m.Y1)
	x.exact, y.exact = true, true
}

func (m Image) key() Key {
	if m.Name == "" || m.Palette == Classes {
		return Key{}
	}
	lo, hi := m.Palette.ends(m.Values, m.Min, m.Max)
	return Key{Name: m.Name, Swatch: RampSwatch, Style: Style{Alpha: m.Alpha}, Palette: m.Palette, Min: lo, Max: hi}
}

func (m Image) draw(d *drawing) {
	rect, ok := d.placeRect(m.Rect)
	if !ok || !m.complete() {
		return
	}
	count := m.Cols * m.Rows
	d.colors = slices.Grow(d.colors[:0], count)[:count]
	lo, hi := m.Palette.ends(m.Values, m.Min, m.Max)
	d.theme.shade(d.colors, m.Values, m.Palette, lo, hi)
	if m.Alpha > 0 {
		for i, shade := range d.colors {
			d.colors[i] = Fade(shade, m.Alpha)
		}
	}
	d.Picture(Picture{Rect: rect, Cols: m.Cols, Rows: m.Rows, Pixels: d.colors, Smooth: m.Smooth})
}

// center returns the middle of the i-th cell.
func (m Image) center(i int) (x, y float64) {
	return m.X0 + (m.X1-m.X0)*(float64(i%m.Cols)+0.5)/float64(m.Cols),
		m.Y0 + (m.Y1-m.Y0)*(float64(i/m.Cols)+0.5)/float64(m.Rows)
}

// cellAt returns the index of the cell that is drawn at a pixel.
func (m Image) cellAt(frame *Frame, at Point) (int, bool) {
	from, _ := frame.Place(m.X0, m.Y0)
	to, _ := frame.Place(m.X1, m.Y1)
	col := math.Floor((at.X - from.X) / (to.X - from.X) * float64(m.Cols))
	row := math.Floor((at.Y - from.Y) / (to.Y - from.Y) * float64(m.Rows))
	if m.complete() && col >= 0 && col < float64(m.Cols) && row >= 0 && row < float64(m.Rows) {
		return int(row)*m.Cols + int(col), true
	}
	return 0, false
}
