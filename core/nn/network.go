package nn

import (
	"hash/fnv"
	"maps"
	"math/rand/v2"
	"slices"

	"approxlab/core/fault"
	"approxlab/core/kernel"
)

// Network is a model with its weights. It is not safe for concurrent use.
type Network struct {
	*builder
	model        sequence
	input        []int
	state, grads []float32     // arenas; grads matches the start of state
	predictors   map[int]*pass // by lanes
}

// New builds a network. Each parameter is drawn from its own stream of the seed.
func New(config Config) (*Network, error) {
	b, model, err := design(config)
	if err != nil {
		return nil, err
	}
	n := &Network{builder: b, model: model, input: config.Input, predictors: map[int]*pass{}}
	n.state, n.grads = b.allocate()
	if err := n.SetParams(config.Params); err != nil {
		return nil, fault.In("params", err)
	}
	for _, p := range b.params {
		if _, given := config.Params[p.name]; !given {
			stream := fnv.New64a()
			_, _ = stream.Write([]byte(p.name)) // a hash cannot fail
			p.draw(p.value, rand.New(rand.NewPCG(config.Seed, stream.Sum64())))
		}
	}
	return n, nil
}

// Layers describes the top-level layers.
func (n *Network) Layers() []LayerInfo { return n.model.infos }

// InputShape is the shape of one sample.
func (n *Network) InputShape() []int { return n.input }

// OutputShape is the shape of one sample's output.
func (n *Network) OutputShape() []int { return n.model.output }

// ParamCount counts the trained numbers.
func (n *Network) ParamCount() int { return n.trained }

// Params returns a copy of the network's state_dict.
func (n *Network) Params() map[string]Tensor {
	return n.collect(func(p *param) []float32 { return p.value })
}

// Grads returns a copy of the parameters' gradients from the latest Step or InspectGradients.
func (n *Network) Grads() map[string]Tensor {
	return n.collect(func(p *param) []float32 { return p.grad })
}

func (n *Network) collect(part func(*param) []float32) map[string]Tensor {
	tensors := map[string]Tensor{}
	for _, p := range n.params {
		if data := part(p); data != nil {
			tensors[p.name] = Tensor{slices.Clone(p.shape), slices.Clone(data)}
		}
	}
	return tensors
}

// SetParams overwrites the named parameters and leaves the rest. On an error it changes nothing.
func (n *Network) SetParams(tensors map[string]Tensor) error {
	for _, name := range slices.Sorted(maps.Keys(tensors)) {
		if err := n.checkParam(name, tensors[name]); err != nil {
			return fault.In(name, err)
		}
	}
	for _, p := range n.params {
		copy(p.value, tensors[p.name].Data)
	}
	return nil
}

func (n *Network) checkParam(name string, given Tensor) error {
	index := slices.IndexFunc(n.params, func(p *param) bool { return p.name == name })
	if index < 0 {
		return fault.New("nn.unknown_param")
	}
	if p := n.params[index]; !slices.Equal(p.shape, given.Shape) || len(p.value) != len(given.Data) {
		return fault.New("nn.param_shape", "shape", shapeText(p.shape), "count", len(p.value))
	}
	return nil
}

// State returns a flat copy of all that Params holds, for SetState on a network with the same layers.
func (n *Network) State() []float32 { return slices.Clone(n.state) }

// AppendState appends what State returns to buffer, so that a caller can reuse its memory.
func (n *Network) AppendState(buffer []float32) []float32 { return append(buffer, n.state...) }

// SetState restores what State returned.
func (n *Network) SetState(state []float32) {
	if len(state) != len(n.state) {
		panic("nn: state of another network")
	}
	copy(n.state, state)
}

// Predict returns the outputs for rows of x in evaluation mode. A row's result does not depend on the other rows.
func (n *Network) Predict(x []float32, rows int) []float32 {
	lanes := n.evaluationLanes(rows)
	p := n.predictors[lanes]
	if p == nil {
		p = newPass(count(n.input...), lanes)
		p.y, _ = n.model.record(p, p.x, nil)
		n.predictors[lanes] = p
	}
	return p.evaluate(x, rows, p.y)[0]
}

// evaluate runs the pass over rows of x, and returns what each of the buffers held for them.
func (p *pass) evaluate(x []float32, rows int, buffers ...[]float32) [][]float32 {
	results := make([][]float32, len(buffers))
	for i, buffer := range buffers {
		results[i] = make([]float32, rows*len(buffer)/p.lanes)
	}
	for first := 0; first < rows; first += p.lanes {
		p.fill(min(p.lanes, rows-first))
		p.load(p.x, x, first)
		if p.beforeRun != nil {
			p.beforeRun(first)
		}
		p.Run()
		for i, buffer := range buffers {
			p.store(results[i], buffer, first)
		}
	}
	return results
}

// Lanes are chosen by the network and the batch alone, since they decide the order in which gradients add up.
const (
	tileLanes   = 16      // the widest register tile
	maxLanes    = 128     // more would gain nothing
	cacheValues = 1 << 16 // forward values that, with their gradients, stay in a second-level cache
)

// cachedLanes is the most samples worth working on at once.
func (n *Network) cachedLanes() int {
	if n.values*tileLanes > MaxValues {
		return kernel.Lanes
	}
	return min(max(cacheValues/n.values/tileLanes, 1)*tileLanes, maxLanes)
}

// evaluationLanes has few values, so that Predict keeps few buffers.
func (n *Network) evaluationLanes(rows int) int {
	if rows <= 2*kernel.Lanes {
		return kernel.Lanes
	}
	return min(n.cachedLanes(), 2*tileLanes)
}

// trainingLanes splits a batch into equal parts.
func (n *Network) trainingLanes(rows int) int {
	if n.wholeBatch {
		return kernel.Pad(rows)
	}
	parts := (rows-1)/n.cachedLanes() + 1
	return kernel.Pad((rows-1)/parts + 1)
}

// CheckBatch tells whether the network can train on this many rows at once. Only batch norm sets a limit.
func (n *Network) CheckBatch(rows int) error {
	if limit := MaxBatchValues / n.values; n.wholeBatch && rows > limit {
		return fault.New("nn.batch_too_large", "limit", limit)
	}
	return nil
}
