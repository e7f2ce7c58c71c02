// Package analysis holds the float64 mathematics that looks at a network's results: summaries over seeds,
// spectra, and the classical fits that serve as baselines. Gonum checks it in the tests; linking its solver and FFT
// instead would add about 150 KB to the gzipped download.
package analysis

import (
	"math"
	"slices"
)

// Spread returns the median, least and greatest of the values. A NaN stands for a run that has not reported and
// is left out; with nothing left, all three are NaN.
func Spread(values []float64) (median, low, high float64) {
	sorted := slices.DeleteFunc(slices.Clone(values), math.IsNaN)
	n := len(sorted)
	if n == 0 {
		return math.NaN(), math.NaN(), math.NaN()
	}
	slices.Sort(sorted)
	return sorted[(n-1)/2]/2 + sorted[n/2]/2, sorted[0], sorted[n-1]
}
