package nn

import (
	"cmp"

	"approxlab/core/kernel"
)

func init() { layerTypes["dense"] = layerType{"in out init", 0, buildDense} }

func buildDense(b *builder, l *Layer, in []int) (layer, []int, error) {
	if err := cmp.Or(infer("in", &l.In, last(in)), checkSize("out", l.Out)); err != nil {
		return nil, nil, err
	}
	d := b.linear("", l.In, l.Out)
	if b.init.Type == "spread" {
		d.weight.draw, d.bias.draw = b.init.spread(d.weight, b.domain)
	}
	return d.record, withLast(in, l.Out), nil
}

// linear is y = weight·x + bias on the last axis. The bias may be nil.
type linear struct {
	weight, bias *param
	in, out      int
}

// linear declares a weight and a bias under a prefix, as PyTorch's Linear does.
func (b *builder) linear(prefix string, in, out int) linear {
	return linear{
		b.param(prefix+"weight", b.init.weights(in, out, fanBound(in)), out, in),
		b.param(prefix+"bias", b.init.biases(fanBound(in)), out), in, out,
	}
}

func (d linear) record(p *pass, x []float32) ([]float32, backward) {
	y := make([]float32, len(x)/d.in*d.out)
	d.forward(p, y, x)
	return p.release(y), func(dy []float32, needed bool) []float32 { return d.back(p, dy, x, needed) }
}

// back is the whole backward pass. It leaves dy as it is.
func (d linear) back(p *pass, dy, x []float32, needed bool) []float32 {
	d.addGradients(p, dy, x)
	if !needed {
		return nil
	}
	dx := like(x)
	d.backward(p, dx, dy)
	return dx
}

func (d linear) forward(p *pass, y, x []float32) {
	start := zero
	if d.bias != nil {
		start = perRow(d.bias.value)
	}
	d.eachSlab(p, y, d.weight.value, func(first, rows int, slab, weight view) {
		p.multiply(d.extents(p, x, rows, d.in), slab, weight, p.rowsOf(x, d.in), start.From(first*start.Row))
	})
}

// addForward adds weight·x to y, and leaves the bias out.
func (d linear) addForward(p *pass, y, x []float32) {
	d.eachSlab(p, y, d.weight.value, func(_, rows int, slab, weight view) {
		p.Add(kernel.MatMulAdd, d.extents(p, x, rows, d.in), slab, weight, p.rowsOf(x, d.in))
	})
}

func (d linear) backward(p *pass, dx, dy []float32) {
	product := func(first, rows int, weight view) {
		p.multiply(d.extents(p, dx, rows, d.out), p.rowsOf(dx, d.in).From(first*p.lanes), weight, p.rowsOf(dy, d.out), zero)
	}
	if len(d.weight.value) <= cacheValues {
		product(0, d.in, matrix(d.weight.value, d.in).Transposed())
		return
	}
	// Going down the columns of a large matrix defeats the cache, so each slab of them is first copied into rows.
	height := slabHeight(d.out)
	turned := make([]float32, height*d.out)
	for first := 0; first < d.in; first += height {
		rows := min(height, d.in-first)
		p.Do(func() { kernel.Transpose(turned, d.weight.value[first:], d.out, d.in, d.out, rows) })
		product(first, rows, matrix(turned, d.out))
	}
}

func (d linear) addGradients(p *pass, dy, x []float32) {
	d.eachSlab(p, dy, d.weight.grad, func(_, rows int, slab, grad view) {
		s := d.extents(p, x, rows, 1)
		if d.in == 1 { // as one row, the column of gradients can be stored in whole vectors
			s.Rows, s.Cols = 1, rows
			p.Add(kernel.Correlate, s, grad, p.rowsOf(x, 1), slab)
			return
		}
		s.Cols = d.in
		p.Add(kernel.Correlate, s, grad, slab, p.rowsOf(x, d.in))
	})
	if d.bias != nil {
		p.addRowSums(d.bias.grad, dy)
	}
}

// eachSlab visits the rows of a large weight matrix a few at a time, with the matching rows of the output y.
// A product reads its slab many times, so the slab should stay in the cache.
func (d linear) eachSlab(p *pass, y, weights []float32, visit func(first, rows int, slab, weights view)) {
	height := slabHeight(d.in)
	for first := 0; first < d.out; first += height {
		visit(first, min(height, d.out-first), p.rowsOf(y, d.out).From(first*p.lanes), matrix(weights[first*d.in:], d.in))
	}
}

func slabHeight(width int) int {
	const leastRows, weights = 32, 1 << 14
	return max(weights/width/leastRows, 1) * leastRows
}

// extents is the size of a product for each position on the leading axes of the input x.
func (d linear) extents(p *pass, x []float32, rows, depth int) size {
	return size{Blocks: len(x) / d.in / p.lanes, Rows: rows, Depth: depth, Width: p.lanes}
}
