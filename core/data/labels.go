package data

import (
	"math"
	"slices"
)

// The losses for classes. Under any other, two classes are labelled -1 and 1, and more are one-hot.
const (
	BinaryLoss  = "bce_with_logits"       // labels 0 and 1
	SoftmaxLoss = "softmax_cross_entropy" // labels are class indices
)

// MaxClasses bounds the classes of one data set.
const MaxClasses = 1000

// AppendLabel appends a class as the loss takes it. Set Loss and Classes first.
func (s *Set) AppendLabel(y []float32, class int) []float32 {
	switch {
	case s.Loss == BinaryLoss || s.Loss == SoftmaxLoss:
		return append(y, float32(class))
	case len(s.Classes) <= 2:
		return append(y, float32(2*class-1))
	}
	y = append(y, make([]float32, len(s.Classes))...)
	y[len(y)-len(s.Classes)+class] = 1
	return y
}

// Label returns the true class of one row.
func (s *Set) Label(split Split, row int) int {
	width := len(split.Y) / split.Rows
	if s.Loss == BinaryLoss || s.Loss == SoftmaxLoss {
		return int(split.Y[row*width] + 0.5)
	}
	return s.Verdict(split.Y[row*width : (row+1)*width])
}

// Verdict returns the class that a network's raw output for one row chooses.
func (s *Set) Verdict(output []float32) int {
	if len(output) == 1 {
		if output[0] > 0 {
			return 1
		}
		return 0
	}
	best := 0
	for class, score := range output {
		if score > output[best] {
			best = class
		}
	}
	return best
}

// Interpret converts a network's raw outputs to the user's units. For classes these are probabilities:
// that of class 1 where a row has one output, else that of each class.
func (s *Set) Interpret(output []float32) []float64 {
	values := s.YScale.Decode(output)
	switch {
	case s.Classes == nil:
	case s.Loss == SoftmaxLoss:
		for row := range slices.Chunk(values, len(s.Classes)) {
			softmax(row)
		}
	case s.Loss == BinaryLoss:
		for i, logit := range values {
			values[i] = 1 / (1 + math.Exp(-logit))
		}
	default: // least squares estimates the mean label
		for i, mean := range values {
			if len(s.Classes) <= 2 {
				mean = (mean + 1) / 2
			}
			values[i] = min(max(mean, 0), 1)
		}
	}
	return values
}

func softmax(scores []float64) {
	largest, sum := slices.Max(scores), 0.0
	for i, score := range scores {
		scores[i] = math.Exp(score - largest)
		sum += scores[i]
	}
	for i := range scores {
		scores[i] /= sum
	}
}
