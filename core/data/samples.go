package data

import (
	"math"
	"math/rand/v2"
	"slices"

	"approxlab/core/fault"
)

// largestValue keeps squares and their sums finite in float64.
const largestValue = 1e100

// Samples are rows in the user's units: X row after row, and in Y one value or class index for each row.
type Samples struct{ X, Y []float64 }

// unzip reads a flat list of rows, each of them inputs and then y.
func unzip(rows []float64, inputs int) (samples Samples, err error) {
	if len(rows)%(inputs+1) != 0 {
		return samples, fault.New("data.row_width", "width", inputs+1)
	}
	for row := range slices.Chunk(rows, inputs+1) {
		samples.X, samples.Y = append(samples.X, row[:inputs]...), append(samples.Y, row[inputs])
	}
	return samples, nil
}

// readRows unzips rows for a set whose inputs and classes are known.
func (s *Set) readRows(rows []float64) (Samples, error) {
	samples, err := unzip(rows, s.Inputs())
	if err == nil && s.Classes != nil {
		_, err = countClasses(samples.Y, len(s.Classes))
	}
	return samples, err
}

// Split holds out a share of the rows, drawn at random. Both parts keep their order.
func (s Samples) Split(testFraction float64, random *rand.Rand) (train, test Samples) {
	if len(s.Y) == 0 {
		return s, Samples{}
	}
	width := len(s.X) / len(s.Y)
	kept, held := HoldOut(len(s.Y), testFraction, random)
	return Samples{pick(s.X, width, kept), pick(s.Y, 1, kept)}, Samples{pick(s.X, width, held), pick(s.Y, 1, held)}
}

// HoldOut divides row numbers in two, each part in order. A positive fraction holds at least one row, but never all.
// With no random source it holds the last rows.
func HoldOut(rows int, fraction float64, random *rand.Rand) (kept, held []int) {
	wanted := 0
	if fraction > 0 {
		wanted = min(max(1, int(math.Round(fraction*float64(rows)))), rows-1)
	}
	for row := range rows {
		left, missing := rows-row, wanted-len(held)
		if missing == left || missing > 0 && random != nil && random.IntN(left) < missing {
			held = append(held, row)
		} else {
			kept = append(kept, row)
		}
	}
	return kept, held
}

// Fill measures the scaling on the training rows alone, then sets Train and Test. Set Input and Classes first.
func (s *Set) Fill(c Context, scale Scale, train, test Samples) error {
	s.Loss = c.Loss
	if (len(train.Y)+len(test.Y))*len(s.Classes) > MaxValues {
		return fault.New("data.too_large", "limit", MaxValues)
	}
	limit := largestValue
	if scale == Unscaled {
		limit = math.MaxFloat32
	}
	for _, values := range [][]float64{train.X, train.Y, test.X, test.Y} {
		if slices.ContainsFunc(values, func(value float64) bool { return !(math.Abs(value) <= limit) }) {
			return fault.New("data.huge", "limit", float32(min(limit, math.MaxFloat32)))
		}
	}
	s.XScale = scale.Fit(train.X, s.Inputs())
	if s.Classes == nil {
		s.YScale = scale.Fit(train.Y, 1)
	}
	s.Train, s.Test = s.Encode(train), s.Encode(test)
	return nil
}

// Encode converts more rows as Fill converted the first.
func (s *Set) Encode(samples Samples) Split {
	split := Split{X: s.XScale.Encode(samples.X), Rows: len(samples.Y)}
	if s.Classes == nil {
		split.Y = s.YScale.Encode(samples.Y)
		return split
	}
	for _, class := range samples.Y {
		split.Y = s.AppendLabel(split.Y, int(class))
	}
	return split
}

// Decode returns a split in the user's units, with labels as class indices.
func (s *Set) Decode(split Split) Samples {
	samples := Samples{X: s.XScale.Decode(split.X)}
	if s.Classes == nil {
		samples.Y = s.YScale.Decode(split.Y)
		return samples
	}
	samples.Y = make([]float64, split.Rows)
	for row := range samples.Y {
		samples.Y[row] = float64(s.Label(split, row))
	}
	return samples
}
