package data

import (
	"maps"
	"strings"

	"approxlab/core/fault"
)

// ReadFile fetches a file that an experiment names. The command line sets it; a page has only attachments.
var ReadFile = func(path string) ([]byte, error) {
	name, _, _ := strings.Cut(path, "#") // what follows only tells attachments of one name apart
	return nil, fault.New("table.no_file", "name", name)
}

var attachments = map[string][]byte{}

// Attach lets experiments name content as a file, which keeps a large table out of their JSON.
// A name must always stand for the same content.
func Attach(name string, content []byte) {
	attachments[name] = content
	recent.forget()
}

// Attachments returns the attached files by name.
func Attachments() map[string][]byte { return maps.Clone(attachments) }

// Open returns the attachment of this name, or else the file.
func Open(name string) ([]byte, error) {
	if content, ok := attachments[name]; ok {
		return content, nil
	}
	return ReadFile(name)
}
