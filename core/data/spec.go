// Package data turns the "data" field of an experiment into rows to train and test on.
// Each type is one file that registers its options from init.
package data

import (
	"bytes"
	"encoding/json"
	"hash/fnv"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"

	"approxlab/core/fault"
	"approxlab/core/strict"
)

// Limits on one data set.
const (
	MaxRows   = 1_000_000
	MaxValues = 20_000_000 // rows times inputs
)

// Source is the options of one data type, as a pointer to a struct with JSON tags and no "type" field.
type Source interface {
	// Build checks the options and makes the rows. An error names its field from within "data".
	Build(Context) (*Set, error)
}

// Context is what a Source may know of its experiment.
type Context struct {
	Seed uint64
	Loss string
}

// Random returns the seed's stream for one purpose, so that more training rows do not change the test rows.
func (c Context) Random(purpose string) *rand.Rand {
	hash := fnv.New64a()
	_, _ = hash.Write([]byte(purpose)) // a hash never fails
	return rand.New(rand.NewPCG(c.Seed, hash.Sum64()))
}

// Classifies tells whether the loss is one for classes only.
func (c Context) Classifies() bool { return c.Loss == BinaryLoss || c.Loss == SoftmaxLoss }

var sources = map[string]func() Source{}

// register adds a data type. defaults returns its options as they are when the file gives none.
func register(name string, defaults func() Source) { sources[name] = defaults }

// Types lists the data types.
func Types() []string { return slices.Sorted(maps.Keys(sources)) }

// Spec is the "data" field of an experiment. It is read-only: to change one, decode another.
type Spec struct {
	Type    string
	Source  Source
	written string
}

// UnmarshalJSON reads the options of the type that the text names.
func (s *Spec) UnmarshalJSON(written []byte) error {
	fields, err := strict.Members(written)
	if err != nil {
		return err
	}
	if fields["type"] == nil {
		return fault.In("type", fault.New("json.missing"))
	}
	if err := strict.Decode(fields["type"], &s.Type); err != nil {
		return fault.In("type", err)
	}
	defaults, known := sources[s.Type]
	if !known {
		return choiceError("type", s.Type, Types()...)
	}
	delete(fields, "type")
	s.Source, s.written = defaults(), string(written)
	return strict.Decode(objectOf(fields), s.Source)
}

// objectOf joins fields without reading their values again, which json.Marshal would do for a whole table.
func objectOf(fields map[string]json.RawMessage) []byte {
	members := make([][]byte, 0, len(fields))
	for name, value := range fields {
		quoted, _ := json.Marshal(name) // any string can be written
		members = append(members, slices.Concat(quoted, []byte(":"), value))
	}
	return slices.Concat([]byte("{"), bytes.Join(members, []byte(",")), []byte("}"))
}

// MarshalJSON gives back the text that was read.
func (s Spec) MarshalJSON() ([]byte, error) {
	if s.Source == nil {
		return []byte("null"), nil
	}
	return []byte(s.written), nil
}

// Build makes the rows. The Set may be shared with other runs, so it must not be changed.
func (s Spec) Build(c Context) (*Set, error) {
	if s.Source == nil {
		return nil, fault.New("json.missing")
	}
	key := cacheKey{s.written, c.Seed, c.Loss}
	if set := recent.find(key); set != nil {
		return set, nil
	}
	set, err := s.Source.Build(c)
	if err != nil {
		return nil, err
	}
	if err := set.complete(c); err != nil {
		return nil, err
	}
	recent.keep(key, set)
	return set, nil
}

// Within returns an error for the named field unless low <= value <= high.
func Within[T int | float64](field string, value, low, high T) error {
	if value >= low && value <= high {
		return nil
	}
	return fault.In(field, fault.New("json.range", "min", low, "max", high))
}

// OneOf returns an error for the named field unless its value is one of the choices.
func OneOf(field, value string, choices ...string) error {
	if slices.Contains(choices, value) {
		return nil
	}
	return choiceError(field, value, choices...)
}

func choiceError(field, value string, choices ...string) error {
	return fault.In(field, fault.New("json.choice", "value", value, "choices", strings.Join(choices, ", ")))
}
