package nn

import "approxlab/core/kernel"

// pass is a network recorded for a number of lanes, with its buffers.
type pass struct {
	*tape

	lanes    int
	batch    bool       // batch norm uses the batch's statistics
	learn    bool       // and updates its running ones
	rows     int        // real samples in the lanes; the rest repeat the last of them
	rowCount [1]float32 // the same, for kernels
	mask     []float32  // 1 in the real lanes, else 0
	x, y     []float32
	spare    *float32 // the start of the latest output that its own layer will not read again
	attended []attentionWeights

	beforeRun func(first int) // loads whatever else the program reads
}

func newPass(inputs, lanes int) *pass {
	p := &pass{tape: new(tape), lanes: lanes}
	p.mask, p.x = p.buffer(), p.buffer(inputs)
	return p
}

// buffer returns zeros for a tensor of this shape in each lane.
func (p *pass) buffer(shape ...int) []float32 { return make([]float32, count(shape...)*p.lanes) }

// release lets the next layer overwrite y.
func (p *pass) release(y []float32) []float32 {
	p.spare = &y[0]
	return y
}

// reuse returns x if it was released, else a new buffer like it.
func (p *pass) reuse(x []float32) []float32 {
	released := p.spare == &x[0]
	p.spare = nil
	if released {
		return x
	}
	return like(x)
}

// addRowSums adds the sum over blocks and lanes of each row of x to one number of sums.
func (p *pass) addRowSums(sums, x []float32) {
	p.Add(kernel.Correlate, size{Blocks: len(x) / len(sums) / p.lanes, Cols: len(sums), Width: p.lanes},
		flat(sums), flat(p.mask), p.rowsOf(x, len(sums)))
}

// fill says how many lanes hold real samples.
func (p *pass) fill(rows int) {
	if rows != p.rows {
		p.rows, p.rowCount[0] = rows, float32(rows)
		constant(1)(p.mask[:rows], nil)
		clear(p.mask[rows:])
	}
}

// load moves samples from first on into the lanes of dst. Spare lanes repeat the last one, so they stay finite.
func (p *pass) load(dst, samples []float32, first int) {
	width := len(dst) / p.lanes
	kernel.Transpose(dst, samples[first*width:], p.lanes, width, p.rows, width)
	if p.rows < p.lanes {
		kernel.Transpose(dst[p.rows:], samples[(first+p.rows-1)*width:], p.lanes, 0, p.lanes-p.rows, width)
	}
}

// store moves the real lanes of src to samples, from first on.
func (p *pass) store(samples, src []float32, first int) {
	width := len(src) / p.lanes
	kernel.Transpose(samples[first*width:], src, width, p.lanes, width, p.rows)
}

// widened returns a pass on the same tape whose lanes are this many times as wide: one for each pixel of each sample.
// All of them count as real, which is right for gradients, as those of the padding are 0.
func (p *pass) widened(times int) *pass {
	wide := &pass{tape: p.tape, lanes: times * p.lanes, mask: p.buffer(times)}
	wide.fill(wide.lanes)
	return wide
}

// rowsOf views a tensor whose last axis has this size.
func (p *pass) rowsOf(x []float32, rows int) view { return grid(x, rows, p.lanes) }

// covering is the size that takes an elementwise kernel over all of rowsOf(x, rows).
func (p *pass) covering(x []float32, rows int) size {
	return size{Blocks: len(x) / rows / p.lanes, Rows: rows, Width: p.lanes}
}

// evaluate runs the pass over rows of x, and returns what each of the buffers held for them.
func (p *pass) evaluate(x []float32, rows int, buffers ...[]float32) [][]float32 {
	results := make([][]float32, len(buffers))
	for i, buffer := range buffers {
		results[i] = make([]float32, rows*len(buffer)/p.lanes)
	}
	for first := 0; first < rows; first += p.lanes {
		p.fill(min(p.lanes, rows-first))
		p.load(p.x, x, first)
		if p.beforeRun != nil {
			p.beforeRun(first)
		}
		p.Run()
		for i, buffer := range buffers {
			p.store(results[i], buffer, first)
		}
	}
	return results
}
