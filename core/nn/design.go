package nn

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"approxlab/core/fault"
	"approxlab/core/kernel"
)

// A layer records its forward pass from x, and returns the output with a way to record the backward pass.
// Both tensors have p.lanes samples along their last axis.
type layer func(p *pass, x []float32) (y []float32, back backward)

// A backward records the way from the output's gradient, which it may overwrite, to the input's. It adds to the
// parameters' gradients. Unless needed is set, it may skip the input's gradient and return nil.
type backward func(dy []float32, needed bool) (dx []float32)

// layerType checks and completes a Layer, declares its parameters and says what shape it puts out.
type layerType struct {
	options string // the names of those it takes
	axes    int    // of its input; 0 for any number
	build   func(b *builder, l *Layer, in []int) (layer, []int, error)
}

var layerTypes = map[string]layerType{}

// param is a named part of the network's state.
type param struct {
	name    string
	shape   []int
	trained bool
	draw    filler
	value   []float32 // in the arenas, followed by padding up to a whole vector
	grad    []float32
}

// builder gathers what a network needs while its layers are declared.
type builder struct {
	params     []*param
	trained    int  // numbers
	values     int  // held for each sample
	layers     int  // declared so far
	wholeBatch bool // some layer looks across samples
	splines    map[string]*splines
	domain     [][2]float64 // of the inputs; nil once a layer has changed them

	prefix string // of parameter names, such as "1.0."
	init   Init   // of the current layer
}

// sequence is layers applied in order.
type sequence struct {
	layers []layer
	infos  []LayerInfo
	output []int
}

func design(config Config) (*builder, sequence, error) {
	b := &builder{values: count(config.Input...), splines: map[string]*splines{}, domain: config.Domain}
	if len(config.Input) == 0 || slices.Min(config.Input) < 1 {
		return nil, sequence{}, fault.New("nn.no_input")
	}
	if err := b.init.override(config.Init); err != nil {
		return nil, sequence{}, err
	}
	model, err := b.sequence(config.Layers, config.Input)
	return b, model, err
}

func (b *builder) sequence(layers []Layer, in []int) (sequence, error) {
	prefix, init := b.prefix, b.init
	defer func() { b.prefix, b.init = prefix, init }()
	switch {
	case len(layers) == 0:
		return sequence{}, fault.In("layers", fault.New("nn.no_layers"))
	case strings.Count(prefix, ".") > MaxNesting:
		return sequence{}, fault.In("layers", fault.New("json.deep", "limit", MaxNesting))
	}
	s := sequence{output: in}
	for i, l := range layers {
		b.prefix, b.init = prefix+strconv.Itoa(i)+".", init
		if init.Type == "spread" && b.trained > 0 {
			b.init.Type = "pytorch" // as a default, it means the first layer only
		}
		before := b.trained
		built, out, err := b.layer(&l, s.output)
		if err != nil {
			return sequence{}, fault.At("layers", i, err)
		}
		s.layers = append(s.layers, built)
		s.infos = append(s.infos, LayerInfo{l, s.output, out, b.trained - before})
		s.output = out
	}
	return s, nil
}

func (b *builder) layer(l *Layer, in []int) (layer, []int, error) {
	kind, known := layerTypes[l.Type]
	if !known {
		return nil, nil, checkChoice("type", l.Type, LayerTypes())
	}
	for _, option := range l.given() {
		if !slices.Contains(strings.Fields(kind.options), option) {
			return nil, nil, fault.In(option, fault.New("nn.option", "type", l.Type))
		}
	}
	if kind.axes != 0 && kind.axes != len(in) {
		return nil, nil, fault.New(fmt.Sprint("nn.axes", kind.axes), "type", l.Type, "shape", shapeText(in))
	}
	b.layers++
	if err := cmp.Or(b.init.override(l.Init), b.checkLimits()); err != nil {
		return nil, nil, err
	}
	built, out, err := kind.build(b, l, in)
	b.hold(out...)
	if l.Type != "flatten" {
		b.domain = nil
	}
	return built, out, cmp.Or(err, b.checkLimits())
}

func (b *builder) checkLimits() error {
	switch {
	case b.layers > MaxLayers:
		return fault.New("nn.too_deep", "limit", MaxLayers)
	case b.trained > MaxParams:
		return fault.New("nn.too_many_params", "limit", MaxParams)
	case b.values > MaxValues:
		return fault.New("nn.too_many_values", "limit", MaxValues)
	}
	return nil
}

// hold notes a buffer of this shape for each sample.
func (b *builder) hold(shape ...int) { b.values += count(shape...) }

// holdCalls notes the memory of a layer whose recorded calls grow in number with its input.
func (b *builder) holdCalls(calls int) {
	const valuesPerCall = 10
	b.hold(calls, valuesPerCall)
}

// fixed declares state that training does not follow a gradient for.
func (b *builder) fixed(name string, draw filler, shape ...int) *param {
	p := &param{name: b.prefix + name, shape: shape, draw: draw}
	b.params = append(b.params, p)
	return p
}

// param declares trained state.
func (b *builder) param(name string, draw filler, shape ...int) *param {
	p := b.fixed(name, draw, shape...)
	p.trained = true
	b.trained += count(shape...)
	return p
}

// allocate gives each parameter its place. Trained ones come first, so that an optimizer step is one kernel call.
func (b *builder) allocate() (state, grads []float32) {
	size := map[bool]int{}
	for _, p := range b.params {
		size[p.trained] += kernel.Pad(count(p.shape...))
	}
	state, grads = make([]float32, size[true]+size[false]), make([]float32, size[true])
	next := map[bool]int{false: size[true]}
	for _, p := range b.params {
		start, length := next[p.trained], count(p.shape...)
		p.value = state[start : start+length]
		if p.trained {
			p.grad = grads[start : start+length]
		}
		next[p.trained] += kernel.Pad(length)
	}
	return state, grads
}

// record is the sequence as a layer. If watch is not nil, it is told of each layer's output and its gradient.
func (s sequence) record(p *pass, x []float32, watch *inspection) ([]float32, backward) {
	backs := make([]backward, len(s.layers))
	for i, l := range s.layers {
		x, backs[i] = l(p, x)
		if watch != nil {
			watch.outputs = append(watch.outputs, p.clone(x))
		}
	}
	firstTrained := slices.IndexFunc(s.infos, func(info LayerInfo) bool { return info.Params > 0 })
	return x, func(dy []float32, needed bool) []float32 {
		for i, back := range slices.Backward(backs) {
			if !needed && (firstTrained < 0 || i < firstTrained) {
				return nil
			}
			if watch != nil {
				watch.gradients = slices.Insert(watch.gradients, 0, p.clone(dy))
			}
			dy = back(dy, needed || i > firstTrained)
		}
		return dy
	}
}

func shapeText(shape []int) string { return strings.ReplaceAll(fmt.Sprint(shape), " ", ", ") }

// withLast returns shape with another size on its last axis.
func withLast(shape []int, size int) []int {
	return append(slices.Clone(shape[:len(shape)-1]), size)
}

func last(shape []int) int { return shape[len(shape)-1] }
