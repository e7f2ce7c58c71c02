package gen

import (
	"math"

	"approxlab/core/kernel"
)

func polynomial(x vector, coefficients []float32) vector {
	last := len(coefficients) - 1
	sum := x.f.constant(coefficients[last])
	for i := last - 1; i >= 0; i-- {
		sum = sum.mul(x).plus(coefficients[i])
	}
	return sum
}

func tanh(x vector) vector {
	x = x.within(kernel.TanhLimit)
	square := x.mul(x)
	return x.mul(polynomial(square, kernel.TanhAbove)).div(polynomial(square, kernel.TanhBelow))
}

func tanhBack(dy, y vector) vector { return dy.mul(y.mul(y).from(1)) }

func exp(x vector) vector {
	return expWithin(x.atLeast(kernel.ExpLow).atMost(kernel.ExpHigh)).unless(x.below(kernel.ExpLow))
}

func expWithin(x vector) vector {
	rounded := x.times(math.Log2E).plus(kernel.ExpRound)
	n := rounded.plus(-kernel.ExpRound)
	r := x.sub(n.times(kernel.Ln2High)).sub(n.times(kernel.Ln2Low))
	return polynomial(r, kernel.ExpSeries).mul(rounded.shifted(opShiftLeft, kernel.MantissaBits))
}

func sigmoid(x vector) vector {
	denominator := expWithin(x.within(-kernel.SigmoidLow).negated()).plus(1)
	return x.f.constant(1).div(denominator).unless(x.below(kernel.SigmoidLow))
}

func sigmoidBack(dy, y vector) vector { return dy.mul(y.mul(y.from(1))) }

func sine(x vector, phase float64) vector {
	wide := func(value float64) vector { return x.f.pattern(math.Float64bits(value)) }
	fraction := func(pair vector) vector { // of a turn, for the two low lanes
		turns := pair.apply(instruction(opWiden)).apply(instruction(opWideMul), wide(1/(2*math.Pi)))
		turns = turns.apply(instruction(opWideAdd), wide(phase))
		return turns.apply(instruction(opWideSub), turns.apply(instruction(opWideNearest))).apply(instruction(opNarrow))
	}
	return sineOfFraction(fraction(x).shuffle(fraction(x.shuffle(x, 2, 3, 2, 3)), 0, 1, 4, 5))
}

func sineOfTurns(turns vector) vector {
	return sineOfFraction(turns.sub(turns.plus(kernel.Round).plus(-kernel.Round)))
}

func sineOfFraction(a vector) vector {
	a = a.min(a.from(0.5)).max(a.from(-0.5))
	return a.mul(polynomial(a.mul(a), kernel.SinSeries))
}

func log1p(x vector) vector {
	s := x.div(x.plus(2))
	return s.mul(polynomial(s.mul(s), kernel.LogSeries))
}

func log(x vector) vector {
	exponent := x.shifted(opShiftRight, kernel.MantissaBits).apply(instruction(opToFloat)).plus(-kernel.ExponentBias)
	mantissa := x.where(x.f.bits(1<<kernel.MantissaBits-1)).apply(instruction(opOr), x.f.constant(1))
	return exponent.times(math.Ln2).add(log1p(mantissa.plus(-1)))
}

func geluGate(x vector) vector {
	return sigmoid(x.mul(x.mul(x).times(kernel.GELUCubic).plus(kernel.GELULinear)))
}

func gelu(x vector) vector {
	x = x.atLeast(-kernel.GELULimit)
	return x.mul(geluGate(x))
}

func geluBack(dy, x vector) vector {
	x = x.within(kernel.GELULimit)
	gate, slope := geluGate(x), x.mul(x).times(3*kernel.GELUCubic).plus(kernel.GELULinear)
	return dy.mul(gate.add(sigmoidBack(x.mul(slope), gate)))
}

func gompertzBack(dy, x vector) vector {
	return dy.mul(exp(exp(x.negated()).negated().sub(x.atLeast(kernel.ExpLow))))
}

func morletEnvelope(x vector) (within, envelope vector) {
	within = x.within(kernel.MorletLimit)
	return within, expWithin(within.mul(within).times(-0.5)).where(x.abs().below(kernel.MorletLimit))
}

func morlet(x vector) vector {
	x, envelope := morletEnvelope(x)
	return sineOfTurns(x.times(kernel.MorletTurns).plus(0.25)).mul(envelope)
}

func morletBack(dy, x vector) vector {
	x, envelope := morletEnvelope(x)
	turns := x.times(kernel.MorletTurns)
	return dy.mul(sineOfTurns(turns).times(-kernel.MorletFrequency).sub(x.mul(sineOfTurns(turns.plus(0.25)))).mul(envelope))
}

func splineRamps(x vector) (outer, inner vector) {
	distance := x.abs()
	return distance.from(2).atLeast(0), distance.from(1).atLeast(0)
}

func spline(x vector) vector {
	outer, inner := splineRamps(x)
	return outer.mul(outer).mul(outer).times(1.0 / 6).sub(inner.mul(inner).mul(inner).times(4.0 / 6))
}

func splineBack(dy, x vector) vector {
	outer, inner := splineRamps(x)
	slope := inner.mul(inner).times(2).sub(outer.mul(outer).times(0.5))
	return dy.mul(x.below(0).choose(slope.negated(), slope))
}
