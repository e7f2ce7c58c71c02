package export

import (
	"math"
	"slices"
	"strconv"

	"approxlab/core/data"
	"approxlab/core/experiment"
	"approxlab/core/text"
)

// Predictions writes every training and test row, in the user's units, beside what the network makes of it.
func Predictions(r *experiment.Run, lang text.Lang) string {
	set := r.Data
	header := slices.Concat([]string{lang.Say("export.part")}, namesOr(set.InputNames, "x", set.Inputs()))
	if set.Classes != nil {
		header = append(header, set.OutputName, lang.Say("export.predicted", "name", set.OutputName), lang.Say("export.probability"))
	} else {
		outputs := namesOr([]string{set.OutputName}, set.OutputName, set.Outputs())
		header = append(header, outputs...)
		for _, name := range outputs {
			header = append(header, lang.Say("export.predicted", "name", name))
		}
	}
	return CSV(header, slices.Concat(predictedRows(r, set.Train, lang.Say("export.train")), predictedRows(r, set.Test, lang.Say("export.test"))))
}

func predictedRows(r *experiment.Run, split data.Split, part string) [][]string {
	if split.Rows == 0 {
		return nil
	}
	set, inputs, outputs := r.Data, r.Data.Inputs(), r.Data.Outputs()
	actual, predicted := set.Decode(split), set.Interpret(r.Net.Predict(split.X, split.Rows))
	rows := make([][]string, split.Rows)
	for i := range rows {
		row := append(make([]string, 0, inputs+2*outputs+2), part)
		row = appendCells(row, actual.X[i*inputs:(i+1)*inputs], set.XScale)
		answer := predicted[i*outputs : (i+1)*outputs]
		if set.Classes == nil {
			rows[i] = appendCells(appendCells(row, actual.Y[i*outputs:(i+1)*outputs], set.YScale), answer, set.YScale)
			continue
		}
		chances := Chances(answer)
		best := max(slices.Index(chances, slices.Max(chances)), 0)
		rows[i] = append(row, set.Classes[int(actual.Y[i])], set.Classes[best], strconv.FormatFloat(chances[best], 'g', 6, 64))
	}
	return rows
}

// Chances gives the probability of each class from a network's answer for one row, which for two classes may be one number.
func Chances(answer []float64) []float64 {
	if len(answer) == 1 {
		return []float64{1 - answer[0], answer[0]}
	}
	return answer
}

// appendCells rounds off the digits that scaling to float32 and back has made up, so that 170 does not return as 170.000002.
func appendCells(row []string, values []float64, scaling data.Scaling) []string {
	for column, value := range values {
		if scaling.SD != nil {
			value = roundTo(value, scaling.Unit(column)*1e-6)
		}
		row = append(row, Cell(value))
	}
	return row
}

// roundTo rounds to the next power of ten above precision.
func roundTo(value, precision float64) float64 {
	step := math.Pow10(int(math.Ceil(math.Log10(precision))))
	return math.Round(value/step)*step + 0 // adding 0 turns -0 into 0
}

// namesOr gives names if there is one for each column, and else numbers the prefix.
func namesOr(names []string, prefix string, count int) []string {
	if len(names) == count {
		return names
	}
	names = make([]string, count)
	for i := range names {
		names[i] = prefix + strconv.Itoa(i+1)
	}
	return names
}
