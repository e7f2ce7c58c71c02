package kernel

// Faint is the size below which a gradient that fades back through time becomes 0. It is far below Tiny, so that
// the fading can be plotted, and far enough above the denormals for one more step.
const Faint = 0x1p-90

func fade(x float32) float32 { return flushBelow(x, Faint) }

// Kernels of the recurrent layers. An LSTM's gates are i, f, g and o, and c is its memory.
var (
	// Fade (y, x): y = x, or 0 below Faint.
	Fade = unary("fade", fade)
	// Remember (c, i, f, g, before): c = f·before + i·g.
	Remember = elementwise("remember", 5, 0, func(v *row, i int) {
		v[0][i] = mul(v[2][i], v[4][i]) + mul(v[1][i], v[3][i])
	})
	// LSTMBack (i, f, g, o, dc, dh, before, tanh c) replaces each gate with the gradient of its input,
	// and carries dc one step back.
	LSTMBack = elementwise("lstm_back", 8, 0, func(v *row, at int) {
		i, f, g, o, dh, squashed := v[0][at], v[1][at], v[2][at], v[3][at], v[5][at], v[7][at]
		dc := v[4][at] + tanhBack(mul(dh, o), squashed)
		v[0][at], v[1][at] = sigmoidBack(mul(dc, g), i), sigmoidBack(mul(dc, v[6][at]), f)
		v[2][at], v[3][at] = tanhBack(mul(dc, i), g), sigmoidBack(mul(dh, squashed), o)
		v[4][at] = fade(mul(dc, f))
	})
)
