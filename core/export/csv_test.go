package export

import (
	"encoding/csv"
	"math"
	"slices"
	"strings"
	"testing"
)

func readBack(t *testing.T, file string) [][]string {
	t.Helper()
	body, marked := strings.CutPrefix(file, "\ufeff")
	records, err := csv.NewReader(strings.NewReader(body)).ReadAll()
	if err != nil || !marked {
		t.Fatalf("byte-order mark %v, error %v", marked, err)
	}
	return records
}

func TestCSVKeepsFormulasAsText(t *testing.T) {
	header := []string{"=1+1", "+A1", "-2+3", "@SUM(A1)", "\t=A1", "a,\"b\"\nc", "身高"}
	row := []string{"-1.5", "+2", "1e-05", "", "-Inf", "a=b", "0"}
	got := readBack(t, CSV(header, [][]string{row}))
	if want := []string{"'=1+1", "'+A1", "'-2+3", "'@SUM(A1)", "'\t=A1", "a,\"b\"\nc", "身高"}; !slices.Equal(got[0], want) {
		t.Errorf("header = %q, want %q", got[0], want)
	}
	if want := []string{"-1.5", "+2", "1e-05", "", "'-Inf", "a=b", "0"}; !slices.Equal(got[1], want) {
		t.Errorf("row = %q, want %q", got[1], want)
	}
}

func TestCellIsShortAndExactEnough(t *testing.T) {
	for value, want := range map[float64]string{0.1: "0.1", float64(float32(0.1)): "0.1", 1958.238356164: "1958.23836", -3: "-3", math.NaN(): ""} {
		if got := Cell(value); got != want {
			t.Errorf("Cell(%v) = %q, want %q", value, got, want)
		}
	}
}
