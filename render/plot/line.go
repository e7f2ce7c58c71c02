package plot

import "math"

// Line joins successive points, leaving a gap at any that cannot be placed.
type Line struct {
	Name string
	X, Y []float64
	Style
}

const lineWidth = 2

func (l Line) bound(x, y *extent) {
	x.add(l.X...)
	y.add(l.Y...)
}

func (l Line) key() Key { return Key{Name: l.Name, Swatch: LineSwatch, Style: l.Style} }

func (l Line) series() []series { return []series{newSeries(l.key(), l.X, l.Y)} }

func (l Line) draw(d *drawing) {
	pen := d.pen(l.Style, lineWidth)
	d.points = d.points[:0]
	for i := range min(len(l.X), len(l.Y)) {
		if point, ok := d.Place(l.X[i], l.Y[i]); ok {
			d.points = append(d.points, point)
		} else {
			d.finishLine(pen)
		}
	}
	d.finishLine(pen)
}

func (d *drawing) finishLine(pen Pen) {
	switch {
	case len(d.points) == 1:
		d.Dots(d.points, Circle, 1.5*pen.Width, pen.Color)
	case len(d.points) > 1:
		d.Stroke(simplify(d.points), pen)
	}
	d.points = d.points[:0]
}

// simplify drops, in place, points that lie on a straight run, which are most points of most curves.
// A run lasts while its points advance along a narrow corridor that starts with its first step.
func simplify(points []Point) []Point {
	const corridor = 0.1 // pixels to each side
	kept := 1
	var along Point
	var reach float64
	for i := 1; i < len(points); i++ {
		point, start := points[i], points[kept-1]
		dx, dy := point.X-start.X, point.Y-start.Y
		if reach > 0 {
			if ahead := dx*along.X + dy*along.Y; ahead >= reach && math.Abs(dx*along.Y-dy*along.X) <= corridor {
				reach = ahead
				continue
			}
			start = points[i-1]
			points[kept] = start
			kept++
			dx, dy = point.X-start.X, point.Y-start.Y
		}
		reach = math.Sqrt(dx*dx + dy*dy)
		along = Point{dx / reach, dy / reach}
	}
	points[kept] = points[len(points)-1]
	return points[:kept+1]
}
