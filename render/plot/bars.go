package plot

import "math"

// Bars rise from 0, or from the foot of a log axis.
type Bars struct {
	Name string
	X, Y []float64
	// Width is in units of X; 0 nearly fills the gap between bars.
	Width float64
	Style
}

func (b Bars) halfWidth() float64 {
	if b.Width > 0 {
		return b.Width / 2
	}
	gap := math.Inf(1)
	for i := 1; i < len(b.X); i++ {
		if step := math.Abs(b.X[i] - b.X[i-1]); step > 0 && step < gap {
			gap = step
		}
	}
	if !finite(gap) {
		gap = 1
	}
	return 0.38 * gap
}

func (b Bars) bound(x, y *extent) {
	room := 1.3 * b.halfWidth()
	for _, at := range b.X {
		x.add(at-room, at+room)
	}
	x.exact = true
	y.add(0)
	y.add(b.Y...)
}

func (b Bars) key() Key { return Key{Name: b.Name, Swatch: AreaSwatch, Style: b.Style} }

func (b Bars) series() []series { return []series{newSeries(b.key(), b.X, b.Y)} }

func (b Bars) draw(d *drawing) {
	half, paint := b.halfWidth(), d.paint(b.Style)
	foot := d.Y.Limit(0)
	for i := range min(len(b.X), len(b.Y)) {
		rect, ok := d.placeRect(Rect{b.X[i] - half, foot, b.X[i] + half, b.Y[i]})
		rect.Y1 = clamp(rect.Y1, d.Area.Y0, d.Area.Y1)
		if ok && rect.Y1 != rect.Y0 {
			d.Rectangle(rect, paint)
		}
	}
}
