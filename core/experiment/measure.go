package experiment

import (
	"math"

	"approxlab/core/data"
	"approxlab/core/nn"
)

// Figures say how well a network does on some rows, in the user's units. What does not apply is NaN.
type Figures struct {
	Loss          float64
	RMSE          float64
	MaxError      float64
	MeanError     float64 // mean absolute error
	RelativeError float64 // ‖prediction − y‖ / ‖y‖
	Accuracy      float64

	finite bool
}

// Measure evaluates the network on some rows.
func (r *Run) Measure(rows data.Split) Figures {
	if rows.Rows == 0 {
		return r.Compare(nil, rows)
	}
	return r.Compare(r.Net.Predict(rows.X, rows.Rows), rows)
}

// Compare measures the network's raw output for some rows against their targets.
func (r *Run) Compare(output []float32, rows data.Split) Figures {
	none := math.NaN()
	f := Figures{none, none, none, none, none, none, true}
	if rows.Rows == 0 {
		return f
	}
	if r.Data.Classes == nil {
		f.measureErrors(output, rows.Y, r.Data.YScale)
		if f.Loss = f.RMSE * f.RMSE; r.Experiment.Loss == "mse_sum" {
			f.Loss *= float64(len(rows.Y))
		}
		f.finite = f.Loss <= r.userLoss(math.MaxFloat32)
		return f
	}
	f.Loss = nn.Loss(r.Experiment.Loss, output, rows.Y, rows.Rows)
	f.finite = f.Loss <= math.MaxFloat32
	for _, score := range output { // an infinite logit on the right side has a finite loss
		f.finite = f.finite && score-score == 0
	}
	f.Accuracy = accuracy(r.Data, output, rows)
	return f
}

func (f *Figures) measureErrors(output, targets []float32, scale data.Scaling) {
	var squares, sum, largest, size float64
	unit, origin := scale.Unit(0), scale.ToUser(0, 0)
	for i, target := range targets {
		miss, y := math.Abs(float64(output[i])-float64(target)), float64(target)*unit+origin
		squares, sum, size = squares+miss*miss, sum+miss, size+y*y
		if miss > largest {
			largest = miss
		}
	}
	if math.IsNaN(sum) {
		return
	}
	count := float64(len(targets))
	f.RMSE, f.MaxError, f.MeanError = unit*math.Sqrt(squares/count), unit*largest, unit*sum/count
	f.RelativeError = unit * math.Sqrt(squares/size)
}

func accuracy(set *data.Set, output []float32, rows data.Split) float64 {
	right := 0
	if set.Loss == data.BinaryLoss { // a row may hold several labels
		for i, label := range rows.Y {
			if (output[i] > 0) == (label >= 0.5) {
				right++
			}
		}
		return float64(right) / float64(len(rows.Y))
	}
	width := len(output) / rows.Rows
	for row := range rows.Rows {
		if set.Verdict(output[row*width:(row+1)*width]) == set.Label(rows, row) {
			right++
		}
	}
	return float64(right) / float64(rows.Rows)
}
