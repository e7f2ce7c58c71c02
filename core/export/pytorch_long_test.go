//go:build long && !js

package export

import (
	"encoding/json"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// driver runs each script in one interpreter, since importing PyTorch is slow.
const driver = `
import contextlib, io, json, runpy, sys
answers = {}
for name, rows in json.load(sys.stdin).items():
    script = runpy.run_path(name + ".py")
    before = script["predict"](rows).flatten().tolist()
    with contextlib.redirect_stdout(io.StringIO()) as printed:
        script["main"]()
    answers[name] = {"before": before, "after": script["predict"](rows).flatten().tolist(),
                     "names": script["INPUTS"] + [script["OUTPUT"]], "loss": float(printed.getvalue().split()[2])}
json.dump(answers, sys.stdout)
`

type answer struct {
	Before, After []float64
	Names         []string
	Loss          float64
}

func TestPyTorchAgreesAndTrainsOn(t *testing.T) {
	python := os.Getenv("PYTHON")
	if python == "" {
		t.Fatal("set PYTHON to an interpreter that has PyTorch, as ./build.sh test long does")
	}
	folder, rows, want := t.TempDir(), map[string][]float64{}, map[string]answer{}
	for name, parts := range architectures {
		r := train(t, fileOf(parts))
		if err := os.WriteFile(filepath.Join(folder, name+".py"), []byte(PyTorch(r)), 0o600); err != nil {
			t.Fatal(err)
		}
		file, _ := Trained(r)
		further := train(t, strings.Replace(file, `"steps":0`, `"steps":5`, 1))
		rows[name] = r.Data.Decode(r.Data.Train).X
		want[name] = answer{r.Predict(rows[name]), further.Predict(rows[name]), nil, further.Measure(r.Data.Train).Loss}
	}
	input, _ := json.Marshal(rows)
	command := exec.CommandContext(t.Context(), python, "-W", "error", "-c", driver, "5")
	command.Dir, command.Stdin, command.Stderr = folder, strings.NewReader(string(input)), os.Stderr
	output, err := command.Output()
	var got map[string]answer
	if err != nil || json.Unmarshal(output, &got) != nil {
		t.Fatalf("Python failed: %v\n%s", err, output)
	}
	for name := range architectures {
		before, after := largestGap(got[name].Before, want[name].Before), largestGap(got[name].After, want[name].After)
		t.Logf("%s: predictions differ by %.1e, and by %.1e after training on", name, before, after)
		if !(before <= 1e-4 && after <= 1e-4 && math.Abs(got[name].Loss/want[name].Loss-1) <= 1e-4) {
			t.Errorf("%s: PyTorch differs; its loss is %v and ours %v", name, got[name].Loss, want[name].Loss)
		}
	}
	if !slices.Equal(got["norms"].Names, hostileNames) {
		t.Errorf("Python read the names as %q", got["norms"].Names)
	}
}

func largestGap(got, want []float64) (gap float64) {
	if len(got) != len(want) {
		return math.Inf(1)
	}
	for i := range got {
		gap = max(gap, math.Abs(got[i]-want[i]))
	}
	return gap
}
