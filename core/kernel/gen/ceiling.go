package gen

import "approxlab/core/kernel"

// ceilingChains is how many chains of multiplications, and as many of additions, run side by side:
// all that sixteen registers hold.
const ceilingChains = 7

// CeilingOperations counts the floating-point operations in one round of the Ceiling module.
const CeilingOperations = ceilingUnrolling * 2 * ceilingChains * kernel.Lanes

const ceilingUnrolling = 8

// Ceiling returns a module for the benchmark. Its export spin(rounds) multiplies and adds in registers alone,
// at a rate that no matrix product can pass.
func Ceiling() []byte {
	f := newFunction(1)
	zero := f.load(number(0), 1) // from memory, so that the compiler cannot work the answer out
	one, all := zero.plus(1), f.load(number(vectorSize), 2*ceilingChains)
	f.repeat(f.argument(0), func() {
		for i := range ceilingUnrolling * ceilingChains {
			product, sum := all.part(2*i), all.part(2*i+1)
			product.set(product.mul(one))
			sum.set(sum.add(one))
		}
	})
	all.store(number(vectorSize), 2*ceilingChains)
	return assemble([]*function{f.exported("spin")})
}
