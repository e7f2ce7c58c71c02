package experiment_test

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"approxlab/core/experiment"
)

// PyTorch's own float32 run is ten times closer than this to its float64 figures.
const parityTolerance = 2e-5

func TestExperimentFilesMatchPyTorch(t *testing.T) {
	paths, _ := filepath.Glob("../nn/testdata/parity/*.json")
	if len(paths) != 28 {
		t.Fatalf("found %d cases, want 28", len(paths))
	}
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			var reference struct {
				Layers, Loss, Optimizer, Params, X, Y json.RawMessage

				Losses []float64
				After  map[string]experiment.Output `json:"params_after_10_steps"`
				Output experiment.Output            `json:"eval_output_after_10_steps"`
			}
			written, err := os.ReadFile(path)
			if err == nil {
				err = json.Unmarshal(written, &reference)
			}
			if err != nil {
				t.Fatal(err)
			}
			got := resultOf(t, fmt.Sprintf(`{"version": 1, "data": {"type": "tensors", "x": %s, "y": %s},
				"layers": %s, "loss": %s, "optimizer": %s, "params": %s, "steps": 10}`,
				reference.X, reference.Y, reference.Layers, reference.Loss, reference.Optimizer, reference.Params))

			expectClose(t, "losses", got.Losses, reference.Losses, parityTolerance)
			expectClose(t, "output", got.Output.Data, reference.Output.Data, parityTolerance)
			if !slices.Equal(got.Output.Shape, reference.Output.Shape) || len(got.Params) != len(reference.After) || got.Rows != 7 {
				t.Errorf("output shape %v, %d tensors, %d rows", got.Output.Shape, len(got.Params), got.Rows)
			}
			for name, want := range reference.After {
				expectClose(t, name, got.Params[name].Data, want.Data, parityTolerance)
			}
		})
	}
}
