package nn

import (
	"cmp"
	"math"
	"math/rand/v2"

	"approxlab/core/fault"
)

// Init chooses starting weights. A field left out is inherited from the enclosing block or the network.
type Init struct {
	// Type is one of:
	//	pytorch  the default: weights and biases uniform in ±1/√fan-in
	//	xavier   uniform in ±√(6/(fan-in + fan-out)), with zero biases
	//	he       normal with variance 2/fan-in, with zero biases
	//	zeros
	//	spread   a dense layer's units become steps spaced over the domain; as a default, only the first layer's do
	Type string `json:"type,omitempty"`
	// Gain multiplies the weights and biases.
	Gain float64 `json:"gain,omitempty"`
	// Steepness is the length of each unit's weights under "spread". By default a step is about as wide as the gap to the next.
	Steepness float64 `json:"steepness,omitempty"`
	// ForgetBias, unless 0, is the total bias of an LSTM's forget gates.
	ForgetBias float64 `json:"forget_bias,omitempty"`
}

// InitTypes lists the values of Init.Type.
var InitTypes = []string{"pytorch", "xavier", "he", "zeros", "spread"}

// maxFactor bounds options that scale weights, so that they start finite.
const maxFactor = 1e9

// filler draws a parameter's starting values over zeros.
type filler func(values []float32, random *rand.Rand)

func (i *Init) override(by *Init) error {
	if by == nil {
		return nil
	}
	*i = Init{
		cmp.Or(by.Type, i.Type, "pytorch"), cmp.Or(by.Gain, i.Gain),
		cmp.Or(by.Steepness, i.Steepness), cmp.Or(by.ForgetBias, i.ForgetBias),
	}
	return fault.In("init", cmp.Or(
		checkChoice("type", i.Type, InitTypes),
		checkRange("gain", i.Gain, -maxFactor, maxFactor),
		checkRange("steepness", i.Steepness, -maxFactor, maxFactor),
		checkRange("forget_bias", i.ForgetBias, -maxFactor, maxFactor),
	))
}

func (i Init) gain() float64 { return cmp.Or(i.Gain, 1) }

// weights fills a weight matrix. PyTorch's own choice is uniform in ±usual.
func (i Init) weights(fanIn, fanOut int, usual float64) filler {
	switch i.Type {
	case "xavier":
		return uniform(i.gain() * xavierBound(fanIn, fanOut))
	case "he":
		return normal(i.gain() * math.Sqrt(2/float64(fanIn)))
	}
	return i.biases(usual)
}

func (i Init) biases(usual float64) filler {
	if i.Type == "xavier" || i.Type == "he" || i.Type == "zeros" {
		return constant(0)
	}
	return uniform(i.gain() * usual)
}

func fanBound(fanIn int) float64 { return 1 / math.Sqrt(float64(fanIn)) }

func xavierBound(fanIn, fanOut int) float64 { return math.Sqrt(6 / float64(fanIn+fanOut)) }

// signed is uniform in [-1, 1).
func signed(random *rand.Rand) float64 { return float64(random.Int64()-1<<62) / (1 << 62) }

func uniform(bound float64) filler {
	return func(values []float32, random *rand.Rand) {
		for i := range values {
			values[i] = float32(bound * signed(random))
		}
	}
}

func normal(deviation float64) filler {
	return func(values []float32, random *rand.Rand) {
		for i := range values {
			values[i] = float32(deviation * random.NormFloat64())
		}
	}
}

func constant(value float32) filler {
	return func(values []float32, _ *rand.Rand) {
		for i := range values {
			values[i] = value
		}
	}
}

// spread makes each unit of a dense layer a step. With one input the steps are evenly spaced over the domain,
// ends included; with more, each faces a random way through a random point of it.
func (i Init) spread(weight *param, domain [][2]float64) (weights, biases filler) {
	units, inputs := weight.shape[0], weight.shape[1]
	bounds := func(input int) (middle, radius float64) {
		if len(domain) != inputs || !(domain[input][0] < domain[input][1]) {
			return 0, 1
		}
		return (domain[input][0] + domain[input][1]) / 2, (domain[input][1] - domain[input][0]) / 2
	}
	weights = func(values []float32, random *rand.Rand) {
		_, radius := bounds(0)
		usual := math.Round(math.Pow(float64(units), 1/float64(inputs))) / (2 * radius)
		for unit := range units {
			drawDirection(values[unit*inputs:][:inputs], i.gain()*cmp.Or(i.Steepness, usual), random)
		}
	}
	biases = func(values []float32, random *rand.Rand) {
		for unit := range values {
			for input, w := range weight.value[unit*inputs:][:inputs] {
				middle, radius := bounds(input)
				place := float64(2*unit-(units-1)) / float64(max(units-1, 1))
				if inputs > 1 {
					place = signed(random)
				}
				values[unit] -= float32(float64(w) * (middle + float64(radius*place)))
			}
		}
	}
	return weights, biases
}

// drawDirection sets a vector of the given length. In one dimension it points to the right.
func drawDirection(vector []float32, length float64, random *rand.Rand) {
	if len(vector) == 1 {
		vector[0] = float32(length)
		return
	}
	normal(1)(vector, random)
	squares := 0.0
	for _, value := range vector {
		squares += float64(value) * float64(value)
	}
	for i, value := range vector {
		vector[i] = float32(float64(value) * length / math.Sqrt(squares))
	}
}
