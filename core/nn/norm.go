package nn

import (
	"cmp"
	"math"

	"approxlab/core/kernel"
)

func init() {
	layerTypes["batchnorm1d"] = layerType{"features eps momentum", 1, buildBatchNorm}
	layerTypes["layernorm"] = layerType{"features eps", 0, buildLayerNorm}
}

// norm is what both norms share: a trained scale and shift of each feature, after it has been standardised.
type norm struct {
	weight, bias *param
	features     int
	eps          float32
}

func (b *builder) norm(l *Layer, in []int) (norm, error) {
	l.Eps = cmp.Or(l.Eps, 1e-5)
	b.hold(in...)
	features := last(in)
	n := norm{b.param("weight", constant(1), features), b.param("bias", constant(0), features), features, float32(l.Eps)}
	return n, cmp.Or(infer("features", &l.Features, features), checkRange("eps", l.Eps, 0, maxFactor))
}

// affine records y = x·scale + shift with one scale and shift for each feature.
func (n norm) affine(p *pass, y, x []float32, scale, shift view) {
	p.Add(kernel.Affine, p.covering(x, n.features), p.rowsOf(y, n.features), p.rowsOf(x, n.features), scale, shift)
}

func (n norm) rescale(p *pass, standard []float32) []float32 {
	y := like(standard)
	n.affine(p, y, standard, perRow(n.weight.value), perRow(n.bias.value))
	return p.release(y)
}

// rescaleBack turns dy into the gradient of the standardised values.
func (n norm) rescaleBack(p *pass, dy, standard []float32) {
	p.addRowSums(n.bias.grad, dy)
	p.addRowSums(n.weight.grad, p.apply(kernel.Mul, dy, standard))
	n.affine(p, dy, dy, perRow(n.weight.value), zero)
}

func buildLayerNorm(b *builder, l *Layer, in []int) (layer, []int, error) {
	n, err := b.norm(l, in)
	return func(p *pass, x []float32) ([]float32, backward) {
		mean := func(x []float32) []float32 { return p.sumRows(x, n.features, p.lanes, 1/float32(n.features)) }
		all, features := p.covering(x, n.features), func(x []float32) view { return p.rowsOf(x, n.features) }
		shared := func(statistic []float32) view { return view{Data: statistic, Block: p.lanes} }

		standard := like(x)
		p.Add(kernel.Sub, all, features(standard), features(x), shared(mean(x)))
		scratch := p.apply(kernel.Mul, standard, standard)
		deviation := mean(scratch)
		p.Add(kernel.Affine, size{Width: len(deviation)}, flat(deviation), flat(deviation), one, kernel.Constant(n.eps))
		p.each(kernel.Sqrt, deviation, deviation)
		p.Add(kernel.Div, all, features(standard), features(standard), shared(deviation))

		return n.rescale(p, standard), func(dy []float32, _ bool) []float32 {
			n.rescaleBack(p, dy, standard)
			p.each(kernel.Mul, scratch, dy, standard)
			p.Add(kernel.MulAdd, all, features(scratch), features(standard), shared(mean(scratch)), shared(mean(dy)))
			p.each(kernel.Sub, dy, dy, scratch)
			p.Add(kernel.Div, all, features(dy), features(dy), shared(deviation))
			return dy
		}
	}, in, err
}

type batchNorm struct {
	norm
	runningMean, runningVariance *param
	momentum                     float64
}

func buildBatchNorm(b *builder, l *Layer, in []int) (layer, []int, error) {
	shared, err := b.norm(l, in)
	l.Momentum = cmp.Or(l.Momentum, new(0.1))
	b.wholeBatch = true
	n := batchNorm{shared, b.fixed("running_mean", constant(0), in...), b.fixed("running_var", constant(1), in...), *l.Momentum}
	return n.record, in, cmp.Or(err, checkRange("momentum", n.momentum, 0, 1))
}

func (n batchNorm) record(p *pass, x []float32) ([]float32, backward) {
	standard, deviation := like(x), make([]float32, n.features)
	standardize := func(y, x []float32, shift, scale view) {
		p.Add(kernel.Standardize, p.covering(x, n.features), p.rowsOf(y, n.features), p.rowsOf(x, n.features), shift, scale)
	}
	mean, variance := n.runningMean.value, n.runningVariance.value
	if p.batch {
		mean = n.batchMean(p, x)
		standardize(standard, x, perRow(mean), one)
		p.each(kernel.Mul, standard, standard, standard)
		variance = n.batchMean(p, standard)
	}
	p.Do(func() {
		for i := range deviation {
			deviation[i] = float32(math.Sqrt(float64(variance[i] + n.eps)))
		}
		if p.learn {
			n.track(n.runningMean.value, mean, 1)
			n.track(n.runningVariance.value, variance, float64(p.rows)/float64(max(p.rows-1, 1)))
		}
	})
	standardize(standard, x, perRow(mean), perRow(deviation))

	return n.rescale(p, standard), func(dy []float32, _ bool) []float32 {
		n.rescaleBack(p, dy, standard)
		common := p.apply(kernel.Mul, dy, standard)
		n.affine(p, common, standard, perRow(n.batchMean(p, common)), perRow(n.batchMean(p, dy)))
		p.Add(kernel.Mul, p.covering(x, n.features), p.rowsOf(common, n.features), p.rowsOf(common, n.features), flat(p.mask))
		p.each(kernel.Sub, dy, dy, common)
		standardize(dy, dy, zero, perRow(deviation))
		return dy
	}
}

// batchMean returns each feature's mean over the real lanes.
func (n batchNorm) batchMean(p *pass, x []float32) []float32 {
	mean := make([]float32, kernel.Pad(n.features))
	p.clear(mean)
	p.addRowSums(mean[:n.features], x)
	p.Add(kernel.Standardize, size{Width: len(mean)}, flat(mean), flat(mean), zero, flat(p.rowCount[:]))
	return mean
}

func (n batchNorm) track(running, batch []float32, correction float64) {
	for i, value := range running {
		running[i] = float32(float64((1-n.momentum)*float64(value)) + float64(n.momentum*correction*float64(batch[i])))
	}
}
