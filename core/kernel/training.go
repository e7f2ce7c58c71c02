package kernel

import "github.com/chewxy/math32"

// Tiny is the size below which gradients, moments and weights become 0. WebAssembly cannot flush denormals, which
// are slow on many processors; a product of two numbers above Tiny, times 1 - β₂, is still a normal number.
const Tiny = 0x1p-56

func flush(x float32) float32 { return flushBelow(x, Tiny) }

func flushBelow(x, least float32) float32 { return choose(math32.Abs(x) < least, 0, x) }

// Losses. A share is each sample's weight in the loss: 0 in the lanes that pad a batch.
var (
	// SquaredError (dz, sum, z, y, share) adds share·(z - y)² to sum, and sets dz to its derivative.
	SquaredError = elementwise("squared_error", 5, 0, func(v *row, i int) {
		miss := v[2][i] - v[3][i]
		shared := mul(miss, v[4][i])
		v[0][i], v[1][i] = flush(shared+shared), v[1][i]+mul(shared, miss)
	})
	// LogisticError (dz, sum, z, y, share) does the same for the binary cross-entropy of the logit z.
	LogisticError = elementwise("logistic_error", 5, 0, func(v *row, i int) {
		z, y, share := v[2][i], v[3][i], v[4][i]
		small := flush(exp(-math32.Abs(z)))
		loss := atLeast(z, 0) - mul(z, y) + log1p(small)
		v[0][i], v[1][i] = flush(mul(choose(z < 0, small, 1)/(small+1)-y, share)), v[1][i]+mul(loss, share)
	})
	// ClassError (dz, sum, z, y, share, top, total; class) does the same for one class of a softmax cross-entropy.
	// Here y is the right class, top the largest logit, total is Σ exp(z - top), and dz arrives as exp(z - top).
	ClassError = elementwise("class_error", 7, 1, func(v *row, i int) {
		right, share, total := v[3][i] == v[7][0], v[4][i], v[6][i]
		loss := choose(right, log(total)+(v[5][i]-v[2][i]), 0)
		v[0][i], v[1][i] = flush(mul(v[0][i]/total-choose(right, 1, 0), share)), v[1][i]+mul(loss, share)
	})
)

// Optimizers, with PyTorch's formulas. A weight smaller than least becomes 0.
var (
	// SGD (w, m, g; rate, decay, momentum, least).
	SGD = elementwise("sgd", 3, 4, func(v *row, i int) {
		w := v[0][i]
		m := flush(mul(v[1][i], v[5][0]) + (v[2][i] + mul(w, v[4][0])))
		v[0][i], v[1][i] = flushBelow(w-mul(m, v[3][0]), v[6][0]), m
	})
	// Adam (w, m, v, g; rate, decay, shrink, 1 - β₁, 1 - β₂, ε, least). Rate and ε include the bias corrections.
	// Decay is added to the gradient (L2), while shrink multiplies the weight (AdamW).
	Adam = elementwise("adam", 4, 7, func(v *row, i int) {
		w, mean, square := v[0][i], v[1][i], v[2][i]
		g := flush(v[3][i] + mul(w, v[5][0]))
		mean = flush(mean + mul(g-mean, v[7][0]))
		square = atLeast(square+mul(mul(g, g)-square, v[8][0]), Tiny*Tiny)
		v[0][i] = flushBelow(mul(w, v[6][0])-mul(mean, v[4][0])/(math32.Sqrt(square)+v[9][0]), v[10][0])
		v[1][i], v[2][i] = mean, square
	})
)
