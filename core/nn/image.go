package nn

import (
	"cmp"

	"approxlab/core/kernel"
)

func init() {
	layerTypes["conv2d"] = layerType{"in out kernel padding init", 3, buildConvolution}
	layerTypes["maxpool2d"] = layerType{"kernel", 3, buildMaxPool}
	layerTypes["global_max_pool"] = layerType{"", 3, buildGlobalMaxPool}
	layerTypes["global_avg_pool"] = layerType{"", 3, buildGlobalAveragePool}
}

// convolution unfolds its input so that each output pixel has its own window, then acts as a dense layer on those.
type convolution struct {
	linear
	channels, height, width int // of the input
	side, padding           int
	outHeight, outWidth     int
}

func buildConvolution(b *builder, l *Layer, in []int) (layer, []int, error) {
	if err := cmp.Or(infer("in", &l.In, in[0]), checkSize("out", l.Out), checkRange("padding", l.Padding, 0, MaxSize),
		checkRange("kernel", l.Kernel, 1, min(in[1], in[2])+2*l.Padding)); err != nil {
		return nil, nil, err
	}
	growth, area := 2*l.Padding-l.Kernel+1, count(l.Kernel, l.Kernel)
	c := convolution{
		linear: b.linear("", count(l.In, area), l.Out), channels: in[0], height: in[1], width: in[2],
		side: l.Kernel, padding: l.Padding, outHeight: in[1] + growth, outWidth: in[2] + growth,
	}
	c.weight.shape = []int{l.Out, l.In, l.Kernel, l.Kernel}
	c.weight.draw = b.init.weights(c.in, count(l.Out, area), fanBound(c.in))
	b.hold(c.in, c.outHeight, c.outWidth)
	b.holdCalls(2 * area)
	return c.record, []int{l.Out, c.outHeight, c.outWidth}, nil
}

func (c convolution) record(p *pass, x []float32) ([]float32, backward) {
	windows := p.buffer(c.in, c.outHeight, c.outWidth) // what falls in the padding is never written, so it stays 0
	c.eachOffset(p, windows, x, func(s size, window, image view) { p.Add(kernel.Copy, s, window, image) })
	pixels := p.widened(c.outHeight * c.outWidth)
	y, back := c.linear.record(pixels, windows)
	return p.release(y), func(dy []float32, needed bool) []float32 {
		dWindows := back(dy, needed)
		if !needed {
			return nil
		}
		dx := like(x)
		p.clear(dx)
		c.eachOffset(p, dWindows, dx, func(s size, window, image view) { p.Add(kernel.Add, s, image, image, window) })
		return dx
	}
}

// eachOffset pairs, for each place in the kernel, the pixels that it meets with their copies among the windows.
func (c convolution) eachOffset(p *pass, windows, image []float32, visit func(s size, window, image view)) {
	area, plane := c.side*c.side, c.outHeight*c.outWidth*p.lanes
	from := grid(image, c.height, c.width*p.lanes)
	to := view{Data: windows, Block: area * plane, Row: c.outWidth * p.lanes}
	for offset := range area {
		down, right := offset/c.side-c.padding, offset%c.side-c.padding
		top, left := max(0, -down), max(0, -right)
		rows, cols := min(c.outHeight, c.height-down)-top, min(c.outWidth, c.width-right)-left
		if rows > 0 && cols > 0 {
			visit(size{Blocks: c.channels, Rows: rows, Width: cols * p.lanes},
				to.From(offset*plane+top*to.Row+left*p.lanes), from.From((top+down)*from.Row+(left+right)*p.lanes))
		}
	}
}

func buildMaxPool(b *builder, l *Layer, in []int) (layer, []int, error) {
	if err := checkRange("kernel", l.Kernel, 1, min(in[1], in[2])); err != nil {
		return nil, nil, err
	}
	side, out := l.Kernel, []int{in[0], in[1] / l.Kernel, in[2] / l.Kernel}
	b.holdCalls(2 * count(in[0], side, side))
	return func(p *pass, x []float32) ([]float32, backward) {
		y, plane := p.buffer(out...), size{Blocks: out[1], Rows: out[2], Width: p.lanes}
		pooled := func(y []float32, channel int) view {
			return p.rowsOf(y, out[2]).From(channel * out[1] * out[2] * p.lanes)
		}
		member := func(x []float32, channel, offset int) view { // the same member of every window
			first := (channel*in[1]+offset/side)*in[2] + offset%side
			return view{Data: x[first*p.lanes:], Block: side * in[2] * p.lanes, Row: side * p.lanes}
		}
		for channel := range in[0] {
			p.Add(kernel.Copy, plane, pooled(y, channel), member(x, channel, 0))
			for offset := 1; offset < side*side; offset++ {
				p.Add(kernel.Max, plane, pooled(y, channel), pooled(y, channel), member(x, channel, offset))
			}
		}
		return y, func(dy []float32, _ bool) []float32 {
			dx := like(x)
			p.clear(dx) // for the leftover row and column
			for channel := range in[0] {
				for offset := range side * side {
					p.Add(kernel.Route, plane,
						member(dx, channel, offset), pooled(dy, channel), member(x, channel, offset), pooled(y, channel))
				}
			}
			return dx
		}
	}, out, nil
}

func buildGlobalMaxPool(_ *builder, _ *Layer, in []int) (layer, []int, error) {
	return func(p *pass, x []float32) ([]float32, backward) {
		// With the channels innermost, no maximum has to wait for the one before it.
		pixels := in[1] * in[2]
		y, all := p.buffer(in[0]), size{Blocks: pixels, Rows: in[0], Width: p.lanes}
		image := func(x []float32) view { return view{Data: x, Block: p.lanes, Row: pixels * p.lanes} }
		pooled := func(y []float32) view { return view{Data: y, Row: p.lanes} }
		p.Add(kernel.Copy, p.covering(y, in[0]), pooled(y), image(x))
		p.Add(kernel.Max, all, pooled(y), pooled(y), image(x))
		return y, func(dy []float32, _ bool) []float32 {
			dx := like(x)
			p.Add(kernel.Route, all, image(dx), pooled(dy), image(x), pooled(y))
			return dx
		}
	}, []int{in[0]}, nil
}

func buildGlobalAveragePool(_ *builder, _ *Layer, in []int) (layer, []int, error) {
	return average(in[1]*in[2], 1), []int{in[0]}, nil
}

// average takes the mean over the middle axis of a tensor seen as [any, terms, inner].
func average(terms, inner int) layer {
	return func(p *pass, x []float32) ([]float32, backward) {
		width, share := inner*p.lanes, 1/float32(terms)
		return p.sumRows(x, terms, width, share), func(dy []float32, _ bool) []float32 {
			dx := like(x)
			p.Add(kernel.Affine, size{Blocks: len(dy) / width, Rows: terms, Width: width},
				grid(dx, terms, width), view{Data: dy, Block: width}, kernel.Constant(share), zero)
			return dx
		}
	}
}
