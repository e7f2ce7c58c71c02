package markup

import (
	"strings"
	"unicode/utf8"

	"approxlab/core/fault"
)

const (
	// MaxLength is the longest source accepted, in bytes.
	MaxLength = 20000
	maxDepth  = 32
	digits    = "0123456789"
	letters   = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
)

// scanner reads a source from left to right. After the first problem it reads as if at the end,
// so the parsers on top of it unwind without checking at every step.
type scanner struct {
	rest  string
	depth int
	err   error
}

func newScanner(src string) scanner {
	if len(src) > MaxLength {
		return scanner{err: fault.New("markup.long", "limit", MaxLength)}
	}
	return scanner{rest: src}
}

func (s *scanner) stop(err error) {
	if s.err == nil {
		s.err = err
	}
	s.rest = ""
}

func (s *scanner) fail(code, mark string) {
	s.stop(fault.New(code, "mark", mark))
}

func (s *scanner) at(prefix string) bool {
	return strings.HasPrefix(s.rest, prefix)
}

// take consumes prefix if it is next.
func (s *scanner) take(prefix string) (found bool) {
	s.rest, found = strings.CutPrefix(s.rest, prefix)
	return found
}

// next consumes one character.
func (s *scanner) next() string {
	_, size := utf8.DecodeRuneInString(s.rest)
	return s.advance(size)
}

// span consumes as many characters of the set as follow.
func (s *scanner) span(set string) string {
	return s.advance(len(s.rest) - len(strings.TrimLeft(s.rest, set)))
}

func (s *scanner) advance(size int) string {
	passed := s.rest[:size]
	s.rest = s.rest[size:]
	return passed
}

// until consumes everything up to and including the closer, and returns what stood before it.
func (s *scanner) until(opener, closer string) string {
	inside, rest, found := strings.Cut(s.rest, closer)
	s.rest = rest
	if !found {
		s.fail("markup.unclosed", opener)
	}
	return inside
}

// descend counts one more level of nesting until the returned function is called.
func (s *scanner) descend() (ascend func()) {
	if s.depth++; s.depth > maxDepth {
		s.stop(fault.New("markup.deep", "limit", maxDepth))
	}
	return func() { s.depth-- }
}
