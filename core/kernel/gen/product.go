package gen

import "approxlab/core/kernel"

// A product keeps a tile of eight sums in registers. With the operands that feed them, that fills the sixteen
// registers of x86-64, and it hides the latency of the additions.
var products = map[*kernel.Kernel]func(call){
	kernel.MatMul:     matMul,
	kernel.MatMulAdd:  matMul,
	kernel.Correlate:  correlate,
	kernel.LaneMatMul: laneMatMul,
}

// tile holds sums[row][col].
type tile [][]vector

func newTile(rows, cols int, start func(row, col int) vector) tile {
	sums := make(tile, rows)
	for i := range sums {
		for j := range cols {
			sums[i] = append(sums[i], start(i, j).apply(nil))
		}
	}
	return sums
}

// accumulate adds a(i)·b(j) to each sum. The shorter side waits in registers while the longer one streams past.
func (sums tile) accumulate(a, b func(index int) vector) {
	rows, cols := len(sums), len(sums[0])
	at := func(short, long int) vector { return sums[short][long] }
	if rows > cols {
		rows, cols, a, b = cols, rows, b, a
		at = func(short, long int) vector { return sums[long][short] }
	}
	held := make([]vector, rows)
	for i := range held {
		held[i] = a(i)
	}
	for j := range cols {
		passing := b(j)
		for i := range held {
			at(i, j).set(at(i, j).add(held[i].mul(passing)))
		}
	}
}

// pointers returns count variables that start a stride apart.
func (f *function) pointers(first, stride integer, count int) []integer {
	all := []integer{f.variable(first)}
	for i := 1; i < count; i++ {
		all = append(all, f.variable(all[i-1].plus(stride)))
	}
	return all
}

func (f *function) advanceAll(pointers []integer, by integer) {
	for _, pointer := range pointers {
		f.advance(pointer, by)
	}
}

// matMul goes down one strip of columns at a time, so that this part of b stays in the first-level cache.
func matMul(c call) {
	heights := map[int][]int{4: {2, 1}, 2: {4, 1}, 1: {4, 1}}
	c.each(c.blocks, func(block integer) {
		c.strips(c.width, vectorSize, []int{4, 2, 1}, func(offset integer, cols int) {
			c.strips(c.rows, 1, heights[cols], func(row integer, rows int) { matMulTile(c, block, row, offset, rows, cols) })
		})
	})
}

func matMulTile(c call, block, row, offset integer, rows, cols int) {
	result, a, b := c.operands[0], c.operands[1], c.operands[2]
	results := c.pointers(result.at(block, row).plus(offset), result.row, rows)
	starts := make([]vector, rows)
	for i := range starts {
		if c.kernel == kernel.MatMul {
			starts[i] = c.splat(c.operands[3].at(block, row.plus(number(i))))
		} else {
			starts[i] = c.load(results[i], cols)
		}
	}
	sums := newTile(rows, cols, func(i, j int) vector { return starts[i].part(j) })
	as, bs := c.pointers(a.at(block, row), a.row, rows), c.variable(b.at(block, number(0)).plus(offset))
	c.repeat(c.depth, func() {
		sums.accumulate(func(i int) vector { return c.splat(as[i]) }, func(j int) vector { return c.loadAt(bs, j) })
		c.advanceAll(as, a.col)
		c.advance(bs, b.row)
	})
	for i := range rows {
		for j := range cols {
			sums[i][j].storeAt(results[i], j)
		}
	}
}

func correlate(c call) {
	heights := map[int][]int{4: {2, 1}, 1: {4, 1}}
	c.strips(c.cols, 1, []int{4, 1}, func(col integer, cols int) {
		c.strips(c.rows, 1, heights[cols], func(row integer, rows int) { correlateTile(c, row, col, rows, cols) })
	})
}

func correlateTile(c call, row, col integer, rows, cols int) {
	result, a, b := c.operands[0], c.operands[1], c.operands[2]
	sums := newTile(rows, cols, func(int, int) vector { return c.constant(0) })
	c.each(c.blocks, func(block integer) {
		as, bs := c.pointers(a.at(block, row), a.row, rows), c.pointers(b.at(block, col), b.row, cols)
		c.strips(c.width, vectorSize, []int{4, 1}, func(offset integer, count int) {
			for v := range count {
				sums.accumulate(func(i int) vector { return c.loadAt(as[i].plus(offset), v) },
					func(j int) vector { return c.loadAt(bs[j].plus(offset), v) })
			}
		})
	})
	results := c.pointers(result.at(number(0), row).plus(col.times(number(wordSize))), result.row, rows)
	if cols == kernel.Lanes {
		for i, s := range sums {
			c.load(results[i], 1).add(sumLanes(s[0], s[1], s[2], s[3])).store(results[i], 1)
		}
		return
	}
	totals := sumLanes(sums[0][0], sums[1%rows][0], sums[2%rows][0], sums[3%rows][0])
	for i, address := range results {
		c.splat(address).add(totals).storeLane(address, i)
	}
}

// sumLanes returns the sum of each vector's lanes, in one lane each.
func sumLanes(a, b, c, d vector) vector {
	pairs := func(x, y vector) vector { return x.shuffle(y, 0, 2, 4, 6).add(x.shuffle(y, 1, 3, 5, 7)) }
	return pairs(pairs(a, b), pairs(c, d))
}

// laneMatMul takes its tile's columns from the lanes, so that both operands are read with constant offsets.
func laneMatMul(c call) {
	c.each(c.blocks, func(block integer) {
		c.strips(c.width, vectorSize, []int{4, 1}, func(offset integer, count int) {
			c.each(c.cols, func(col integer) {
				c.strips(c.rows, 1, []int{2, 1}, func(row integer, rows int) { laneMatMulTile(c, block, row, col, offset, rows, count) })
			})
		})
	})
}

func laneMatMulTile(c call, block, row, col, offset integer, rows, count int) {
	result, a, b := c.operands[0], c.operands[1], c.operands[2]
	sums := newTile(count, rows, func(int, int) vector { return c.constant(0) })
	as := c.pointers(a.at(block, row).plus(offset), a.row, rows)
	bs := c.variable(b.at(block, number(0)).plus(col.times(b.col)).plus(offset))
	c.repeat(c.depth, func() {
		for v := range count {
			sums[v:v+1].accumulate(func(int) vector { return c.loadAt(bs, v) }, func(i int) vector { return c.loadAt(as[i], v) })
		}
		c.advanceAll(as, a.col)
		c.advance(bs, b.row)
	})
	for i, address := range c.pointers(result.at(block, row).plus(col.times(result.col)).plus(offset), result.row, rows) {
		for v := range count {
			sums[v][i].storeAt(address, v)
		}
	}
}
