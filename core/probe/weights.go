package probe

import "approxlab/core/experiment"

func init() { register("weights", weights) }

// weights gives all: the network's first 256 numbers as one list, layer after layer.
func weights(r *experiment.Run, _ []float64) *Reading {
	state, reading := r.Net.State(), &Reading{}
	reading.SetFloat32("all", state[:min(len(state), 256)])
	return reading
}
