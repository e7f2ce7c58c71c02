// Package cli is the program's role on the command line: approxlab run FILE.json [--full].
package cli

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"approxlab/core/data"
	"approxlab/core/experiment"
	"approxlab/core/fault"
	"approxlab/core/text"
)

const usage = "usage: approxlab run FILE.json [--full]"

const help = usage + `

Trains the experiment in FILE.json and prints the result as JSON.
  --full  adds the loss before each update, the final weights and the output on the training inputs
`

const (
	badInput = 2 // the exit code
	// An error quotes the user's own words, which can be of any length.
	longestError = 400
)

// Main runs the command in os.Args and exits.
func Main() { os.Exit(Run(os.Args[1:], os.Stdout, os.Stderr)) }

// Run carries out one command, and returns its exit code.
func Run(args []string, stdout, stderr io.Writer) int {
	if slices.Contains(args, "--help") || slices.Contains(args, "-h") {
		return write(stdout, []byte(help))
	}
	words := slices.DeleteFunc(slices.Clone(args), func(arg string) bool { return arg == "--full" })
	if len(words) != 2 || words[0] != "run" || strings.HasPrefix(words[1], "--") {
		return refuse(stderr, usage)
	}
	result, err := runFile(words[1], len(words) < len(args))
	if err != nil {
		return refuse(stderr, text.English.Explain(err))
	}
	return write(stdout, append(result, '\n'))
}

func runFile(path string, full bool) ([]byte, error) {
	file, err := readFile(path)
	if err != nil {
		return nil, err
	}
	data.ReadFile = func(name string) ([]byte, error) {
		if !filepath.IsAbs(name) {
			name = filepath.Join(filepath.Dir(path), name)
		}
		return readFile(name)
	}
	return experiment.Execute(file, full)
}

// readFile reads no further than the limit on files, so that a huge or endless one is refused quickly.
func readFile(path string) (content []byte, err error) {
	file, err := os.Open(path)
	if err == nil {
		content, err = io.ReadAll(io.LimitReader(file, experiment.MaxFileBytes+1))
		err = errors.Join(err, file.Close())
	}
	if cause, failed := errors.AsType[*fs.PathError](err); failed {
		return nil, fault.New("cli.unreadable", "name", path, "reason", cause.Err)
	}
	if len(content) > experiment.MaxFileBytes {
		return nil, fault.New("experiment.too_large", "limit", experiment.MaxFileBytes>>20)
	}
	return content, err
}

func write(to io.Writer, output []byte) (code int) {
	if _, err := to.Write(output); err != nil {
		return 1
	}
	return 0
}

// refuse prints one short line.
func refuse(stderr io.Writer, message string) int {
	line := []rune(strings.Join(strings.FieldsFunc(message, unicode.IsControl), " "))
	if len(line) > longestError {
		line = slices.Concat(line[:longestError/2], []rune("…"), line[len(line)-longestError/2:])
	}
	write(stderr, fmt.Appendln(nil, string(line)))
	return badInput
}
