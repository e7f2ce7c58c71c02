package kernel

import (
	"math"

	"github.com/chewxy/math32"
)

// Polynomial coefficients, lowest power first: minimax fits of the relative error, by Lawson's iteration.
var (
	// TanhAbove and TanhBelow give tanh x = x·above(x²)/below(x²) up to TanhLimit.
	TanhAbove = []float32{1, 0.13434532, 0.0035595216, 2.1683081e-05, 1.4903037e-08}
	TanhBelow = []float32{1, 0.4676786, 0.026119152, 0.00033910378, 8.396348e-07}
	// ExpSeries gives e^r for |r| ≤ ln(2)/2.
	ExpSeries = []float32{1, 0.9999997, 0.49999148, 0.16667637, 0.04189813, 0.0082902955}
	// SinSeries gives sin(2πa) = a·series(a²) for |a| ≤ 1/4.
	SinSeries = []float32{6.2831855, -41.34168, 81.602234, -76.57498, 39.710815}
	// LogSeries gives ln((1+s)/(1-s)) = s·series(s²) for |s| ≤ 1/3.
	LogSeries = []float32{2, 0.6666642, 0.4002153, 0.28001747, 0.28012308}
)

// Constants that the twins share with the generator.
const (
	TanhLimit = 7.9879146 // the first float32 at which the fraction reaches 1

	ExpLow  = -87 // e^x is 0 below this, rather than a slow denormal
	ExpHigh = 88  // and stays at e^88 above this

	// Round is so large that adding it rounds to a whole n. ExpRound also leaves the exponent of 2ⁿ in the low bits.
	Round    = 0x1.8p23
	ExpRound = Round + ExponentBias

	Ln2High = 0.693359375 // short enough that n·Ln2High is exact
	Ln2Low  = math.Ln2 - Ln2High

	MantissaBits = 23
	ExponentBias = 127
)

func polynomial(x float32, coefficients []float32) float32 {
	last := len(coefficients) - 1
	sum := coefficients[last]
	for i := last - 1; i >= 0; i-- {
		sum = mul(sum, x) + coefficients[i]
	}
	return sum
}

func tanh(x float32) float32 {
	x = atMost(atLeast(x, -TanhLimit), TanhLimit)
	square := mul(x, x)
	return mul(x, polynomial(square, TanhAbove)) / polynomial(square, TanhBelow)
}

// exp splits x into n·ln 2 + r, so that e^x = 2ⁿ·e^r.
func exp(x float32) float32 {
	within := atMost(atLeast(x, ExpLow), ExpHigh)
	rounded := mul(within, math.Log2E) + ExpRound
	n := rounded - ExpRound
	r := within - mul(n, Ln2High) - mul(n, Ln2Low)
	power := math32.Float32frombits(math32.Float32bits(rounded) << MantissaBits)
	return choose(x < ExpLow, 0, mul(polynomial(r, ExpSeries), power))
}

// sine is sin(x + 2π·phase). It drops whole turns in float64, so large arguments stay accurate.
func sine(x float32, phase float64) float32 {
	turns := float64(float64(x)*(1/(2*math.Pi))) + phase
	return sineOfFraction(float32(turns - math.RoundToEven(turns)))
}

// sineOfTurns is sin(2π·turns), for a few turns at most.
func sineOfTurns(turns float32) float32 {
	return sineOfFraction(turns - (float32(turns+Round) - Round))
}

// sineOfFraction is sin(2πa) for |a| ≤ 1/2.
func sineOfFraction(a float32) float32 {
	a = atLeast(atMost(a, 0.5-a), -0.5-a)
	return mul(a, polynomial(mul(a, a), SinSeries))
}

// log1p is ln(1 + x) for x in [0, 1].
func log1p(x float32) float32 {
	s := x / (x + 2)
	return mul(s, polynomial(mul(s, s), LogSeries))
}

// log is ln x for a finite x ≥ 1.
func log(x float32) float32 {
	bits := math32.Float32bits(x)
	exponent := float32(bits>>MantissaBits) - ExponentBias
	mantissa := math32.Float32frombits(bits&(1<<MantissaBits-1) | math32.Float32bits(1))
	return mul(exponent, math.Ln2) + log1p(mantissa-1)
}
