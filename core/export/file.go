package export

import (
	"bytes"
	"encoding/json"

	"approxlab/core/data"
	"approxlab/core/data/table"
	"approxlab/core/experiment"
)

// Settings writes an experiment as a file that needs no other: a table that it names is put inside it.
func Settings(e experiment.Experiment) (string, error) {
	if source, ok := e.Data.Source.(*data.Table); ok && source.File != "" {
		if err := inlineTable(&e.Data, source); err != nil {
			return "", err
		}
	}
	var file bytes.Buffer
	encoder := json.NewEncoder(&file)
	encoder.SetEscapeHTML(false)
	if e.Params == nil { // weights, at one to a line, would bury the rest
		encoder.SetIndent("", " ")
	}
	err := encoder.Encode(e)
	return file.String(), err
}

// Trained is Settings with the run's present weights and no steps to take, so that opening it gives the same figures.
func Trained(r *experiment.Run) (string, error) {
	e := *r.Experiment
	e.Params, e.Steps, e.Sweep = r.Net.Params(), 0, nil
	return Settings(e)
}

func inlineTable(spec *data.Spec, source *data.Table) error {
	content, _, err := source.Content()
	if err != nil {
		return err
	}
	text, err := table.Decode(content)
	if err != nil {
		return err
	}
	var fields map[string]any
	written, _ := spec.MarshalJSON() // the text that was read
	if err := json.Unmarshal(written, &fields); err != nil {
		return err
	}
	delete(fields, "file")
	fields["text"] = text
	if written, err = json.Marshal(fields); err != nil {
		return err
	}
	return spec.UnmarshalJSON(written)
}
