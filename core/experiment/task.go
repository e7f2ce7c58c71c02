package experiment

import (
	"bytes"
	"encoding/json"
	"strconv"

	"approxlab/core/analysis"
	"approxlab/core/fault"
	"approxlab/core/strict"
)

// Task is an experiment file as the runs that it asks for: one or, for a sweep, each value with each seed.
type Task struct {
	Files []json.RawMessage // one experiment for each run, with no sweep; seeds change fastest

	sweep *Sweep
}

// NewTask expands a file. Only a sweep is checked here: a single run, which may hold a large table, is left to its worker.
func NewTask(file []byte) (*Task, error) {
	single := &Task{Files: []json.RawMessage{file}}
	if !bytes.Contains(file, []byte(`"sweep"`)) && len(file) <= MaxFileBytes {
		return single, nil
	}
	e, err := Parse(file)
	if err != nil || e.Sweep == nil {
		return single, err
	}
	if e.Sweep.points()*e.Sweep.seeds()*len(file) > MaxSweepBytes {
		return nil, fault.In("sweep", fault.New("experiment.sweep_size", "limit", MaxSweepBytes/len(file)))
	}
	var fields map[string]json.RawMessage
	if err := strict.Decode(file, &fields); err != nil {
		return nil, err
	}
	delete(fields, "sweep")
	base, err := json.Marshal(fields)
	task := &Task{sweep: e.Sweep}
	for point := 0; point < e.Sweep.points() && err == nil; point++ {
		err = task.addPoint(base, point)
	}
	return task, err
}

func (t *Task) addPoint(file json.RawMessage, point int) (err error) {
	for _, path := range t.sweep.Field {
		if file, err = SetField(file, path, t.sweep.Values[point]); err != nil {
			return fault.In("sweep.field", err)
		}
	}
	e, err := Parse(file)
	if err != nil {
		return err
	}
	for i := range uint64(t.sweep.seeds()) {
		member, err := SetField(file, "seed", strconv.AppendUint(nil, e.Seed+i, 10))
		if err != nil {
			return err
		}
		t.Files = append(t.Files, member)
	}
	return nil
}

// SweepPoint is the result of a sweep at one value. Runs that diverged count in Diverged and not in the figures.
type SweepPoint struct {
	Value    json.RawMessage   `json:"value,omitempty"`
	Diverged int               `json:"diverged"`
	Train    map[string]Spread `json:"train"`
	Test     map[string]Spread `json:"test"`
	Runs     []json.RawMessage `json:"runs"`
}

// Spread sums up one figure over seeds.
type Spread struct {
	Median float64 `json:"median"`
	Min    float64 `json:"min"`
	Max    float64 `json:"max"`
}

// Report joins the results of the runs, as JSON in the order of Files, into that of the task.
func (t *Task) Report(results []json.RawMessage) (json.RawMessage, error) {
	if t.sweep == nil {
		return results[0], nil
	}
	points, seeds := make([]SweepPoint, t.sweep.points()), t.sweep.seeds()
	for i := range points {
		points[i].Runs = results[i*seeds : (i+1)*seeds]
		if len(t.sweep.Values) > 0 {
			points[i].Value = t.sweep.Values[i]
		}
		if err := points[i].summarise(); err != nil {
			return nil, err
		}
	}
	return json.Marshal(map[string]any{"points": points})
}

func (p *SweepPoint) summarise() error {
	var train, test []Scores
	for _, written := range p.Runs {
		var result Result
		if err := json.Unmarshal(written, &result); err != nil {
			return err
		}
		if result.Diverged {
			p.Diverged++
		} else {
			train, test = append(train, result.Train), append(test, result.Test)
		}
	}
	p.Train, p.Test = spreads(train), spreads(test)
	return nil
}

func spreads(runs []Scores) map[string]Spread {
	if len(runs) == 0 || runs[0] == nil {
		return nil
	}
	summary := map[string]Spread{}
	for name := range runs[0] {
		var values []float64
		for _, scores := range runs {
			values = append(values, scores[name])
		}
		median, low, high := analysis.Spread(values)
		summary[name] = Spread{median, low, high}
	}
	return summary
}

// Execute trains all the runs of a file in turn, and returns the result as JSON.
func Execute(file []byte, full bool) (json.RawMessage, error) {
	task, err := NewTask(file)
	if err != nil {
		return nil, err
	}
	results := make([]json.RawMessage, len(task.Files))
	for i, member := range task.Files {
		e, err := Parse(member)
		if err != nil {
			return nil, err
		}
		run, err := NewRun(e)
		if err != nil {
			return nil, err
		}
		if full {
			run.KeepLosses()
		}
		run.Advance(e.Steps)
		if results[i], err = run.Report(full); err != nil {
			return nil, err
		}
	}
	return task.Report(results)
}
