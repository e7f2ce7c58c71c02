package gen

import "approxlab/core/kernel"

// formulas mirrors the twins in package kernel, operation for operation.
var formulas = map[*kernel.Kernel]formula{
	kernel.Fill: unary(same),
	kernel.Copy: unary(same),
	kernel.Add:  binaryOf(vector.add),
	kernel.Sub:  binaryOf(vector.sub),
	kernel.Mul:  binaryOf(vector.mul),
	kernel.Div:  binaryOf(vector.div),
	kernel.Max:  binaryOf(vector.max),
	kernel.Sqrt: unary(vector.sqrt),

	kernel.MulAdd:      mulAdd,
	kernel.Affine:      mulAdd,
	kernel.Standardize: func(v element) []vector { return []vector{v(1).sub(v(2)).div(v(3))} },
	kernel.Route: func(v element) []vector {
		hit := v(2).equals(v(3))
		return []vector{v(1).where(hit), v(1).unless(hit)}
	},

	kernel.Tanh:        unary(tanh),
	kernel.TanhBack:    binaryOf(tanhBack),
	kernel.Sigmoid:     unary(sigmoid),
	kernel.SigmoidBack: binaryOf(sigmoidBack),
	kernel.ReLU:        unary(func(x vector) vector { return x.atLeast(0) }),
	kernel.ReLUBack:    binaryOf(func(dy, y vector) vector { return dy.where(y.above(0)) }),
	kernel.Leaky:       func(v element) []vector { return []vector{v(2).above(0).choose(v(1), v(1).mul(v(3)))} },
	kernel.Step:        unary(func(x vector) vector { return x.atLeast(1).atMost(1).unless(x.below(0)) }),
	kernel.Sin:         unary(func(x vector) vector { return sine(x, 0) }),
	kernel.Cos:         unary(func(x vector) vector { return sine(x, 0.25) }),

	kernel.GELU:         unary(gelu),
	kernel.GELUBack:     binaryOf(geluBack),
	kernel.Gompertz:     unary(func(x vector) vector { return exp(exp(x.negated()).negated()) }),
	kernel.GompertzBack: binaryOf(gompertzBack),
	kernel.Morlet:       unary(morlet),
	kernel.MorletBack:   binaryOf(morletBack),
	kernel.Spline:       unary(spline),
	kernel.SplineBack:   binaryOf(splineBack),

	kernel.ExpBelow:    binaryOf(func(x, top vector) vector { return flush(exp(x.sub(top))) }),
	kernel.SoftmaxBack: func(v element) []vector { return []vector{v(0).sub(v(2)).mul(v(1)).mul(v(3))} },

	kernel.Fade:     unary(fade),
	kernel.Remember: func(v element) []vector { return []vector{v(2).mul(v(4)).add(v(1).mul(v(3)))} },
	kernel.LSTMBack: lstmBack,

	kernel.SquaredError:  squaredError,
	kernel.LogisticError: logisticError,
	kernel.ClassError:    classError,
	kernel.SGD:           sgd,
	kernel.Adam:          adam,
}

func same(x vector) vector { return x }

func mulAdd(v element) []vector { return []vector{v(1).mul(v(2)).add(v(3))} }

func flushBelow(x, least vector) vector { return x.unless(x.abs().less(least)) }

func flush(x vector) vector { return flushBelow(x, x.f.constant(kernel.Tiny)) }

func fade(x vector) vector { return flushBelow(x, x.f.constant(kernel.Faint)) }

func lstmBack(v element) []vector {
	i, f, g, o, dh, squashed := v(0), v(1), v(2), v(3), v(5), v(7)
	dc := v(4).add(tanhBack(dh.mul(o), squashed))
	return []vector{
		sigmoidBack(dc.mul(g), i), sigmoidBack(dc.mul(v(6)), f),
		tanhBack(dc.mul(i), g), sigmoidBack(dh.mul(squashed), o), fade(dc.mul(f)),
	}
}

func squaredError(v element) []vector {
	miss := v(2).sub(v(3))
	shared := miss.mul(v(4))
	return []vector{flush(shared.add(shared)), v(1).add(shared.mul(miss))}
}

func logisticError(v element) []vector {
	z, y, share := v(2), v(3), v(4)
	small := flush(exp(z.abs().negated()))
	loss := z.atLeast(0).sub(z.mul(y)).add(log1p(small))
	probability := z.below(0).choose(small, z.f.constant(1)).div(small.plus(1))
	return []vector{flush(probability.sub(y).mul(share)), v(1).add(loss.mul(share))}
}

func classError(v element) []vector {
	right, share, total := v(3).equals(v(7)), v(4), v(6)
	loss := log(total).add(v(5).sub(v(2))).where(right)
	miss := v(0).div(total).sub(right.f.constant(1).where(right))
	return []vector{flush(miss.mul(share)), v(1).add(loss.mul(share))}
}

func sgd(v element) []vector {
	w, rate, decay, momentum := v(0), v(3), v(4), v(5)
	m := flush(v(1).mul(momentum).add(v(2).add(w.mul(decay))))
	return []vector{flushBelow(w.sub(m.mul(rate)), v(6)), m}
}

func adam(v element) []vector {
	w, rate, decay, shrink, epsilon := v(0), v(4), v(5), v(6), v(9)
	g := flush(v(3).add(w.mul(decay)))
	mean := flush(v(1).add(g.sub(v(1)).mul(v(7))))
	square := v(2).add(g.mul(g).sub(v(2)).mul(v(8))).atLeast(kernel.Tiny * kernel.Tiny)
	w = w.mul(shrink).sub(mean.mul(rate).div(square.sqrt().add(epsilon)))
	return []vector{flushBelow(w, v(10)), mean, square}
}
