package analysis

// Chebyshev is a polynomial on [Low, High], as a sum of Chebyshev polynomials T₀, T₁, …
// Unlike powers of x, these stay far from dependent at high degree.
type Chebyshev struct {
	Low, High    float64
	Coefficients []float64
}

// FitChebyshev returns the least-squares polynomial of every degree from 0 to degree, at the cost of the last alone.
func FitChebyshev(x, y []float64, low, high float64, degree int) []Chebyshev {
	basis := Chebyshev{Low: low, High: high}
	r := factor(tabulate(len(x), degree+1, func(row int, values []float64) {
		basis.terms(x[row], len(values), func(k int, value float64) { values[k] = value })
	}), y)
	fits := make([]Chebyshev, degree+1)
	for d := range fits {
		fits[d] = Chebyshev{Low: low, High: high, Coefficients: r.solve(d + 1)}
	}
	return fits
}

// At returns the polynomial's value.
func (c Chebyshev) At(x float64) (sum float64) {
	c.terms(x, len(c.Coefficients), func(k int, value float64) { sum += c.Coefficients[k] * value })
	return sum
}

// terms visits the first count Chebyshev polynomials at x, by Tₖ₊₁ = 2u·Tₖ − Tₖ₋₁.
func (c Chebyshev) terms(x float64, count int, visit func(k int, value float64)) {
	u := (2*x - c.Low - c.High) / (c.High - c.Low)
	current, next := 1.0, u
	for k := range count {
		visit(k, current)
		current, next = next, 2*u*next-current
	}
}
