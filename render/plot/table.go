package plot

import (
	"math"
	"slices"

	"approxlab/core/export"
	"approxlab/core/text"
)

// tabulation says how many points of each series go in a table, and how they are written.
type tabulation struct {
	limit  int
	format func(Axis, float64) string
}

// ReadableTable returns the figure's own table, or else an even sample of its marks, rounded for reading.
func (f *Figure) ReadableTable(lang text.Lang) *Table {
	if f.Table != nil {
		return f.Table
	}
	return f.tabulate(lang, tabulation{limit: 41, format: Axis.Format})
}

// CSV returns every point of the figure's marks in full precision. A figure that is only a table, or a diagram
// with a table of its own, gives that table.
func (f *Figure) CSV(lang text.Lang) string {
	table := f.tabulate(lang, tabulation{limit: math.MaxInt, format: func(_ Axis, value float64) string { return export.Cell(value) }})
	if f.Table != nil && (len(table.Rows) == 0 || f.X.Hidden || len(f.X.Ticks) > 0) {
		table = f.Table
	}
	return export.CSV(table.Columns, table.Rows)
}

// tabulate gives each series a column if they all share their X, and otherwise gives each point a row.
func (f *Figure) tabulate(lang text.Lang, how tabulation) *Table {
	all, grids := f.series(lang), f.grids(lang)
	apart := func(s series) bool { return !slices.Equal(s.x, all[0].x) }
	if len(all) > 0 && len(grids) == 0 && !slices.ContainsFunc(all, apart) {
		return f.sideBySide(all, how)
	}
	table := &Table{Columns: []string{lang.Say("plot.series"), f.xName(), f.yName()}}
	if len(grids) > 0 {
		table.Columns = append(table.Columns, lang.Say("plot.value"))
	}
	add := func(name string, x, y float64, value string) {
		table.Rows = append(table.Rows, []string{name, how.format(f.X, x), how.format(f.Y, y), value}[:len(table.Columns)])
	}
	for _, s := range all {
		for _, i := range evenSample(len(s.x), how.limit) {
			add(s.Name, s.x[i], s.y[i], "")
		}
	}
	for _, grid := range grids {
		side := max(1, int(math.Sqrt(float64(how.limit/len(grids)))))
		for _, row := range evenSample(grid.Rows, side) {
			for _, col := range evenSample(grid.Cols, side) {
				x, y := grid.center(row*grid.Cols + col)
				add(grid.Name, x, y, how.format(Axis{}, grid.Values[row*grid.Cols+col]))
			}
		}
	}
	return table
}

func (f *Figure) sideBySide(all []series, how tabulation) *Table {
	table := &Table{Columns: []string{f.xName()}}
	for _, s := range all {
		table.Columns = append(table.Columns, s.Name)
	}
	for _, i := range evenSample(len(all[0].x), how.limit) {
		row := []string{how.format(f.X, all[0].x[i])}
		for _, s := range all {
			row = append(row, how.format(f.Y, s.y[i]))
		}
		table.Rows = append(table.Rows, row)
	}
	return table
}

// evenSample returns at most limit of the indices below count, from the first to the last.
func evenSample(count, limit int) []int {
	indices := make([]int, min(count, limit))
	for i := range indices {
		indices[i] = i * (count - 1) / max(len(indices)-1, 1)
	}
	return indices
}
