package analysis

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/dsp/fourier"
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
)

func normal(rng *rand.Rand, n int) []float64 {
	values := make([]float64, n)
	for i := range values {
		values[i] = rng.NormFloat64()
	}
	return values
}

func TestSpread(t *testing.T) {
	nan, inf := math.NaN(), math.Inf(1)
	for _, tc := range []struct {
		name         string
		values, want []float64
	}{
		{"odd", []float64{3, 1, 7}, []float64{3, 1, 7}},
		{"even", []float64{4, 1, 2, 9}, []float64{3, 1, 9}},
		{"unfinished runs are left out", []float64{nan, 5, nan}, []float64{5, 5, 5}},
		{"a diverged run counts", []float64{1, inf, 2}, []float64{2, 1, inf}},
		{"nothing yet", nil, []float64{nan, nan, nan}},
	} {
		before := slices.Clone(tc.values)
		median, low, high := Spread(tc.values)
		if got := []float64{median, low, high}; !floats.Same(got, tc.want) || !floats.Same(before, tc.values) {
			t.Errorf("%s: got %v and left %v, want %v", tc.name, got, tc.values, tc.want)
		}
	}
}

func TestLeastSquaresMatchesGonum(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	for range 20 {
		count := 1 + rng.IntN(8)
		rows := count + rng.IntN(40)
		columns, matrix, y := make([][]float64, count), mat.NewDense(rows, count, nil), normal(rng, rows)
		for j := range columns {
			columns[j] = normal(rng, rows)
			matrix.SetCol(j, columns[j])
		}
		var want mat.VecDense
		if err := want.SolveVec(matrix, mat.NewVecDense(rows, y)); err != nil {
			t.Fatal(err)
		}
		if got := LeastSquares(columns, y); !floats.EqualApprox(got, want.RawVector().Data, 1e-9) {
			t.Errorf("%d×%d: got %v, want %v", rows, count, got, want.RawVector().Data)
		}
	}
}

func TestFitLinearIgnoresDependentInputs(t *testing.T) {
	var x, y []float64
	for _, a := range []float64{1, 2, 4, 7, 8} {
		x, y = append(x, a, 5, 2*a+1, a*a), append(y, 3+2*a-a*a)
	}
	fit := FitLinear(x, y)
	if got := append(fit.Slopes, fit.Intercept, fit.At(x[4:8])); !floats.EqualApprox(got, []float64{2, 0, 0, -1, 3, y[1]}, 1e-9) {
		t.Errorf("slopes, intercept and second output = %v", got)
	}
}

// By the Jacobi-Anger expansion, sin(zu) = 2·J₁(z)·T₁(u) − 2·J₃(z)·T₃(u) + …
func TestChebyshevCoefficientsAreBesselValues(t *testing.T) {
	x, y := floats.Span(make([]float64, 1000), 2, 6), make([]float64, 1000)
	for i := range x {
		y[i] = math.Sin(50 * (x[i] - 4) / 2)
	}
	fits := FitChebyshev(x, y, 2, 6, 90)
	for k, got := range fits[90].Coefficients {
		if want := 2 * math.Jn(k, 50) * math.Sin(float64(k)*math.Pi/2); !(math.Abs(got-want) < 1e-9) {
			t.Errorf("coefficient %d = %g, want %g", k, got, want)
		}
	}
	if got, want := fits[90].At(4.5), math.Sin(12.5); !(math.Abs(got-want) < 1e-9) {
		t.Errorf("At = %g, want %g", got, want)
	}
	if alone := FitChebyshev(x, y, 2, 6, 30)[30]; !floats.Same(fits[30].Coefficients, alone.Coefficients) {
		t.Error("a lower degree differs from its own fit")
	}
}

func TestSpectrumMatchesGonum(t *testing.T) {
	samples := normal(rand.New(rand.NewPCG(3, 4)), 100)
	reference := fourier.NewFFT(len(samples)).Coefficients(nil, samples)
	for k, got := range Spectrum(samples, 49) {
		want := math.Hypot(real(reference[k]), imag(reference[k])) / 100 * float64(min(k+1, 2))
		if !(math.Abs(got-want) < 1e-12) {
			t.Errorf("frequency %d = %g, want %g", k, got, want)
		}
	}
}
