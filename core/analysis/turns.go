package analysis

// turnRounds narrow a bracket about a million times.
const turnRounds = 34

// Turns returns where f peaks or bottoms out between its samples y at the rising places x, in order.
// Samples alone can miss the tip of a cusp by far more than they miss anything else.
func Turns(f func([]float64) float64, x, y []float64) (places []float64) {
	at := make([]float64, 1)
	for i := 1; i+1 < len(x); i++ {
		rise := y[i] - y[i-1]
		if rise == 0 || !(rise*(y[i+1]-y[i]) <= 0) {
			continue
		}
		height := func(place float64) float64 {
			at[0] = place
			return rise * f(at)
		}
		low, high := x[i-1], x[i+1]
		for range turnRounds {
			if third := (high - low) / 3; height(low+third) < height(high-third) {
				low += third
			} else {
				high -= third
			}
		}
		places = append(places, (low+high)/2)
	}
	return places
}
