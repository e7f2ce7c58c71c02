//go:build js

package plotbox

import (
	"strings"

	"approxlab/render/plot"
	"approxlab/wasm/dom"
)

// cursor is the place that the reader points to, and the values there. It is all HTML, so moving it repaints nothing.
type cursor struct {
	at                     plot.Point
	shown, byKeys, penDown bool

	layer, rule, cross, card, heading, spoken *node
	lines                                     []*readLine
}

// readLine is one series's row on the card, and its dot on the plot.
type readLine struct{ row, name, value, dot *node }

func (l *readLine) remove() {
	l.row.remove()
	l.dot.remove()
}

func (c *cursor) build(b *box) {
	c.layer = newNode(b.body.Value, "div", "plot-cursor", dom.Attrs{"aria-hidden": "true"})
	c.layer.flag("hidden", true)
	c.rule = newNode(c.layer.Value, "div", "plot-cursor-rule")
	c.cross = newNode(c.layer.Value, "div", "plot-cursor-cross")
	c.card = newNode(c.layer.Value, "div", "plot-readout")
	c.heading = newNode(c.card.Value, "div", "plot-readout-heading")
	c.spoken = newNode(b.element, "p", "plot-unseen", dom.Attrs{"aria-live": "polite"})
}

// cursorPlace returns where the cursor is, or where it starts.
func (b *box) cursorPlace() plot.Point {
	if b.cursor.at == (plot.Point{}) {
		return b.view.Area.Center()
	}
	return b.view.Area.Nearest(b.cursor.at)
}

func (b *box) moveCursor(at plot.Point, byKeys bool) {
	b.cursor.at, b.cursor.shown, b.cursor.byKeys = b.view.Area.Nearest(at), true, byKeys
	readout := b.showCursor()
	if !byKeys {
		return
	}
	parts := []string{readout.Heading}
	if readout.Heading == "" || use(b.figure) != "read" {
		parts[0] = b.view.Where(b.cursor.at)
	}
	for _, value := range readout.Values {
		parts = append(parts, value.Name+" "+value.Value)
	}
	b.cursor.spoken.words.Set(strings.Join(parts, "; "))
}

func (b *box) hideCursor() {
	b.setPen(false)
	b.cursor.shown = false
	b.cursor.layer.flag("hidden", true)
}

// showCursor reads the latest figure at the cursor, so the values follow a run as it trains.
func (b *box) showCursor() plot.Readout {
	c := &b.cursor
	if !c.shown {
		return plot.Readout{}
	}
	area := b.view.Area
	readout, found := b.view.Read(b.stage.lang, b.cursorPlace())
	c.layer.flag("hidden", false)
	c.cross.flag("hidden", !c.byKeys || use(b.figure) == "read" && readout.Across)
	c.cross.style(placeAt(b.cursorPlace()))
	c.card.flag("hidden", !found)
	c.rule.flag("hidden", !readout.Across)
	c.rule.style(placeAt(plot.Point{X: readout.At.X, Y: area.Y0}) + "height:" + pixels(area.Height()))

	// The card keeps to the top, clear of the finger, on the roomier side.
	c.card.flag("data-left", readout.At.X > b.view.Width/2)
	room := max(readout.At.X, b.view.Width-readout.At.X)
	c.card.style(placeAt(plot.Point{X: readout.At.X, Y: area.Y0}) + "--room:" + pixels(room))
	c.heading.words.Set(readout.Heading)
	c.lines = resize(c.lines, len(readout.Values), func(int) *readLine {
		row := newNode(c.card.Value, "div", "plot-readout-row")
		return &readLine{row, newNode(row.Value, "span", ""), newNode(row.Value, "b", ""), newNode(c.layer.Value, "div", "plot-cursor-dot")}
	})
	for i, value := range readout.Values {
		line := c.lines[i]
		line.row.style(colorOf(value.Role))
		line.name.words.Set(value.Name)
		line.value.words.Set(value.Value)
		line.dot.flag("hidden", !b.view.Shows(value.At))
		line.dot.style(placeAt(value.At) + colorOf(value.Role))
	}
	return readout
}
