package analysis

import "math"

// Spectrum returns the amplitude of each frequency from 0 to highest, in cycles over the whole signal, so that
// a·sin(2πkx) reads a at k and a constant reads its size at 0. The samples are evenly spaced over one period,
// without its end point, and there are more than twice as many as highest.
func Spectrum(samples []float64, highest int) []float64 {
	n := len(samples)
	sines, cosines := make([]float64, n), make([]float64, n)
	for i := range n {
		sines[i], cosines[i] = math.Sincos(2 * math.Pi * float64(i) / float64(n))
	}
	amplitudes := make([]float64, highest+1)
	for k := range amplitudes {
		var even, odd float64
		phase := 0
		for _, sample := range samples {
			even += sample * cosines[phase]
			odd += sample * sines[phase]
			if phase += k; phase >= n {
				phase -= n
			}
		}
		amplitudes[k] = 2 * math.Hypot(even, odd) / float64(n)
	}
	amplitudes[0] /= 2
	return amplitudes
}
