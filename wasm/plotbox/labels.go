//go:build js

package plotbox

import (
	"math"
	"strconv"

	"approxlab/render/plot"
)

// labels is the words on a drawing. They come in the same order each frame, so most need no change.
type labels struct {
	layer  *node
	wanted []plot.Text
	shown  []*label
}

type label struct {
	*node
	text plot.Text
}

// Text completes plot.Canvas.
func (l *labels) Text(text plot.Text) {
	text.At = plot.Point{X: math.Round(text.At.X), Y: math.Round(text.At.Y)}
	l.wanted = append(l.wanted, text)
}

func (l *labels) flush() {
	l.shown = resize(l.shown, len(l.wanted), func(int) *label { return &label{node: newNode(l.layer.Value, "span", "")} })
	for i, text := range l.wanted {
		if l.shown[i].text != text {
			l.shown[i].show(text)
		}
	}
	l.wanted = l.wanted[:0]
}

func (l *label) show(text plot.Text) {
	l.text = text
	shift := text.Anchor.Shift()
	l.style(placeAt(text.At) + colorOf(text.Role) + "font-size:" + pixels(text.Size) +
		";translate:" + strconv.Itoa(int(-100*shift.X)) + "% " + strconv.Itoa(int(-100*shift.Y)) + "%")
	l.flag("data-upward", text.Upward)
	l.flag("data-halo", text.Halo)
	l.words.Set(text.Words)
}
