// Package nn builds and trains float32 networks whose layers, names and formulas are PyTorch's.
//
// Inside the package a tensor has PyTorch's layout with the batch moved from the first axis to the last, so that
// SIMD lanes hold samples and every layer vectorises alike. A batch is worked through a few lanes at a time, which
// keeps it in the cache. Each layer records its kernel calls once, and a step replays them.
package nn

import (
	"maps"
	"slices"
	"strings"

	"approxlab/core/fault"
)

// Limits on a network's size. Describe and New refuse anything larger.
const (
	MaxParams  = 10_000_000
	MaxLayers  = 256 // counting those inside residual blocks
	MaxNesting = 8
	MaxSize    = 1 << 16 // of any one option, such as a layer's width
	// MaxValues bounds the numbers that all the layers together hold for one sample.
	MaxValues = 2_000_000
	// MaxBatchValues bounds them for a whole batch, which batch norm must hold at once.
	MaxBatchValues = 16_000_000
)

// Tensor is a flat, row-major array.
type Tensor struct {
	Shape []int     `json:"shape"`
	Data  []float32 `json:"data"`
}

// Layer declares one layer. An option left out takes its default, and input sizes are inferred.
type Layer struct {
	Type          string   `json:"type"`
	In            int      `json:"in,omitempty"`
	Out           int      `json:"out,omitempty"`
	NegativeSlope *float64 `json:"negative_slope,omitempty"` // leaky_relu: 0.01
	Approximate   string   `json:"approximate,omitempty"`    // gelu: "tanh", the only form
	Features      int      `json:"features,omitempty"`       // norms: the input size; fourier: frequencies, 32
	Eps           float64  `json:"eps,omitempty"`            // norms: 1e-5
	Momentum      *float64 `json:"momentum,omitempty"`       // batchnorm1d: 0.1
	Kernel        int      `json:"kernel,omitempty"`         // conv2d, maxpool2d
	Padding       int      `json:"padding,omitempty"`        // conv2d
	Dim           int      `json:"dim,omitempty"`            // self_attention: the input size
	Heads         int      `json:"heads,omitempty"`          // self_attention: 1
	Hidden        int      `json:"hidden,omitempty"`         // rnn, lstm, wavelet_elman
	Sigma         float64  `json:"sigma,omitempty"`          // fourier: the frequencies' standard deviation, 1
	Size          int      `json:"size,omitempty"`           // patches: a patch's side
	Grid          int      `json:"grid,omitempty"`           // kan: spline intervals, 8
	Range         float64  `json:"range,omitempty"`          // kan: the grid covers [-range, range], 2
	Layers        []Layer  `json:"layers,omitempty"`         // residual
	Init          *Init    `json:"init,omitempty"`
}

// Config declares a network.
type Config struct {
	Input  []int // the shape of one sample
	Layers []Layer
	Init   *Init // the default for every layer
	Seed   uint64
	Domain [][2]float64      // of each input, in the network's units, for Init "spread"; default [-1, 1]
	Params map[string]Tensor // starting values, as for SetParams, which then need not be drawn
}

// LayerInfo describes a layer of a valid network.
type LayerInfo struct {
	Layer         Layer // with its sizes and defaults filled in
	Input, Output []int // shapes of one sample
	Params        int   // trained numbers
}

// Describe checks a network and describes its top-level layers. It allocates no weights.
func Describe(input []int, layers []Layer) ([]LayerInfo, error) {
	_, model, err := design(Config{Input: input, Layers: layers})
	return model.infos, err
}

// LayerTypes lists the values of Layer.Type.
func LayerTypes() []string { return slices.Sorted(maps.Keys(layerTypes)) }

// given names the options that l sets.
func (l *Layer) given() (names []string) {
	for _, option := range []struct {
		name string
		set  bool
	}{
		{"in", l.In != 0}, {"out", l.Out != 0}, {"negative_slope", l.NegativeSlope != nil},
		{"approximate", l.Approximate != ""}, {"features", l.Features != 0}, {"eps", l.Eps != 0},
		{"momentum", l.Momentum != nil}, {"kernel", l.Kernel != 0}, {"padding", l.Padding != 0}, {"dim", l.Dim != 0},
		{"heads", l.Heads != 0}, {"hidden", l.Hidden != 0}, {"sigma", l.Sigma != 0}, {"size", l.Size != 0},
		{"grid", l.Grid != 0}, {"range", l.Range != 0}, {"layers", l.Layers != nil}, {"init", l.Init != nil},
	} {
		if option.set {
			names = append(names, option.name)
		}
	}
	return names
}

func checkChoice(field, value string, choices []string) error {
	if slices.Contains(choices, value) {
		return nil
	}
	return fault.In(field, fault.New("json.choice", "value", value, "choices", strings.Join(choices, ", ")))
}

func checkRange[Number int | float64](field string, value, low, high Number) error {
	if value >= low && value <= high {
		return nil
	}
	return fault.In(field, fault.New("json.range", "min", low, "max", high))
}

// checkSize checks an option that counts something.
func checkSize(field string, value int) error { return checkRange(field, value, 1, MaxSize) }

// infer fills in an input size, or checks the one that was given.
func infer(field string, option *int, actual int) error {
	if *option != 0 && *option != actual {
		return fault.In(field, fault.New("nn.input_size", "given", *option, "actual", actual))
	}
	*option = actual
	return nil
}

// count is the number of elements in a shape. It stops growing far past every limit, so it cannot overflow.
func count(shape ...int) int {
	const huge = 1 << 40
	total := 1
	for _, size := range shape {
		if size > 0 && total > huge/size {
			return huge
		}
		total *= size
	}
	return total
}
