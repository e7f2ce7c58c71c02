package data_test

import (
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"approxlab/core/data"
	"approxlab/core/fault"
)

func windowed(t *testing.T, values []float64, window int, testFraction float64) *data.Set {
	t.Helper()
	set, err := data.Windowed(data.Series{Values: values}, window, testFraction)
	if err != nil {
		t.Fatal(err)
	}
	return set
}

func TestEachWindowEndsJustBeforeItsTarget(t *testing.T) {
	set := windowed(t, []float64{0, 1, 2, 3, 4, 5, 6, 7}, 3, 0.25)
	for name, tc := range map[string]struct {
		split data.Split
		x, y  []float64
	}{
		"train": {set.Train, []float64{0, 1, 2, 1, 2, 3, 2, 3, 4}, []float64{3, 4, 5}},
		"test":  {set.Test, []float64{3, 4, 5, 4, 5, 6}, []float64{6, 7}},
	} {
		got := set.Decode(tc.split)
		near := func(a, b float64) bool { return math.Abs(a-b) < 1e-5 }
		if !slices.EqualFunc(got.X, tc.x, near) || !slices.EqualFunc(got.Y, tc.y, near) {
			t.Errorf("%s: %v -> %v, want %v -> %v", name, got.X, got.Y, tc.x, tc.y)
		}
	}
}

func TestTheFutureReachesNoForecaster(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 200 {
		values, window := make([]float64, 40+random.IntN(100)), 1+random.IntN(15)
		for i := range values {
			values[i] = random.NormFloat64()
		}
		fraction := 0.1 + 0.4*random.Float64()
		before := windowed(t, values, window, fraction)

		known := random.IntN(before.Test.Rows) // test values that keep their size
		changed := slices.Clone(values)
		for i := before.Series.Present + known; i < len(changed); i++ {
			changed[i] = 1000 + random.Float64()
		}
		after := windowed(t, changed, window, fraction)

		learned := func(s *data.Set) []any {
			return []any{s.Train, s.XScale, s.YScale, s.Domain, s.Test.X[:(known+1)*window]}
		}
		if !reflect.DeepEqual(learned(before), learned(after)) {
			t.Fatalf("window %d: changing the values from test row %d on changed what comes before", window, known)
		}
	}
}

func TestWindowedRefusesWhatItCannotPose(t *testing.T) {
	for code, tc := range map[string]struct {
		values []float64
		window int
	}{
		"series.short": {[]float64{1, 2, 3, 4}, 3},
		"json.range":   {[]float64{1, 2, 3, 4}, 0},
		"data.huge":    {[]float64{1, 2, 3, 1e300}, 1},
	} {
		if _, err := data.Windowed(data.Series{Values: tc.values}, tc.window, 0.25); err == nil || fault.From(err).Code != code {
			t.Errorf("got %v, want %s", err, code)
		}
	}
}

func buildSeries(t *testing.T, source data.Source) *data.Series {
	t.Helper()
	set, err := source.Build(data.Context{Seed: 1})
	if err != nil {
		t.Fatal(err)
	}
	return set.Series
}

func TestTheSeaHasTheVarianceOfItsParts(t *testing.T) {
	series := buildSeries(t, &data.Sea{Forecast: data.Forecast{Window: 1}, N: 8000, Swell: 0.5, Noise: 0.1})
	// Wind waves of significant height 1.2 m, a sine, and noise. A record this long averages to within a few percent.
	want := math.Sqrt(0.3*0.3 + 0.5*0.5/2 + 0.1*0.1)
	if got := data.Standardised.Fit(series.Values, 1).SD[0]; !(math.Abs(got/want-1) < 0.04) {
		t.Errorf("standard deviation %g, want %g", got, want)
	}
}

func TestBurstsAreMarkedWhereTheyStrike(t *testing.T) {
	sea := data.Sea{Forecast: data.Forecast{Window: 1}, N: 1200}
	calm := buildSeries(t, &sea)
	sea.Burst = 1
	rough := buildSeries(t, &sea)
	onsets := 0
	for i, marked := range rough.Bursts {
		added := math.Abs(rough.Values[i] - calm.Values[i])
		if marked && (i == 0 || !rough.Bursts[i-1]) && added > 0.8 {
			onsets++
		}
		if !marked && added > 0.15 {
			t.Errorf("sample %d is unmarked, yet a burst moves it by %g", i, added)
		}
	}
	if onsets != 10 {
		t.Errorf("%d bursts in ten minutes, want one a minute", onsets)
	}
}

func TestSunspotsMatchTheRecord(t *testing.T) {
	series := buildSeries(t, &data.Sunspots{Forecast: data.Forecast{Window: 1}})
	peak := slices.Index(series.Values, slices.Max(series.Values))
	if len(series.Values) != 309 || series.Time[peak] != 1957 || series.Values[peak] != 190.2 {
		t.Errorf("%d years with a peak of %g in %g, want 309 and 190.2 in 1957", len(series.Values), series.Values[peak], series.Time[peak])
	}
}

func TestOnlyTheFirstValueOfRecallTellsTheClass(t *testing.T) {
	const lag = 5
	set, err := (&data.Recall{Lag: lag, N: 2000, Noise: 1}).Build(data.Context{Seed: 1})
	if err != nil {
		t.Fatal(err)
	}
	for step := range lag + 1 {
		agreement, want := 0.0, 0.0
		for row := range set.Train.Rows {
			agreement += float64(set.Train.X[row*(lag+1)+step]*set.Train.Y[row]) / 2000
		}
		if step == 0 {
			want = 1
		}
		if math.Abs(agreement-want) > 0.09 { // four standard errors
			t.Errorf("value %d agrees with the label by %g, want %g", step, agreement, want)
		}
	}
}
