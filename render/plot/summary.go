package plot

import (
	"strings"

	"approxlab/core/text"
)

// Describe returns the figure's summary, or else the range of each of its first few series.
func (f *Figure) Describe(lang text.Lang) string {
	if f.Summary != "" {
		return f.Summary
	}
	var sentences []string
	describe := func(name string, axis Axis, values []float64) {
		const most = 6
		found := newExtent(false)
		found.add(values...)
		if found.lo <= found.hi && len(sentences) < most {
			sentences = append(sentences, lang.Say("plot.range", "name", name, "low", axis.Format(found.lo), "high", axis.Format(found.hi)))
		}
	}
	for _, s := range f.series(lang) {
		describe(s.Name, f.Y, s.y)
	}
	for _, grid := range f.grids(lang) {
		describe(grid.Name, Axis{}, grid.Values)
	}
	return strings.Join(sentences, " ")
}
