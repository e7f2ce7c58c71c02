package construct

import (
	"math"

	"approxlab/core/data"
)

const (
	firstTracePoints = 1025
	mostTracePoints  = 1 << 16
	mostHalvings     = 14 // leaves the closest points about one float32 apart
)

type point struct{ x, y float64 }

// trace is points of a target from left to right, without those where it is undefined.
type trace struct {
	target func([]float64) float64
	points []point
}

func newTrace(set *data.Set) *trace {
	t := &trace{target: set.Target}
	grid := data.Grid(set.Domain, firstTracePoints)
	for i, x := range grid {
		if y := t.target(grid[i : i+1]); !unusable(float32(y)) {
			t.points = append(t.points, point{x, y})
		}
	}
	return t
}

// refine halves each gap, and goes on halving while the target moves more than tolerance across it or bulges within it.
// It works in rounds so that one wild stretch cannot use up all the points.
func (t *trace) refine(tolerance float64) {
	rough := make([]bool, len(t.points)) // of the gap to the left of each point
	for i := 1; i < len(rough); i++ {
		rough[i] = true
	}
	x := make([]float64, 1)
	for round, count := 0, len(rough); round < mostHalvings && count > 0 && len(rough)+count <= mostTracePoints; round++ {
		points, next := make([]point, 0, len(rough)+count), make([]bool, 0, len(rough)+count)
		count = 0
		for i, right := range t.points {
			again := false
			if rough[i] {
				left := t.points[i-1]
				x[0] = (left.x + right.x) / 2
				if y := t.target(x); !unusable(float32(y)) {
					again = math.Abs(y-left.y) > tolerance || math.Abs(y-right.y) > tolerance ||
						math.Abs(y-(left.y+right.y)/2) > tolerance/16
					points, next = append(points, point{x[0], y}), append(next, again)
				}
			}
			if points, next = append(points, right), append(next, again); again {
				count += 2
			}
		}
		t.points, rough = points, next
	}
}

// variation is how far the target climbs and falls in all.
func (t *trace) variation() (total float64) {
	for i := 1; i < len(t.points); i++ {
		total += math.Abs(t.points[i].y - t.points[i-1].y)
	}
	return total
}
