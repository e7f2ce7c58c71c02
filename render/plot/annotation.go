package plot

import "cmp"

// Rule is a line across the whole plot, at y = At or, if Vertical, x = At. Its name is written beside it.
type Rule struct {
	Name     string
	Vertical bool
	At       float64
	Style
}

func (r Rule) bound(x, y *extent) {
	if r.Vertical {
		x.add(r.At)
	} else {
		y.add(r.At)
	}
}

func (r Rule) draw(d *drawing) {
	area := d.Area
	name := Text{Words: r.Name, Anchor: Right, Role: r.Role, Size: tickSize, Halo: true}
	var from, to Point
	if r.Vertical {
		x := d.X.Pixel(r.At)
		from, to = Point{x, area.Y0}, Point{x, area.Y1}
		name.At = Point{x - 5, area.Y0 + 8}
		if x+TextWidth(r.Name, name.Size)+5 < area.X1 {
			name.At.X, name.Anchor = x+5, Left
		}
	} else {
		y := d.Y.Pixel(r.At)
		from, to = Point{area.X0, y}, Point{area.X1, y}
		name.At = Point{area.X1 - 2, y - 9}
		if name.At.Y < area.Y0 {
			name.At.Y = y + 10
		}
	}
	if !d.Shows(from) {
		return
	}
	d.segment(from, to, d.pen(r.Style, 1))
	d.label(name)
}

// Label is a few words at a place.
type Label struct {
	X, Y   float64
	Text   string
	Anchor Anchor
	Style
}

func (l Label) bound(x, y *extent) {
	x.add(l.X)
	y.add(l.Y)
}

func (l Label) draw(d *drawing) {
	if at, ok := d.Place(l.X, l.Y); ok && d.Clip().Contains(at) {
		d.label(Text{At: at, Words: l.Text, Anchor: l.Anchor, Role: l.Role, Size: cmp.Or(l.Width, labelSize), Halo: l.Role != Paper})
	}
}

// label writes text, moved if need be to lie within the drawing.
func (d *drawing) label(text Text) {
	if text.Words == "" {
		return
	}
	box := text.Box()
	text.At.X += max(0, -box.X0) - max(0, box.X1-d.Width)
	text.At.Y += max(0, -box.Y0) - max(0, box.Y1-d.Height)
	d.Text(text)
}

// Shift returns the share of a label's width that lies left of its place, and the share of its height above it.
func (a Anchor) Shift() Point {
	switch a {
	case Left:
		return Point{0, 0.5}
	case Right:
		return Point{1, 0.5}
	case Above:
		return Point{0.5, 1}
	case Below:
		return Point{0.5, 0}
	default:
		return Point{0.5, 0.5}
	}
}

// Box estimates the rectangle that level text takes up.
func (t Text) Box() Rect {
	const lineHeight = 1.3
	width, height, shift := TextWidth(t.Words, t.Size), lineHeight*t.Size, t.Anchor.Shift()
	left, top := t.At.X-shift.X*width, t.At.Y-shift.Y*height
	return Rect{left, top, left + width, top + height}
}
