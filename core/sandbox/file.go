package sandbox

import (
	"encoding/json"
	"maps"
	"strings"

	"approxlab/core/data/table"
	"approxlab/core/experiment"
	"approxlab/core/export"
	"approxlab/core/fault"
	"approxlab/core/link"
	"approxlab/core/strict"
)

// NoSeed is what Open returns for a table, which leaves the page's seed as it is.
const NoSeed = -1

// Open takes in a table or an experiment file, and returns the seed that it asks for. With an error, nothing changes.
func (e *Editor) Open(name string, file []byte) (seed int, err error) {
	text, err := table.Decode(file)
	if err != nil {
		return NoSeed, err
	}
	if !strings.HasPrefix(strings.TrimSpace(text), "{") {
		return NoSeed, e.LoadTable(name, text)
	}
	var d Draft
	if json.Unmarshal([]byte(text), &d) != nil {
		return NoSeed, strict.Decode([]byte(text), &d) // slower, but it finds the line
	}
	if d["scenes"] != nil {
		return NoSeed, fault.New("sandbox.lesson_file")
	}
	if inline := d.Text("data.text"); inline != "" && d.Get("data.file") == nil {
		placeTable(d, name, inline)
	}
	parsed, err := experiment.Parse([]byte(d.String()))
	if err != nil {
		return NoSeed, err
	}
	if parsed.Seed > link.MaxSeed {
		return NoSeed, fault.In("seed", fault.New("json.range", "min", 0, "max", link.MaxSeed))
	}
	if err := e.check(d); err != nil {
		return NoSeed, err
	}
	delete(d, "seed")
	e.Follow(d.String())
	return int(parsed.Seed), nil
}

// check refuses what could not run, except that a table named by the file may still be opened after it.
func (e *Editor) check(d Draft) error {
	o := e.outlineOf(d)
	if o.Err != nil && fault.From(o.Err).Code == "table.no_file" {
		return nil
	}
	if o.Err != nil {
		return o.Err
	}
	_, err := build(d, o.Input)
	return err
}

// File writes the experiment as a file that needs no other, and that trains to the same bits anywhere.
func (e *Editor) File(seed int) (string, error) {
	fields := maps.Clone(e.draft)
	fields["version"], fields["seed"] = experiment.Version, seed
	return export.File(fields)
}
