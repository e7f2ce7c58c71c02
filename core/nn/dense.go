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
	p.Add(kernel.MatMul, p.product(y, d.out, d.in), p.rowsOf(y, d.out), matrix(d.weight.value, d.in), p.rowsOf(x, d.in), start)
}

// addForward adds weight·x to y, and leaves the bias out.
func (d linear) addForward(p *pass, y, x []float32) {
	p.Add(kernel.MatMulAdd, p.product(y, d.out, d.in), p.rowsOf(y, d.out), matrix(d.weight.value, d.in), p.rowsOf(x, d.in))
}

func (d linear) backward(p *pass, dx, dy []float32) {
	p.Add(kernel.MatMul, p.product(dx, d.in, d.out),
		p.rowsOf(dx, d.in), matrix(d.weight.value, d.in).Transposed(), p.rowsOf(dy, d.out), zero)
}

func (d linear) addGradients(p *pass, dy, x []float32) {
	p.Add(kernel.Correlate, size{Blocks: len(x) / d.in / p.lanes, Rows: d.out, Cols: d.in, Width: p.lanes},
		matrix(d.weight.grad, d.in), p.rowsOf(dy, d.out), p.rowsOf(x, d.in))
	if d.bias != nil {
		p.addRowSums(d.bias.grad, dy)
	}
}

// product is the size of the matrix product that fills result.
func (p *pass) product(result []float32, rows, depth int) size {
	return size{Blocks: len(result) / rows / p.lanes, Rows: rows, Depth: depth, Width: p.lanes}
}

// rowsOf views a tensor whose last axis has this size.
func (p *pass) rowsOf(x []float32, rows int) view { return grid(x, rows, p.lanes) }
