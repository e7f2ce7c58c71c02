package nn

import (
	"cmp"

	"approxlab/core/kernel"
)

func init() {
	for name, activation := range map[string]layer{
		"tanh":     fromOutput(kernel.Tanh, kernel.TanhBack),
		"sigmoid":  fromOutput(kernel.Sigmoid, kernel.SigmoidBack),
		"relu":     fromOutput(kernel.ReLU, kernel.ReLUBack),
		"gompertz": fromInput(kernel.Gompertz, kernel.GompertzBack),
		"sin":      sine,
		"step":     step,
		"square":   square,
		"identity": identity,
	} {
		layerTypes[name] = layerType{build: func(_ *builder, _ *Layer, in []int) (layer, []int, error) {
			return activation, in, nil
		}}
	}
	layerTypes["gelu"] = layerType{"approximate", 0, buildGELU}
	layerTypes["leaky_relu"] = layerType{"negative_slope", 0, buildLeakyReLU}
}

// fromOutput is an activation whose slope follows from its output, so that it can work in place.
func fromOutput(forward, back *kernel.Kernel) layer {
	return func(p *pass, x []float32) ([]float32, backward) {
		y := p.reuse(x)
		p.each(forward, y, x)
		return y, func(dy []float32, _ bool) []float32 {
			p.each(back, dy, dy, y)
			return dy
		}
	}
}

// fromInput is an activation whose slope follows from its input.
func fromInput(forward, back *kernel.Kernel) layer {
	return func(p *pass, x []float32) ([]float32, backward) {
		return p.apply(forward, x), func(dy []float32, _ bool) []float32 {
			p.each(back, dy, dy, x)
			return dy
		}
	}
}

func buildGELU(_ *builder, l *Layer, in []int) (layer, []int, error) {
	l.Approximate = cmp.Or(l.Approximate, "tanh")
	return fromInput(kernel.GELU, kernel.GELUBack), in, checkChoice("approximate", l.Approximate, []string{"tanh"})
}

func buildLeakyReLU(_ *builder, l *Layer, in []int) (layer, []int, error) {
	l.NegativeSlope = cmp.Or(l.NegativeSlope, new(0.01))
	slope := kernel.Constant(float32(*l.NegativeSlope))
	return func(p *pass, x []float32) ([]float32, backward) {
		y, all := like(x), size{Width: len(x)}
		p.Add(kernel.Leaky, all, flat(y), flat(x), flat(x), slope)
		return y, func(dy []float32, _ bool) []float32 {
			p.Add(kernel.Leaky, all, flat(dy), flat(dy), flat(x), slope)
			return dy
		}
	}, in, checkRange("negative_slope", *l.NegativeSlope, -maxFactor, maxFactor)
}

func sine(p *pass, x []float32) ([]float32, backward) {
	return p.apply(kernel.Sin, x), func(dy []float32, _ bool) []float32 {
		p.each(kernel.Mul, dy, dy, p.apply(kernel.Cos, x))
		return dy
	}
}

func step(p *pass, x []float32) ([]float32, backward) {
	y := p.reuse(x)
	p.each(kernel.Step, y, x)
	return y, func(dy []float32, _ bool) []float32 {
		p.clear(dy)
		return dy
	}
}

func square(p *pass, x []float32) ([]float32, backward) {
	return p.apply(kernel.Mul, x, x), func(dy []float32, _ bool) []float32 {
		p.each(kernel.Mul, dy, dy, x)
		p.each(kernel.Add, dy, dy, dy)
		return dy
	}
}

func identity(_ *pass, x []float32) ([]float32, backward) {
	return x, func(dy []float32, _ bool) []float32 { return dy }
}
