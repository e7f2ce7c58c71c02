//go:build js

package plotbox

import (
	"strconv"
	"time"

	"approxlab/wasm/dom"
)

// A summary is read aloud, so it changes only once its figure has come to rest, or now and then while it moves.
const (
	summaryRest  = 400 * time.Millisecond
	summaryPause = 8 * time.Second
)

// summary tells screen readers what a plot shows and which keys work it.
type summary struct {
	box            *box
	sentence, keys *node
	timer          *time.Timer
	changed, said  time.Time
}

// summaries numbers the elements, which need ids to describe a body.
var summaries int

func (s *summary) build(b *box) {
	summaries++
	id := "plot-summary-" + strconv.Itoa(summaries)
	s.box = b
	s.sentence = newNode(b.element, "p", "plot-unseen plot-summary", dom.Attrs{"id": id, "aria-live": "polite"})
	s.keys = newNode(b.element, "p", "plot-keys", dom.Attrs{"id": id + "-keys"})
	b.body.attribute("aria-describedby", id+" "+id+"-keys")
}

// touch notes that the figure has changed.
func (s *summary) touch() {
	s.changed = time.Now()
	if s.timer == nil {
		s.timer = time.AfterFunc(summaryRest, s.tick)
	}
}

func (s *summary) tick() {
	s.timer = nil
	resting := time.Since(s.changed) >= summaryRest
	if !resting {
		s.timer = time.AfterFunc(summaryRest, s.tick)
	}
	if resting || time.Since(s.said) >= summaryPause {
		s.say()
	}
}

func (s *summary) say() {
	figure, lang := s.box.figure, s.box.stage.lang
	sentence := figure.Describe(lang)
	s.sentence.words.Set(sentence)
	if sentence != "" {
		s.said = time.Now()
	}
	keys := ""
	if !figure.IsTable() {
		keys = lang.Say("plot.keys_" + use(figure))
	}
	if figure.OnZoom != nil {
		keys += " " + lang.Say("plot.keys_zoom")
	}
	if s.box.crowded() {
		keys += " " + lang.Say("plot.keys_handles")
	}
	s.keys.words.Set(keys)
}

func (s *summary) stop() {
	if s.timer != nil {
		s.timer.Stop()
	}
}
