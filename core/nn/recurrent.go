package nn

import (
	"cmp"
	"math/rand/v2"
	"slices"

	"approxlab/core/kernel"
)

func init() {
	const options = "in hidden init"
	layerTypes["rnn"] = layerType{options, 2, buildRecurrent(1, func(*builder, *recurrent) cell { return tanhCell })}
	layerTypes["wavelet_elman"] = layerType{options, 2, buildRecurrent(1, waveletCell)}
	layerTypes["lstm"] = layerType{options, 2, buildRecurrent(4, lstmCell)}
}

// recurrent feeds input·x[t] + feedback·h[t-1] to a cell at each time, and puts out the last h.
type recurrent struct {
	input, feedback linear
	times, hidden   int
	cell            cell
}

// A cell starts a sequence, and returns what records each of its steps. A step sets h from z, which it may overwrite.
// It returns what records the way back, which replaces z with its gradient and may overwrite dh.
type cell func(p *pass) (step func(h, z []float32) (back func(dh []float32)))

func buildRecurrent(gates int, newCell func(*builder, *recurrent) cell) func(*builder, *Layer, []int) (layer, []int, error) {
	return func(b *builder, l *Layer, in []int) (layer, []int, error) {
		if err := cmp.Or(infer("in", &l.In, in[1]), checkSize("hidden", l.Hidden)); err != nil {
			return nil, nil, err
		}
		out, bound := gates*l.Hidden, fanBound(l.Hidden)
		declare := func(suffix string, in int) linear {
			return linear{
				b.param("weight_"+suffix, b.init.weights(in, out, bound), out, in),
				b.param("bias_"+suffix, b.init.biases(bound), out), in, out,
			}
		}
		r := &recurrent{input: declare("ih_l0", l.In), feedback: declare("hh_l0", l.Hidden), times: in[0], hidden: l.Hidden}
		r.cell = newCell(b, r)
		b.hold(r.times, out+gates/2*r.hidden+r.hidden)
		b.holdCalls(r.times * 5 * gates)
		return r.record, []int{l.Hidden}, nil
	}
}

func (r *recurrent) record(p *pass, x []float32) ([]float32, backward) {
	at := func(series []float32, t int) []float32 { return series[t*len(series)/r.times:][:len(series)/r.times] }
	z, h := p.buffer(r.times, r.input.out), p.buffer(r.times, r.hidden)

	// The two biases act as one, and get the same gradient.
	padded := kernel.Pad(r.input.out)
	bias := p.apply(kernel.Add, r.input.bias.value[:padded], r.feedback.bias.value[:padded])
	input, feedback := r.input, r.feedback
	input.bias, feedback.bias = &param{value: bias, grad: r.input.bias.grad}, nil

	step, backs := r.cell(p), make([]func([]float32), r.times)
	for t := range r.times {
		input.forward(p, at(z, t), at(x, t))
		if t > 0 {
			feedback.addForward(p, at(z, t), at(h, t-1))
		}
		backs[t] = step(at(h, t), at(z, t))
	}
	return at(h, r.times-1), func(dh []float32, needed bool) []float32 {
		for t, back := range slices.Backward(backs) {
			back(dh)
			if t > 0 {
				feedback.backward(p, dh, at(z, t))
				p.each(kernel.Fade, dh, dh)
			}
		}
		if r.times > 1 {
			feedback.addGradients(p, z[len(at(z, 0)):], h[:len(h)-len(dh)])
		}
		dx := input.back(p, z, x, needed)
		p.each(kernel.Copy, r.feedback.bias.grad[:padded], r.input.bias.grad[:padded])
		return dx
	}
}

func tanhCell(p *pass) func(h, z []float32) func([]float32) {
	return func(h, z []float32) func([]float32) {
		p.each(kernel.Tanh, h, z)
		return func(dh []float32) { p.each(kernel.TanhBack, z, dh, h) }
	}
}

// waveletCell is h = morlet(u), with u = (z - shift)/scale.
func waveletCell(b *builder, r *recurrent) cell {
	shift, scale := b.param("shift", constant(0), r.hidden), b.param("scale", constant(1), r.hidden)
	return func(p *pass) func(h, z []float32) func([]float32) {
		standardize := func(y, x []float32, shift view) {
			p.Add(kernel.Standardize, size{Rows: r.hidden, Width: p.lanes},
				p.rowsOf(y, r.hidden), p.rowsOf(x, r.hidden), shift, perRow(scale.value))
		}
		return func(h, z []float32) func([]float32) {
			standardize(z, z, perRow(shift.value))
			p.each(kernel.Morlet, h, z)
			return func(dh []float32) {
				p.each(kernel.MorletBack, dh, dh, z)
				standardize(dh, dh, zero)
				p.scale(dh, dh, -1)
				p.addRowSums(shift.grad, dh)
				p.each(kernel.Mul, z, z, dh)
				p.addRowSums(scale.grad, z)
				p.scale(z, dh, -1)
			}
		}
	}
}

func lstmCell(b *builder, r *recurrent) cell {
	if total := float32(b.init.ForgetBias); total != 0 {
		setForgetGates(r.input.bias, total)
		setForgetGates(r.feedback.bias, 0)
	}
	return func(p *pass) func(h, z []float32) func([]float32) {
		memory, dMemory := p.buffer(r.hidden), p.buffer(r.hidden)
		p.clear(dMemory)
		return func(h, z []float32) func([]float32) {
			n, before := len(h), memory
			in, forget, candidate, out := z[:n], z[n:2*n], z[2*n:3*n], z[3*n:]
			memory = like(h)
			squashed := like(h)
			p.each(kernel.Sigmoid, z[:2*n], z[:2*n])
			p.each(kernel.Tanh, candidate, candidate)
			p.each(kernel.Sigmoid, out, out)
			p.each(kernel.Remember, memory, in, forget, candidate, before)
			p.each(kernel.Tanh, squashed, memory)
			p.each(kernel.Mul, h, out, squashed)
			return func(dh []float32) { p.each(kernel.LSTMBack, in, forget, candidate, out, dMemory, dh, before, squashed) }
		}
	}
}

func setForgetGates(bias *param, value float32) {
	draw, hidden := bias.draw, bias.shape[0]/4
	bias.draw = func(values []float32, random *rand.Rand) {
		draw(values, random)
		constant(value)(values[hidden:2*hidden], random)
	}
}
