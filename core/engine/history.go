package engine

import (
	"math"
	"slices"

	"approxlab/core/experiment"
	"approxlab/core/probe"
)

const (
	mostHistoryPoints  = 120
	leastHistoryPoints = 20
	// historyShare is how much work measuring the history may add to training, as far as leastHistoryPoints allows.
	historyShare = 0.04
	// checkpointValues bounds the weights that one run keeps for scrubbing: 8 MB.
	checkpointValues = 2 << 20
)

// schedule lists the steps at which history is taken. It depends on the experiment alone, never on pacing.
// The steps grow as squares, which suits a linear axis and a logarithmic one.
func schedule(r *experiment.Run) []int {
	steps, measured := r.Experiment.Steps, r.Data.Train.Rows+r.Data.Test.Rows
	for _, rows := range r.Data.Extra {
		measured += rows.Rows
	}
	const passesPerStep = 3 // a backward pass costs two forward ones
	affordable := historyShare * passesPerStep * float64(steps) * float64(r.BatchRows()) / float64(measured)
	points := min(max(affordable, leastHistoryPoints), mostHistoryPoints)
	if measured*r.Net.ParamCount() < cheapMeasurement {
		points = mostHistoryPoints
	}
	var stops []int
	for point := 0.0; point < points; point++ {
		stops = append(stops, int(math.Ceil(float64(steps)*point*point/(points*points))))
	}
	return slices.Compact(append(stops, steps))
}

// cheapMeasurement, in rows times weights, takes so little time that a smooth curve matters more.
const cheapMeasurement = 1 << 20

// track is one probe over a run's history.
type track struct {
	request probe.Request
	steps   []float64
	first   *probe.Reading       // gives the shapes and the words
	stacks  map[string][]float64 // only ever appended to, since snapshots share them
	stacked *probe.Reading       // nil when out of date
}

func newTrack(request probe.Request) *track {
	request.Track = false
	return &track{request: request, stacks: map[string][]float64{}}
}

// add appends a reading. An array that is missing from it, or has changed size, is padded with NaN.
func (t *track) add(step int, reading *probe.Reading) {
	if t.first == nil {
		t.first = reading
	}
	t.steps, t.stacked = append(t.steps, float64(step)), nil
	for name, first := range t.first.Arrays {
		values := reading.Values(name)
		if len(values) != len(first.Data) {
			values = slices.Repeat([]float64{math.NaN()}, len(first.Data))
		}
		t.stacks[name] = append(t.stacks[name], values...)
	}
}

// dropFrom forgets the points from a step on.
func (t *track) dropFrom(step int) {
	kept, _ := slices.BinarySearch(t.steps, float64(step))
	for name, stack := range t.stacks {
		t.stacks[name] = slices.Clip(stack[:kept*len(t.first.Values(name))])
	}
	t.steps, t.stacked = slices.Clip(t.steps[:kept]), nil
}

func (t *track) reading() *probe.Reading {
	if t.stacked == nil {
		t.stacked = &probe.Reading{Words: t.first.Words}
		for name, stack := range t.stacks {
			t.stacked.Set(name, slices.Clip(stack), slices.Concat([]int{len(t.steps)}, t.first.Shape(name))...)
		}
		t.stacked.Set("step", slices.Clip(t.steps))
	}
	return t.stacked
}

// checkpoints keeps the network at every history point or, as memory runs out, at every second, fourth, and so on.
type checkpoints struct {
	kept    []experiment.Checkpoint
	offered int
	halved  int
}

func (c *checkpoints) offer(r *experiment.Run) {
	c.offered++
	if (c.offered-1)%(1<<c.halved) != 0 {
		return
	}
	c.kept = append(c.kept, r.Checkpoint())
	if len(c.kept) > 2 && len(c.kept)*len(c.kept[0].State) > checkpointValues {
		for i := 0; i < len(c.kept); i += 2 {
			c.kept[i/2] = c.kept[i]
		}
		c.kept, c.halved = slices.Delete(c.kept, (len(c.kept)+1)/2, len(c.kept)), c.halved+1
	}
}

func (c *checkpoints) dropFrom(step int) {
	c.kept = slices.DeleteFunc(c.kept, func(kept experiment.Checkpoint) bool { return kept.Step >= step })
}

// steps lists the checkpoints, and the present step after them.
func (c *checkpoints) steps(present int) []int {
	steps := make([]int, 0, len(c.kept)+1)
	for _, kept := range c.kept {
		steps = append(steps, kept.Step)
	}
	return slices.Compact(append(steps, present))
}

// nearest returns the checkpoint nearest to a step, unless the present is as near.
func (c *checkpoints) nearest(step, present int) (nearest experiment.Checkpoint, found bool) {
	distance := func(other int) int { return max(other-step, step-other) }
	nearest.Step = present
	for _, kept := range c.kept {
		if distance(kept.Step) < distance(nearest.Step) {
			nearest, found = kept, true
		}
	}
	return nearest, found
}
