// Package experiment reads experiment files and trains them. docs/experiment-file.md describes the file.
package experiment

import (
	"cmp"
	"encoding/json"
	"math"

	"approxlab/core/data"
	"approxlab/core/fault"
	"approxlab/core/nn"
	"approxlab/core/strict"
)

// Version is the newest version of the file.
const Version = 1

// Limits on one experiment. Those on its data and its network belong to their packages.
const (
	MaxFileBytes = 64 << 20
	MaxSteps     = 10_000_000
)

// Experiment is the experiment file: everything that decides the bits of a run.
type Experiment struct {
	Version       int                  `json:"version"`
	Seed          uint64               `json:"seed"`
	Data          data.Spec            `json:"data"`
	Layers        []nn.Layer           `json:"layers"`
	Init          *nn.Init             `json:"init,omitempty"` // for each layer that has none of its own
	Loss          string               `json:"loss"`
	Optimizer     nn.Optimizer         `json:"optimizer"`
	Steps         int                  `json:"steps"`
	Batch         int                  `json:"batch,omitempty"` // 0 is the full batch
	EarlyStopping *EarlyStopping       `json:"early_stopping,omitempty"`
	Sweep         *Sweep               `json:"sweep,omitempty"`
	Params        map[string]nn.Tensor `json:"params,omitempty"`
}

// Parse reads and checks a file. The data and the layers are checked in full by NewRun,
// so that a construction can supply the layers in between.
func Parse(file []byte) (*Experiment, error) {
	if len(file) > MaxFileBytes {
		return nil, fault.New("experiment.too_large", "limit", MaxFileBytes>>20)
	}
	const unsaid = math.MinInt
	e := &Experiment{Version: Version, Seed: 1, Loss: "mse_mean", Optimizer: nn.Optimizer{Type: "adam", LR: 0.001}, Steps: unsaid}
	err := strict.Decode(file, e)
	if err != nil { // a newer file may have fields that are unknown here, and its version says more than they do
		_ = json.Unmarshal(file, &struct{ Version *int }{&e.Version})
	}
	switch {
	case e.Version != Version:
		return nil, fault.In("version", fault.New("experiment.version", "version", Version))
	case err != nil:
		return nil, err
	case e.Data.Source == nil:
		return nil, fault.In("data", fault.New("json.missing"))
	case e.Steps == unsaid && e.Layers != nil:
		return nil, fault.In("steps", fault.New("json.missing"))
	case e.Steps == unsaid:
		e.Steps = 0
	}
	if err := cmp.Or(
		data.Within("steps", e.Steps, 0, MaxSteps),
		data.Within("batch", e.Batch, 0, data.MaxRows),
		data.OneOf("loss", e.Loss, nn.Losses...),
		fault.In("optimizer", e.Optimizer.Validate()),
		fault.In("early_stopping", e.EarlyStopping.check()),
		fault.In("sweep", e.Sweep.check()),
	); err != nil {
		return nil, err
	}
	return e, nil
}

// Dataset builds the experiment's data. The set may be shared, so it must not be changed.
func (e *Experiment) Dataset() (*data.Set, error) {
	set, err := e.Data.Build(e.context())
	return set, fault.In("data", err)
}

func (e *Experiment) context() data.Context {
	return data.Context{Seed: e.Seed, Loss: e.Loss}
}
