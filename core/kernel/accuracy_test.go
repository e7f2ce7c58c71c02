package kernel

import (
	"math"
	"testing"
)

// sweepStride is the gap between the float32 bit patterns that are tried. The long tests shrink it.
var sweepStride = 16411

// accuracy bounds a kernel's error against float64 by absolute + relative·|want| + growing·|x|.
type accuracy struct {
	kernel                      *Kernel
	want                        func(x float64) float64
	absolute, relative, growing float64
}

func logistic(x float64) float64 { return 1 / (1 + math.Exp(-x)) }

// fading is f, which has the limit 0 at both ends but cannot be evaluated there.
func fading(f func(x float64) float64) func(float64) float64 {
	return func(x float64) float64 {
		if math.Abs(x) > 100 {
			return 0
		}
		return f(x)
	}
}

// slope is a central difference, good to about 1e-10.
func slope(f func(x float64) float64) func(float64) float64 {
	const h = 1e-5
	return func(x float64) float64 {
		x = max(min(x, 1000), -1000) // the functions are straight from there on
		return (f(x+h) - f(x-h)) / (2 * h)
	}
}

func exactGELU(x float64) float64 {
	x = max(x, -100)
	return x / 2 * (1 + math.Tanh(math.Sqrt(2/math.Pi)*(x+0.044715*x*x*x)))
}

func exactGompertz(x float64) float64 { return math.Exp(-math.Exp(-x)) }

var exactMorlet = fading(func(x float64) float64 { return math.Cos(1.75*x) * math.Exp(-x*x/2) })

func exactSpline(x float64) float64 {
	switch x = math.Abs(x); {
	case x >= 2:
		return 0
	case x >= 1:
		return (2 - x) * (2 - x) * (2 - x) / 6
	}
	return 2.0/3 - x*x + x*x*x/2
}

func exactStep(x float64) float64 {
	if x == 0 {
		return 1
	}
	return (1 + math.Copysign(min(math.Abs(x)+1, 1), x)) / 2
}

// The bounds are those that docs/performance.md states.
var accuracies = []accuracy{
	{kernel: Tanh, want: math.Tanh, absolute: 1e-44, relative: 5e-7},
	{kernel: Sigmoid, want: logistic, absolute: 3e-19, relative: 4e-7},
	{kernel: Sin, want: math.Sin, absolute: 4e-7, growing: 3e-16},
	{kernel: Cos, want: math.Cos, absolute: 4e-7, growing: 3e-16},
	{kernel: GELU, want: exactGELU, absolute: 1e-7, relative: 4e-7},
	{kernel: Gompertz, want: exactGompertz, absolute: 3e-7},
	{kernel: Morlet, want: exactMorlet, absolute: 5e-7},
	{kernel: Spline, want: exactSpline, absolute: 4e-7},
	{kernel: ReLU, want: func(x float64) float64 { return max(x, 0) }},
	{kernel: Step, want: exactStep},
	{kernel: GELUBack, want: slope(exactGELU), absolute: 3e-6},
	{kernel: GompertzBack, want: slope(exactGompertz), absolute: 3e-7},
	{kernel: MorletBack, want: slope(exactMorlet), absolute: 1e-6},
	{kernel: SplineBack, want: slope(exactSpline), absolute: 4e-7},
}

func TestActivationErrorOverAllOfFloat32(t *testing.T) {
	const batch = 1 << 12
	for _, a := range accuracies {
		t.Run(a.kernel.Name, func(t *testing.T) {
			x, y, ones := make([]float32, batch), make([]float32, batch), make([]float32, batch)
			operands := []View{Flat(y), Flat(x)}
			if a.kernel.Vectors == 3 {
				operands = []View{Flat(y), Flat(ones), Flat(x)}
			}
			var p Program
			p.Add(Fill, Size{Width: batch}, Flat(ones), Constant(1))
			p.Add(a.kernel, Size{Width: batch}, operands...)
			copy(x, specials)
			for first := 0; first < 1<<32; first += (batch - len(specials)) * sweepStride {
				for i := range x[len(specials):] {
					x[len(specials)+i] = math.Float32frombits(uint32(first + i*sweepStride))
				}
				p.Run()
				for i := range x {
					a.check(t, float64(x[i]), float64(y[i]))
				}
			}
		})
	}
}

func (a accuracy) check(t *testing.T, x, got float64) {
	want := a.want(x)
	if got == want || math.IsNaN(got) && math.IsNaN(want) {
		return
	}
	bound := a.absolute + a.relative*math.Abs(want)
	if a.growing > 0 {
		bound = min(bound+a.growing*math.Abs(x), 1+a.absolute+math.Abs(want)) // a sine stays within ±1
	}
	if !(math.Abs(got-want) <= bound) || math.IsInf(want, 0) {
		t.Fatalf("f(%g) = %g, want %g ± %g", x, got, want, bound)
	}
}
