package kernel

import (
	"math"

	"github.com/chewxy/math32"
)

// Constants of the activations, shared with the generator.
const (
	// GELULinear and GELUCubic give GELU's tanh form as x·sigmoid(x·(GELULinear + GELUCubic·x²)).
	GELULinear = 1.5957691216057308 // 2·√(2/π)
	GELUCubic  = GELULinear * 0.044715
	// GELULimit is where that sigmoid has become 0 or 1.
	GELULimit = 10

	MorletFrequency = 1.75
	MorletTurns     = MorletFrequency / (2 * math.Pi)
	// MorletLimit is where the wavelet's envelope is cut to 0, at about Tiny.
	MorletLimit = 8.75

	// SigmoidLow is where a sigmoid becomes 0, so that products of two stay clear of denormals.
	SigmoidLow = -43
)

// Activations (y, x), each with its backward pass (dx, dy, y) or, where it says so, (dx, dy, x).
var (
	Tanh     = unary("tanh", tanh)
	TanhBack = binary("tanh_back", tanhBack)

	Sigmoid     = unary("sigmoid", sigmoid)
	SigmoidBack = binary("sigmoid_back", sigmoidBack)

	ReLU     = unary("relu", func(x float32) float32 { return atLeast(x, 0) })
	ReLUBack = binary("relu_back", func(dy, y float32) float32 { return choose(0 < y, dy, 0) })

	// Leaky (y, a, x; slope) is a where x > 0, else a·slope: the activation with a = x, its backward pass with a = dy.
	Leaky = elementwise("leaky", 3, 1, func(v *row, i int) {
		v[0][i] = choose(0 < v[2][i], v[1][i], mul(v[1][i], v[3][0]))
	})

	// Step is 0 below 0 and 1 from there on.
	Step = unary("step", func(x float32) float32 { return choose(x < 0, 0, atMost(atLeast(x, 1), 1)) })

	Sin = unary("sin", func(x float32) float32 { return sine(x, 0) })
	Cos = unary("cos", func(x float32) float32 { return sine(x, 0.25) })

	GELU = unary("gelu", func(x float32) float32 {
		x = atLeast(x, -GELULimit)
		return mul(x, geluGate(x))
	})
	// GELUBack takes x.
	GELUBack = binary("gelu_back", func(dy, x float32) float32 {
		x = atMost(atLeast(x, -GELULimit), GELULimit)
		gate, slope := geluGate(x), mul(mul(x, x), 3*GELUCubic)+GELULinear
		return mul(dy, gate+sigmoidBack(mul(x, slope), gate))
	})

	Gompertz = unary("gompertz", func(x float32) float32 { return exp(-exp(-x)) })
	// GompertzBack takes x.
	GompertzBack = binary("gompertz_back", func(dy, x float32) float32 { return mul(dy, exp(-exp(-x)-atLeast(x, ExpLow))) })

	// Morlet is the wavelet cos(1.75x)·exp(-x²/2).
	Morlet = unary("morlet", func(x float32) float32 {
		x, envelope := morletEnvelope(x)
		return mul(sineOfTurns(mul(x, MorletTurns)+0.25), envelope)
	})
	// MorletBack takes x.
	MorletBack = binary("morlet_back", func(dy, x float32) float32 {
		x, envelope := morletEnvelope(x)
		turns := mul(x, MorletTurns)
		return mul(dy, mul(mul(sineOfTurns(turns), -MorletFrequency)-mul(x, sineOfTurns(turns+0.25)), envelope))
	})

	// Spline is the cubic B-spline with knots at -2, -1, 0, 1 and 2.
	Spline = unary("spline", func(x float32) float32 {
		outer, inner := atLeast(2-math32.Abs(x), 0), atLeast(1-math32.Abs(x), 0)
		return mul(mul(mul(outer, outer), outer), 1.0/6) - mul(mul(mul(inner, inner), inner), 4.0/6)
	})
	// SplineBack takes x.
	SplineBack = binary("spline_back", func(dy, x float32) float32 {
		outer, inner := atLeast(2-math32.Abs(x), 0), atLeast(1-math32.Abs(x), 0)
		slope := mul(mul(inner, inner), 2) - mul(mul(outer, outer), 0.5)
		return mul(dy, choose(x < 0, -slope, slope))
	})

	// ExpBelow (y, x, top): y = exp(x - top), the numerator of a softmax.
	ExpBelow = binary("exp_below", func(x, top float32) float32 { return flush(exp(x - top)) })
	// SoftmaxBack (d, y, expected; scale): d = (d - expected)·y·scale, where expected is Σ d·y.
	SoftmaxBack = elementwise("softmax_back", 3, 1, func(v *row, i int) {
		v[0][i] = mul(mul(v[0][i]-v[2][i], v[1][i]), v[3][0])
	})
)

func tanhBack(dy, y float32) float32 { return mul(dy, 1-mul(y, y)) }

func sigmoidBack(dy, y float32) float32 { return mul(dy, mul(y, 1-y)) }

func sigmoid(x float32) float32 {
	return choose(x < SigmoidLow, 0, 1/(1+exp(-atMost(atLeast(x, SigmoidLow), -SigmoidLow))))
}

func geluGate(x float32) float32 { return sigmoid(mul(x, mul(mul(x, x), GELUCubic)+GELULinear)) }

func morletEnvelope(x float32) (within, envelope float32) {
	within = atMost(atLeast(x, -MorletLimit), MorletLimit)
	return within, choose(math32.Abs(x) < MorletLimit, exp(mul(mul(within, within), -0.5)), 0)
}
