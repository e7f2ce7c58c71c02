package nn

import (
	"slices"

	"approxlab/core/fault"
	"approxlab/core/kernel"
)

func init() {
	layerTypes["flatten"] = layerType{build: buildFlatten}
	layerTypes["residual"] = layerType{"layers init", 0, buildResidual}
}

func buildFlatten(_ *builder, _ *Layer, in []int) (layer, []int, error) {
	return identity, []int{count(in...)}, nil
}

func buildResidual(b *builder, l *Layer, in []int) (layer, []int, error) {
	inner, err := b.sequence(l.Layers, in)
	if err != nil {
		return nil, nil, err
	}
	if !slices.Equal(inner.output, in) {
		return nil, nil, fault.New("nn.residual_shape", "input", shapeText(in), "output", shapeText(inner.output))
	}
	l.Layers = make([]Layer, len(inner.infos))
	for i, info := range inner.infos {
		l.Layers[i] = info.Layer
	}
	return func(p *pass, x []float32) ([]float32, backward) {
		p.spare = nil // x is read again below
		change, back := inner.record(p, x, nil)
		y := p.reuse(change)
		p.each(kernel.Add, y, x, change)
		return p.release(y), func(dy []float32, needed bool) []float32 {
			if !needed {
				return back(dy, false)
			}
			p.each(kernel.Add, dy, dy, back(p.clone(dy), true))
			return dy
		}
	}, in, nil
}
