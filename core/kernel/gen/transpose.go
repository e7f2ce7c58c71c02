package gen

import "approxlab/core/kernel"

// transpose (dst, src, dstStride, srcStride, rows, cols) moves squares of four by four numbers, and the edges singly.
func transpose() *function {
	f := newFunction(6)
	dst, src, dstStride, srcStride := f.argument(0), f.argument(1), f.argument(2), f.argument(3)
	sizes := []int{kernel.Lanes, 1}
	f.strips(f.argument(4), 1, sizes, func(row integer, rows int) {
		f.strips(f.argument(5), 1, sizes, func(col integer, cols int) {
			from := f.pointers(src.plus(row.times(srcStride)).plus(col.times(number(wordSize))), srcStride, rows)
			to := f.pointers(dst.plus(col.times(dstStride)).plus(row.times(number(wordSize))), dstStride, cols)
			if rows == kernel.Lanes && cols == kernel.Lanes {
				transposeSquare(f, to, from)
				return
			}
			for i := range rows {
				for j := range cols {
					f.emit(to[j], from[i].word(j), []byte{opStoreWord}, memoryArgument(i*wordSize))
				}
			}
		})
	})
	return f
}

func transposeSquare(f *function, to, from []integer) {
	zip := func(a, b vector) (low, high vector) { return a.shuffle(b, 0, 4, 1, 5), a.shuffle(b, 2, 6, 3, 7) }
	evenLow, evenHigh := zip(f.load(from[0], 1), f.load(from[2], 1))
	oddLow, oddHigh := zip(f.load(from[1], 1), f.load(from[3], 1))
	first, second := zip(evenLow, oddLow)
	third, fourth := zip(evenHigh, oddHigh)
	for i, column := range []vector{first, second, third, fourth} {
		column.store(to[i], 1)
	}
}
