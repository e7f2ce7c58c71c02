package plot

import (
	"math"
	"math/rand/v2"
	"strings"
	"testing"
)

func TestTickLabels(t *testing.T) {
	for _, tc := range []struct {
		name         string
		axis         Axis
		lo, hi, room float64
		want         string
	}{
		{"unit", Axis{}, 0, 1, 5, "0 0.2 0.4 0.6 0.8 1.0"},
		{"about zero", Axis{}, -0.35, 0.3, 7, "−0.3 −0.2 −0.1 0 0.1 0.2 0.3"},
		{"thousands", Axis{}, 0, 1500, 3, "0 500 1,000 1,500"},
		{"years", Axis{}, 1700, 2020, 4, "1700 1800 1900 2000"},
		{"tiny", Axis{}, 0, 4e-6, 2, "0 2×10⁻⁶ 4×10⁻⁶"},
		{"zoomed far in", Axis{}, 0.5, 0.50004, 2, "0.50000 0.50002 0.50004"},
		{"percent", Axis{Percent: true}, 0.5, 1, 5, "50% 60% 70% 80% 90% 100%"},
		{"whole", Axis{Whole: true}, 0, 2, 8, "0 1 2"},
		{"reversed", Axis{}, 2, 0, 2, "0 1 2"},
		{"decades", Axis{Log: true}, 0.001, 10, 5, "0.001 0.01 0.1 1 10"},
		{"many decades", Axis{Log: true}, 1e-12, 1, 3, "10⁻¹² 10⁻⁹ 10⁻⁶ 10⁻³ 1"},
		{"one decade", Axis{Log: true}, 1, 20, 6, "1 2 5 10 20"},
		{"named", Axis{Ticks: []Tick{{1, "MLP"}, {2, ""}, {9, "beyond"}}}, 0, 3, 5, "MLP 2"},
	} {
		var labels []string
		for _, tick := range tc.axis.ticks(&Scale{Min: tc.lo, Max: tc.hi, Log: tc.axis.Log}, tc.room) {
			labels = append(labels, tick.Label)
		}
		if got := strings.Join(labels, " "); got != tc.want {
			t.Errorf("%s: got %q, want %q", tc.name, got, tc.want)
		}
	}
}

func TestAnyDataGetsARangeThatHoldsItAndDistinctTicks(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	for range 2000 {
		log := rng.IntN(2) == 0
		lo := math.Pow(10, 24*rng.Float64()-12)
		hi := lo * (1 + math.Pow(10, 10*rng.Float64()-4))
		if !log && rng.IntN(2) == 0 {
			lo = -lo
		}
		view, _ := record(&Figure{Y: Axis{Log: log}, Marks: []Mark{Line{X: []float64{0, 1}, Y: []float64{lo, hi}}}}, 300, 90+300*rng.Float64())
		top, _ := view.Place(0, hi)
		bottom, _ := view.Place(0, lo)
		ticks := view.Figure.Y.ticks(&view.Y, view.Area.Height()/yTickSpacing)
		labels := map[string]bool{}
		for _, tick := range ticks {
			labels[tick.Label] = true
		}
		if !view.Shows(top) || !view.Shows(bottom) || len(labels) < 2 || len(labels) != len(ticks) {
			t.Fatalf("data %g to %g (log %t): range %g to %g, ticks %v", lo, hi, log, view.Y.Min, view.Y.Max, ticks)
		}
	}
}
