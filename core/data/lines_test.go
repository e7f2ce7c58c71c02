package data_test

import (
	"slices"
	"testing"

	"gonum.org/v1/gonum/stat"

	"approxlab/core/data"
)

type linePlace struct {
	vertical      bool
	along, across int
}

// linePlaces reads the lines back from images without noise.
func linePlaces(t *testing.T, rows data.Split) map[linePlace]bool {
	t.Helper()
	places := map[linePlace]bool{}
	for i := range rows.Rows {
		image := rows.X[i*144 : (i+1)*144]
		first := slices.Index(image, 1)
		place, stride := linePlace{false, first % 12, first / 12}, 1
		if rows.Y[i] == 1 {
			place, stride = linePlace{true, first / 12, first % 12}, 12
		}
		want := make([]float32, 144)
		for k := range 6 {
			want[first+k*stride] = 1
		}
		if !slices.Equal(image, want) || place.along > 6 || place.vertical != (i%2 == 1) {
			t.Fatalf("image %d, labelled %v, is no such line", i, rows.Y[i])
		}
		places[place] = true
	}
	return places
}

func TestLinesLieWhereTheyShould(t *testing.T) {
	type region func(linePlace) bool
	anywhere := func(p linePlace) bool { return p.along < 6 }
	for options, want := range map[string][2]region{
		`"permute": false`: {anywhere, anywhere},
		`"train_range": [0, 0.5], "test_range": [0.5, 1]`: {
			func(p linePlace) bool { return p.along < 3 },
			func(p linePlace) bool { return p.along >= 3 && p.along < 6 },
		},
		`"halves": true`: {
			func(p linePlace) bool {
				return p.vertical && p.across < 6 && p.along < 6 || !p.vertical && p.along == 0
			},
			func(p linePlace) bool {
				return p.vertical && p.across >= 6 && p.along < 6 || !p.vertical && p.along == 6
			},
		},
	} {
		set := mustBuild(t, data.BinaryLoss, `"type": "lines", "noise": 0, "n": 2000, `+options)
		train, test := linePlaces(t, set.Train), linePlaces(t, set.Test)
		for i := range 2 * 7 * 12 {
			p := linePlace{i%2 == 1, i / 2 % 7, i / 14}
			if train[p] != want[0](p) || test[p] != want[1](p) || set.Lines.Trains(p.vertical, p.along, p.across) != train[p] {
				t.Errorf("%s: at %+v, train %v and test %v", options, p, train[p], test[p])
			}
		}
	}
}

func TestPermutedLinesAreTheSameImages(t *testing.T) {
	plain := mustBuild(t, "mse_mean", `"type": "lines", "n": 100`)
	permuted := mustBuild(t, "mse_mean", `"type": "lines", "n": 100, "permute": true`)
	order, seen := permuted.Lines.Order, map[int]bool{}
	for i, value := range permuted.Test.X {
		if seen[order[i%144]] = true; value != plain.Test.X[i-i%144+order[i%144]] {
			t.Fatalf("test value %d is not the pixel that Order names", i)
		}
	}
	if len(seen) != 144 || slices.IsSorted(order) || !slices.Equal(plain.Train.Y[:2], []float32{-1, 1}) {
		t.Errorf("order %v, labels %v", order, plain.Train.Y[:2])
	}
	const lit = 6.0 / 144
	within(t, "variance of a pixel", stat.Variance(data.Scaling{}.Decode(plain.Test.X), nil), 0.15*0.15+lit*(1-lit), 0.0005)
}

func BenchmarkBuild(b *testing.B) {
	for name, source := range map[string]data.Source{
		"lines":   &data.Lines{N: 600, TestN: 2000, Noise: 0.15, TrainRange: []float64{0, 1}, TestRange: []float64{0, 1}},
		"formula": &data.Formula{Formula: "0.2 + 0.4x^2 + 0.3x sin(15x) + 0.05 cos(50x)", Domain: data.Domain{{0, 1}}, N: 200},
	} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				if _, err := source.Build(data.Context{}); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
