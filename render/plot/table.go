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

// tabulate sets series side by side or, if there are images too, gives each point and cell a row.
func (f *Figure) tabulate(lang text.Lang, how tabulation) *Table {
	all, grids := f.series(lang), f.grids(lang)
	if len(grids) == 0 {
		return f.sideBySide(all, how)
	}
	table := &Table{Columns: []string{lang.Say("plot.series"), f.xName(), f.yName(), lang.Say("plot.value")}}
	add := func(name string, x, y float64, value string) {
		table.Rows = append(table.Rows, []string{name, how.format(f.X, x), how.format(f.Y, y), value})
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

// sideBySide gives each series a column. Series that share their X share rows.
func (f *Figure) sideBySide(all []series, how tabulation) *Table {
	table := &Table{Columns: []string{f.xName()}}
	for first, s := range all {
		table.Columns = append(table.Columns, s.Name)
		shares := func(other series) bool { return slices.Equal(other.x, s.x) }
		if slices.ContainsFunc(all[:first], shares) {
			continue
		}
		picked, start := evenSample(len(s.x), how.limit), len(table.Rows)
		for _, i := range picked {
			table.Rows = append(table.Rows, append([]string{how.format(f.X, s.x[i])}, make([]string, len(all))...))
		}
		for column, other := range all {
			if column != first && !shares(other) {
				continue
			}
			for row, i := range picked {
				table.Rows[start+row][1+column] = how.format(f.Y, other.y[i])
			}
		}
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
