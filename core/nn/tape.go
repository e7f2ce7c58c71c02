package nn

import "approxlab/core/kernel"

type (
	view = kernel.View
	size = kernel.Size
)

var (
	flat      = kernel.Flat
	zero, one = kernel.Constant(0), kernel.Constant(1)
)

// tape is a program being recorded, with shorthands for whole buffers.
type tape struct{ kernel.Program }

// each applies an elementwise kernel to buffers of one length.
func (t *tape) each(k *kernel.Kernel, buffers ...[]float32) {
	operands := make([]view, len(buffers))
	for i, buffer := range buffers {
		operands[i] = flat(buffer)
	}
	t.Add(k, size{Width: len(buffers[0])}, operands...)
}

// apply is each with a new buffer as the destination.
func (t *tape) apply(k *kernel.Kernel, sources ...[]float32) []float32 {
	result := like(sources[0])
	t.each(k, append([][]float32{result}, sources...)...)
	return result
}

func (t *tape) clone(x []float32) []float32 { return t.apply(kernel.Copy, x) }

func (t *tape) clear(x []float32) { t.Add(kernel.Fill, size{Width: len(x)}, flat(x), zero) }

func (t *tape) scale(y, x []float32, factor float32) {
	t.Add(kernel.Affine, size{Width: len(x)}, flat(y), flat(x), kernel.Constant(factor), zero)
}

// multiply is kernel.MatMul. An outer product has no sums to keep in registers, and is quicker row by row.
func (t *tape) multiply(s size, c, a, b, start view) {
	if s.Depth == 1 {
		b.Row = 0
		t.Add(kernel.Affine, s, c, b, a, start)
		return
	}
	t.Add(kernel.MatMul, s, c, a, b, start)
}

// sumRows returns factor times the sum of the rows of each block of x, which has the shape [blocks, rows, width].
func (t *tape) sumRows(x []float32, rows, width int, factor float32) []float32 {
	sum := make([]float32, len(x)/rows)
	t.Add(kernel.MatMul, size{Blocks: len(sum) / width, Depth: rows, Width: width},
		grid(sum, 1, width), kernel.Constant(factor), grid(x, rows, width), zero)
	return sum
}

// softmaxParts sets e = exp(x - top) for x of shape [rows, width], and returns each column's top and sum of e.
func (t *tape) softmaxParts(e, x []float32, width int) (top, total []float32) {
	rows := len(x) / width
	top, all := t.clone(x[:width]), size{Rows: rows, Width: width}
	t.Add(kernel.Max, all, flat(top), flat(top), grid(x, rows, width))
	t.Add(kernel.ExpBelow, all, grid(e, rows, width), grid(x, rows, width), flat(top))
	return top, t.sumRows(e, rows, width, 1)
}

func like(x []float32) []float32 { return make([]float32, len(x)) }

// grid views data as blocks of rows.
func grid(data []float32, rows, width int) view {
	return view{Data: data, Block: rows * width, Row: width}
}

// matrix views data as one matrix with contiguous rows.
func matrix(data []float32, cols int) view { return view{Data: data, Row: cols, Col: 1} }

// perRow views data as one number for each row.
func perRow(data []float32) view { return view{Data: data, Row: 1} }
