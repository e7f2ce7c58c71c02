package plot

import (
	"image/color"
	"slices"
)

// recorder is a Canvas that keeps what is drawn on it.
type recorder struct {
	strokes  [][]Point
	pens     []Pen
	fills    [][]Point
	rects    []Rect
	dots     []Point
	pictures []Picture
	reliefs  []Relief
	texts    []Text
}

func (r *recorder) Stroke(points []Point, pen Pen) {
	r.strokes, r.pens = append(r.strokes, slices.Clone(points)), append(r.pens, pen)
}

func (r *recorder) Fill(upper, lower []Point, _ color.NRGBA) {
	r.fills = append(r.fills, slices.Concat(upper, lower))
}

func (r *recorder) Rectangle(rect Rect, _ color.NRGBA) { r.rects = append(r.rects, rect) }

func (r *recorder) Dots(centers []Point, _ Shape, _ float64, _ color.NRGBA) {
	r.dots = append(r.dots, centers...)
}

func (r *recorder) Picture(picture Picture) {
	picture.Pixels = slices.Clone(picture.Pixels)
	r.pictures = append(r.pictures, picture)
}

func (r *recorder) Relief(relief Relief) {
	relief.Points = slices.Clone(relief.Points)
	r.reliefs = append(r.reliefs, relief)
}

func (r *recorder) Text(text Text) { r.texts = append(r.texts, text) }

// points returns every place that was drawn at.
func (r *recorder) points() []Point {
	points := slices.Concat(slices.Concat(r.strokes...), slices.Concat(r.fills...), r.dots)
	for _, rect := range r.rects {
		points = append(points, Point{rect.X0, rect.Y0}, Point{rect.X1, rect.Y1})
	}
	for _, picture := range r.pictures {
		points = append(points, Point{picture.X0, picture.Y0}, Point{picture.X1, picture.Y1})
	}
	for _, relief := range r.reliefs {
		points = append(points, relief.Points...)
	}
	for _, text := range r.texts {
		points = append(points, text.At)
	}
	return points
}

func record(figure *Figure, width, height float64) (*View, *recorder) {
	view, canvas := &View{}, &recorder{}
	view.Layout(figure, width, height)
	view.Draw(canvas, Light)
	return view, canvas
}

// bare draws marks with no axes, on a square in which (x, y) lies at the pixel (bleed+x, bleed+100-y).
func bare(marks ...Mark) *recorder {
	axis := Axis{Max: 100, Hidden: true}
	_, canvas := record(&Figure{X: axis, Y: axis, Marks: marks}, 100+2*bleed, 100+2*bleed)
	return canvas
}

func barePixel(x, y float64) Point { return Point{bleed + x, bleed + 100 - y} }
