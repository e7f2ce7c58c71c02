package nn

import (
	"cmp"
	"math"
	"slices"
	"strconv"

	"approxlab/core/kernel"
)

func init() {
	layerTypes["fourier"] = layerType{"in features sigma", 1, buildFourier}
	layerTypes["kan"] = layerType{"in out grid range init", 1, buildSplines}
}

// buildFourier puts out sin(2π·B·x), then cos(2π·B·x), for fixed random frequencies B.
func buildFourier(b *builder, l *Layer, in []int) (layer, []int, error) {
	l.Features, l.Sigma = cmp.Or(l.Features, 32), cmp.Or(l.Sigma, 1)
	if err := cmp.Or(infer("in", &l.In, in[0]), checkSize("features", l.Features),
		checkRange("sigma", l.Sigma, 0, maxFactor)); err != nil {
		return nil, nil, err
	}
	waves := linear{weight: b.fixed("frequencies", normal(l.Sigma), l.Features, l.In), in: l.In, out: l.Features}
	b.hold(l.Features, l.In) // not for each sample, but this bounds it too
	return func(p *pass, x []float32) ([]float32, backward) {
		angles, y := p.buffer(waves.out), p.buffer(2, waves.out)
		sines, cosines := y[:len(angles)], y[len(angles):]
		waves.forward(p, angles, x)
		p.scale(angles, angles, 2*math.Pi)
		p.each(kernel.Sin, sines, angles)
		p.each(kernel.Cos, cosines, angles)
		return y, func(dy []float32, _ bool) []float32 {
			dSines, dCosines := dy[:len(angles)], dy[len(angles):]
			dAngles := p.apply(kernel.Sub, p.apply(kernel.Mul, dSines, cosines), p.apply(kernel.Mul, dCosines, sines))
			p.scale(dAngles, dAngles, 2*math.Pi)
			dx := like(x)
			waves.backward(p, dx, dAngles)
			return dx
		}
	}, []int{2 * l.Features}, nil
}

// splines is a Kolmogorov-Arnold layer: y[o] = bias[o] + Σi φ[o,i](x[i]), where each φ is trained:
// φ[o,i](x) = weight[o,i]·x + Σk spline[o,i,k]·B((x + range)/gap + 1 - k), with gap = 2·range/grid, k < grid + 3 and B
// the cubic B-spline on [-2, 2]. The straight part keeps a gradient alive beyond the grid.
type splines struct {
	straight, curved linear
	knots            int
	reach, gap       float32
}

func buildSplines(b *builder, l *Layer, in []int) (layer, []int, error) {
	l.Grid, l.Range = cmp.Or(l.Grid, 8), cmp.Or(l.Range, 2)
	if err := cmp.Or(infer("in", &l.In, in[0]), checkSize("out", l.Out), checkSize("grid", l.Grid),
		checkRange("range", l.Range, 1/maxFactor, maxFactor)); err != nil {
		return nil, nil, err
	}
	const startingBend = 0.1 // so that each function starts nearly straight
	knots := l.Grid + 3
	s := &splines{straight: b.linear("", l.In, l.Out), knots: knots}
	s.reach, s.gap = float32(l.Range), float32(2*l.Range/float64(l.Grid))
	s.curved = linear{in: l.In * knots, out: l.Out}
	s.curved.weight = b.param("spline", b.init.weights(s.curved.in, l.Out, startingBend*fanBound(l.In)), l.Out, l.In, knots)
	b.splines[b.prefix] = s
	b.hold(2, l.In, knots)
	return s.record, []int{l.Out}, nil
}

// distances returns how many gaps each of the inputs lies from each knot.
func (s *splines) distances(p *pass, x []float32) []float32 {
	places := make([]float32, s.knots)
	for k := range places {
		places[k] = float32(float32(k-1)*s.gap) - s.reach
	}
	result := make([]float32, len(x)*s.knots)
	p.Add(kernel.Standardize, p.covering(result, s.knots),
		p.rowsOf(result, s.knots), view{Data: x, Block: p.lanes}, perRow(places), kernel.Constant(s.gap))
	return result
}

func (s *splines) record(p *pass, x []float32) ([]float32, backward) {
	distances := s.distances(p, x)
	basis := p.apply(kernel.Spline, distances)
	y, straightBack := s.straight.record(p, x)
	s.curved.addForward(p, y, basis)
	return y, func(dy []float32, needed bool) []float32 {
		dx, dBasis := straightBack(dy, needed), s.curved.back(p, dy, basis, needed)
		if needed {
			p.each(kernel.SplineBack, dBasis, dBasis, distances)
			p.each(kernel.Add, dx, dx, p.sumRows(dBasis, s.knots, p.lanes, 1/s.gap))
		}
		return dx
	}
}

// EdgeFunctions returns the one-variable functions of a top-level "kan" layer at these points, as [out, in, points].
// The layer's bias is left out. For any other layer the tensor is empty.
func (n *Network) EdgeFunctions(layer int, points []float32) Tensor {
	s := n.splines[strconv.Itoa(layer)+"."]
	if s == nil || len(points) == 0 {
		return Tensor{}
	}
	p, edges := newPass(1, n.evaluationLanes(len(points))), len(s.straight.weight.value)
	values := p.buffer(edges)
	linear{weight: s.straight.weight, in: 1, out: edges}.forward(p, values, p.x)
	linear{weight: s.curved.weight, in: s.knots, out: edges}.addForward(p, values, p.apply(kernel.Spline, s.distances(p, p.x)))
	byPoint := p.evaluate(points, len(points), values)[0]
	byEdge := like(byPoint)
	kernel.Transpose(byEdge, byPoint, len(points), edges, len(points), edges)
	return Tensor{append(slices.Clone(s.straight.weight.shape), len(points)), byEdge}
}
