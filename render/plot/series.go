package plot

import (
	"cmp"
	"slices"

	"approxlab/core/text"
)

// series is a run of points that can be read off, tabulated and summarised.
type series struct {
	Key
	x, y []float64
	// edge is the catalogue key that names one edge of a band.
	edge string
}

func newSeries(key Key, x, y []float64) series {
	count := min(len(x), len(y))
	return series{Key: key, x: x[:count], y: y[:count]}
}

// series returns what the named marks hold or, if none has a name, what all of them hold, under the Y axis's name.
// Dots that only stress the points of a line are left out.
func (f *Figure) series(lang text.Lang) []series {
	var named, unnamed []series
	for _, mark := range f.Marks {
		source, ok := mark.(interface{ series() []series })
		if !ok {
			continue
		}
		for _, s := range source.series() {
			list := &named
			if s.Name == "" {
				list, s.Name = &unnamed, f.yName()
			}
			if s.edge != "" {
				s.Name = lang.Say(s.edge, "name", s.Name)
			}
			if len(s.x) > 0 && !slices.ContainsFunc(*list, s.repeats) {
				*list = append(*list, s)
			}
		}
	}
	if len(named) > 0 || f.X.Hidden && f.Y.Hidden {
		return named
	}
	return unnamed
}

func (s series) repeats(other series) bool {
	return s.Name == other.Name && slices.Equal(s.y, other.y) && slices.Equal(s.x, other.x)
}

// grids returns the figure's images, and its surfaces as images.
func (f *Figure) grids(lang text.Lang) []Image {
	var grids []Image
	for _, mark := range f.Marks {
		var grid Image
		switch mark := mark.(type) {
		case Image:
			grid = mark
		case Surface:
			grid = Image{Rect: f.surfaceRect(mark), Cols: mark.Cols, Rows: mark.Rows, Values: mark.Z}
		}
		if grid.complete() {
			grid.Name = cmp.Or(grid.Name, lang.Say("plot.value"))
			grids = append(grids, grid)
		}
	}
	return grids
}

// surfaceRect returns the rectangle whose cells are centred on a surface's points.
func (f *Figure) surfaceRect(s Surface) Rect {
	edges := func(axis Axis, points int) (lo, hi float64) {
		if !axis.fixed() {
			axis.Min, axis.Max = 0, 1
		}
		half := (axis.Max - axis.Min) / float64(2*max(points-1, 1))
		return axis.Min - half, axis.Max + half
	}
	var r Rect
	r.X0, r.X1 = edges(f.X, s.Cols)
	r.Y0, r.Y1 = edges(f.Y, s.Rows)
	return r
}

func (f *Figure) xName() string { return cmp.Or(f.X.Label, "x") }

func (f *Figure) yName() string { return cmp.Or(f.Y.Label, "y") }
