package nn

import (
	"approxlab/core/fault"
	"approxlab/core/kernel"
)

func init() {
	layerTypes["patches"] = layerType{"size", 3, buildPatches}
	layerTypes["positions"] = layerType{"", 2, buildPositions}
	layerTypes["token_mean"] = layerType{"", 2, buildTokenMean}
}

// buildPatches cuts [channels, height, width] into [patches, channels·size²], both axes in row-major order.
func buildPatches(b *builder, l *Layer, in []int) (layer, []int, error) {
	if err := checkSize("size", l.Size); err != nil {
		return nil, nil, err
	}
	side := l.Size
	if in[1]%side != 0 || in[2]%side != 0 {
		return nil, nil, fault.In("size", fault.New("nn.patch_size", "height", in[1], "width", in[2]))
	}
	across := in[2] / side
	patches, features := in[1]/side*across, in[0]*side*side
	b.holdCalls(2 * patches)
	eachPatch := func(p *pass, tokens, image []float32, visit func(s size, token, pixels view)) {
		for patch := range patches {
			corner := (patch/across*in[2] + patch%across) * side
			visit(size{Blocks: in[0], Rows: side, Width: side * p.lanes},
				grid(tokens, side, side*p.lanes).From(patch*features*p.lanes),
				grid(image, in[1], in[2]*p.lanes).From(corner*p.lanes))
		}
	}
	return func(p *pass, x []float32) ([]float32, backward) {
		y := like(x)
		eachPatch(p, y, x, func(s size, token, pixels view) { p.Add(kernel.Copy, s, token, pixels) })
		return y, func(dy []float32, _ bool) []float32 {
			dx := like(x)
			eachPatch(p, dy, dx, func(s size, token, pixels view) { p.Add(kernel.Copy, s, pixels, token) })
			return dx
		}
	}, []int{patches, features}, nil
}

// buildPositions adds a trained vector to each token.
func buildPositions(b *builder, _ *Layer, in []int) (layer, []int, error) {
	const startingDeviation = 0.02
	weight, rows := b.param("weight", normal(startingDeviation), in...), count(in...)
	return func(p *pass, x []float32) ([]float32, backward) {
		y := p.reuse(x)
		p.Add(kernel.Affine, size{Rows: rows, Width: p.lanes}, p.rowsOf(y, rows), p.rowsOf(x, rows), one, perRow(weight.value))
		return p.release(y), func(dy []float32, _ bool) []float32 {
			p.addRowSums(weight.grad, dy)
			return dy
		}
	}, in, nil
}

func buildTokenMean(_ *builder, _ *Layer, in []int) (layer, []int, error) {
	return average(in[0], in[1]), []int{in[1]}, nil
}
