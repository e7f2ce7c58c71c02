package analysis

import (
	"math"
	"testing"
)

func TestTurnsFindsACuspAndAPeak(t *testing.T) {
	f := func(x []float64) float64 { return min(math.Sqrt(math.Abs(x[0]-0.33)), 1.2-x[0]) }
	var x, y []float64
	for i := range 11 {
		x = append(x, float64(i)/10)
		y = append(y, f(x[i:]))
	}
	peak := (3.4 - math.Sqrt(3.4*3.4-4*1.77)) / 2 // solves x - 0.33 = (1.2 - x)²
	if got := Turns(f, x, y); len(got) != 2 || !(math.Abs(got[0]-0.33) < 1e-6 && math.Abs(got[1]-peak) < 1e-6) {
		t.Errorf("turns at %v, want 0.33 and %g", got, peak)
	}
}
