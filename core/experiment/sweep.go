package experiment

import (
	"cmp"
	"encoding/json"
	"strconv"
	"strings"

	"approxlab/core/data"
	"approxlab/core/fault"
	"approxlab/core/strict"
)

// Limits on a sweep.
const (
	MaxSweepRuns  = 1000
	MaxSweepBytes = 256 << 20 // its runs times the size of its file
)

// Sweep repeats an experiment for each value of a field, with several seeds.
type Sweep struct {
	Field  Paths             `json:"field,omitempty"`  // such as "layers[0].out"; several fields take each value together
	Values []json.RawMessage `json:"values,omitempty"` // with no field and no values, only the seed varies
	Seeds  int               `json:"seeds,omitempty"`  // how many, counting up from the experiment's; default 1
}

// Paths is one path into an experiment file, or a list of them.
type Paths []string

// UnmarshalJSON reads either form.
func (p *Paths) UnmarshalJSON(written []byte) error {
	if written[0] == '[' {
		return strict.Decode(written, (*[]string)(p))
	}
	*p = make(Paths, 1)
	return strict.Decode(written, &(*p)[0])
}

func (s *Sweep) points() int { return max(1, len(s.Values)) }
func (s *Sweep) seeds() int  { return cmp.Or(s.Seeds, 1) }

func (s *Sweep) check() error {
	switch {
	case s == nil:
		return nil
	case len(s.Field) > 0 && len(s.Values) == 0:
		return fault.In("values", fault.New("json.missing"))
	case len(s.Field) == 0 && len(s.Values) > 0:
		return fault.In("field", fault.New("json.missing"))
	case s.seeds() < 1 || s.seeds() > MaxSweepRuns:
		return data.Within("seeds", s.Seeds, 1, MaxSweepRuns)
	case s.points()*s.seeds() > MaxSweepRuns:
		return fault.New("experiment.sweep_size", "limit", MaxSweepRuns)
	}
	return nil
}

// SetField returns an experiment file with one field set, such as "optimizer.lr" or "layers[0].out".
func SetField(file json.RawMessage, path string, value json.RawMessage) (json.RawMessage, error) {
	steps := strings.FieldsFunc(path, func(r rune) bool { return r == '.' || r == '[' || r == ']' })
	if len(steps) > 0 && len(steps) <= strict.MaxDepth && steps[0] != "sweep" {
		if changed, ok := replace(file, steps, value); ok {
			return changed, nil
		}
	}
	return nil, fault.New("experiment.sweep_field", "field", path)
}

// replace makes missing objects on its way, since their fields have defaults, but no missing element of a list.
func replace(within json.RawMessage, steps []string, value json.RawMessage) (json.RawMessage, bool) {
	if len(steps) == 0 {
		return value, true
	}
	var container any
	var ok bool
	if index, err := strconv.Atoi(steps[0]); err == nil {
		var list []json.RawMessage
		if json.Unmarshal(within, &list) != nil || index < 0 || index >= len(list) {
			return nil, false
		}
		list[index], ok = replace(list[index], steps[1:], value)
		container = list
	} else {
		object := map[string]json.RawMessage{}
		if within != nil && string(within) != "null" && strict.Decode(within, &object) != nil {
			return nil, false
		}
		object[steps[0]], ok = replace(object[steps[0]], steps[1:], value)
		container = object
	}
	changed, err := json.Marshal(container)
	return changed, ok && err == nil
}
