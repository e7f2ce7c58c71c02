package plot

import (
	"math"
	"unicode/utf8"
)

// axes draws the grid, the tick labels and the axes' labels.
func (d *drawing) axes() {
	if d.Figure.HasSurface() {
		return
	}
	if !d.Figure.Y.Hidden {
		d.yAxis()
	}
	if !d.Figure.X.Hidden {
		d.xAxis()
	}
}

func (d *drawing) xAxis() {
	area, pen := d.Area, Pen{Color: d.theme.axisLine(), Width: 1}
	d.segment(Point{area.X0, area.Y1}, Point{area.X1, area.Y1}, pen)
	taken := Rect{X0: math.Inf(-1), X1: math.Inf(-1)}
	for _, tick := range d.Figure.X.ticks(&d.X, area.Width()/xTickSpacing) {
		x := d.X.Pixel(tick.At)
		d.segment(Point{x, area.Y1}, Point{x, area.Y1 + 4}, pen)
		label := Text{At: Point{x, area.Y1 + 5}, Words: tick.Label, Anchor: Below, Role: Muted, Size: tickSize}
		if box := label.Box(); box.X0 > taken.X1+2 || box.X1 < taken.X0-2 {
			taken = box
			d.label(label)
		}
	}
	name := Text{At: Point{area.Center().X, area.Y1 + labelRoom + 2}, Words: d.Figure.X.Label, Anchor: Below, Role: Muted, Size: labelSize}
	if d.xLabelBeside {
		name.At, name.Anchor = Point{area.X1 + bleed, area.Y1 - 2}, Left
	}
	d.label(name)
}

func (d *drawing) yAxis() {
	area, taken := d.Area, math.Inf(1)
	for _, tick := range d.Figure.Y.ticks(&d.Y, area.Height()/yTickSpacing) {
		y, pen := d.Y.Pixel(tick.At), Pen{Color: d.theme.gridLine(), Width: 1}
		if tick.At == 0 && y < area.Y1-1 && len(d.Figure.Y.Ticks) == 0 {
			pen.Color = Fade(d.theme.axisLine(), 0.6)
		}
		d.segment(Point{area.X0, y}, Point{area.X1, y}, pen)
		if math.Abs(y-taken) > tickSize {
			taken = y
			d.label(Text{At: Point{area.X0 - tickGap, y}, Words: tick.Label, Anchor: Right, Role: Muted, Size: tickSize})
		}
	}
	if words := d.Figure.Y.Label; words != "" {
		upward := utf8.RuneCountInString(words) > 1 && TextWidth(words, labelSize) > labelRoom
		d.Text(Text{At: Point{d.yLabelAt, area.Center().Y}, Words: words, Role: Muted, Size: labelSize, Upward: upward})
	}
}
