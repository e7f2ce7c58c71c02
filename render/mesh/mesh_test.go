package mesh

import (
	"image"
	"image/color"
	"math"
	"math/rand/v2"
	"reflect"
	"testing"

	"approxlab/render/plot"
)

var red = color.NRGBA{R: 0xff, A: 0xff}

func begun(ratio float64) *Mesh {
	m := &Mesh{}
	m.Begin(plot.Point{X: 10, Y: 20}, plot.Rect{X1: 100, Y1: 50}, ratio)
	return m
}

func area(m *Mesh) (total float64) {
	for i := 0; i < len(m.Indices); i += 3 {
		a, b, c := m.Vertices[m.Indices[i]], m.Vertices[m.Indices[i+1]], m.Vertices[m.Indices[i+2]]
		total += math.Abs(float64((b.X-a.X)*(c.Y-a.Y)-(b.Y-a.Y)*(c.X-a.X))) / 2
	}
	return total
}

func TestStrokeCoversItsLengthTimesItsFeatheredWidth(t *testing.T) {
	m := begun(2)
	m.Stroke([]plot.Point{{}, {X: 30, Y: 40}, {X: 30, Y: 40}, {X: 80, Y: 40}}, plot.Pen{Color: red, Width: 2})
	if got, want := area(m), 2*100*(2*2+1.0); math.Abs(got-want) > 0.01 || len(m.Vertices) != 6 {
		t.Errorf("%d vertices cover %g px², want 6 and %g", len(m.Vertices), got, want)
	}
}

func TestStrokeMakesNoSpikes(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	points := make([]plot.Point, 500)
	for i := range points {
		points[i] = plot.Point{X: float64(rng.IntN(4)), Y: float64(rng.IntN(4))} // many repeats and reversals
	}
	m := begun(1)
	m.Stroke(points, plot.Pen{Color: red, Width: 2})
	for _, v := range m.Vertices {
		if !(plot.Rect{X0: 10, Y0: 20, X1: 13, Y1: 23}).Grow(3).Contains(plot.Point{X: float64(v.X), Y: float64(v.Y)}) {
			t.Fatalf("a vertex lies at %g, %g", v.X, v.Y)
		}
	}
}

func TestGridLinesFillWholePixelsAtAnyRatio(t *testing.T) {
	for _, ratio := range []float64{1, 1.25, 1.5, 2, 2.625} {
		m := begun(ratio)
		m.Stroke([]plot.Point{{Y: 7.3}, {X: 50, Y: 7.3}}, plot.Pen{Color: red, Width: 1})
		for _, v := range m.Vertices {
			if _, fraction := math.Modf(float64(v.Y)); fraction != 0.5 { // the feather ends at a pixel's centre
				t.Errorf("ratio %g: an edge lies at %g", ratio, v.Y)
			}
		}
	}
}

func TestMeshSurvivesTheWire(t *testing.T) {
	m := begun(2)
	m.Dots([]plot.Point{{X: 1, Y: 2}}, plot.Diamond, 6, red)
	m.Begin(plot.Point{}, plot.Rect{X1: 5, Y1: 5}, 2)
	m.Picture(plot.Picture{Rect: plot.Rect{X1: 4, Y1: 4}, Cols: 1, Rows: 1, Pixels: []color.NRGBA{{R: 200, A: 51}}})

	got := Decode(m.AppendTo(nil))
	if want := (Mesh{Batches: m.Batches, Vertices: m.Vertices, Indices: m.Indices, Sheet: []color.RGBA{{R: 40, A: 51}}}); !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, want %+v", got, want)
	}
	vertices, indices := got.Triangles(1)
	if got.Batches[0].Clip != image.Rect(20, 40, 220, 140) || len(vertices) != 4 || indices[0] != 0 {
		t.Errorf("clip %v; the second batch has %d vertices and indices %v", got.Batches[0].Clip, len(vertices), indices)
	}
}

func TestAFrameAllocatesNothingOnceWarm(t *testing.T) {
	m, points := begun(1), []plot.Point{{}, {X: 5, Y: 9}, {X: 9, Y: 2}}
	var data []byte
	frame := func() {
		m.Reset()
		m.Begin(plot.Point{}, plot.Rect{X1: 10, Y1: 10}, 1)
		m.Stroke(points, plot.Pen{Color: red, Width: 2})
		m.Fill(points, points, red)
		m.Dots(points, plot.Circle, 5, red)
		data = m.AppendTo(data[:0])
	}
	if allocations := testing.AllocsPerRun(10, frame); allocations != 0 {
		t.Errorf("%g allocations a frame", allocations)
	}
}
