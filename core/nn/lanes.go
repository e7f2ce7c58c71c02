package nn

import (
	"approxlab/core/fault"
	"approxlab/core/kernel"
)

// Lanes are chosen by the network and the batch alone, since they decide the order in which gradients add up.
const (
	tileLanes   = 16      // the widest register tile
	maxLanes    = 240     // more gains nothing, and a power of two would make rows collide in the cache
	cacheValues = 1 << 17 // about what a second-level cache holds
)

// cachedLanes is the most samples worth working on at once. Large weights call for more, as each part reads them all.
func (n *Network) cachedLanes() int {
	if n.values*tileLanes > MaxValues {
		return kernel.Lanes
	}
	tiles := (max(cacheValues, n.trained)/n.values + tileLanes/2) / tileLanes
	return min(max(tiles, 1)*tileLanes, maxLanes)
}

// evaluationLanes has few values, so that Predict keeps few buffers.
func (n *Network) evaluationLanes(rows int) int {
	if rows <= 2*kernel.Lanes {
		return kernel.Lanes
	}
	return min(n.cachedLanes(), 2*tileLanes)
}

// trainingLanes splits a batch into equal parts: of whole tiles, if that takes no more padding.
func (n *Network) trainingLanes(rows int) int {
	rows = max(rows, 1)
	if n.wholeBatch {
		return kernel.Pad(rows)
	}
	parts := (rows-1)/n.cachedLanes() + 1
	lanes := kernel.Pad((rows-1)/parts + 1)
	if tiled := roundUp(lanes, tileLanes); roundUp(rows, tiled) <= lanes*parts {
		return tiled
	}
	return lanes
}

func roundUp(n, unit int) int { return (n + unit - 1) / unit * unit }

// CheckBatch tells whether the network can train on this many rows at once. Only batch norm sets a limit.
func (n *Network) CheckBatch(rows int) error {
	if limit := MaxBatchValues / n.values; n.wholeBatch && rows > limit {
		return fault.New("nn.batch_too_large", "limit", limit)
	}
	return nil
}
