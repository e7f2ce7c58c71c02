//go:build js

package plotbox

import (
	"cmp"
	"math"
	"slices"
	"strconv"

	"approxlab/render/plot"
	"approxlab/wasm/dom"
)

// handle is the element of a plot.Handle, whose latest state it keeps.
type handle struct {
	*node
	plot.Handle
	at plot.Point
	// span is the part of the axes that the element last reported.
	span [2]float64
}

func (b *box) placeHandles() {
	wanted := b.figure.Handles
	b.handles = resize(b.handles, len(wanted), func(int) *handle {
		return &handle{node: newNode(b.body.Value, "div", "plot-handle", dom.Attrs{"role": "slider"})}
	})
	for i, h := range b.handles {
		h.show(wanted[i], &b.view.Frame)
	}
	b.markHeld()
	b.markTabStops()
}

// crowded tells whether the handles are so many that they share one stop of the Tab key.
func (b *box) crowded() bool { return len(b.figure.Handles) > 8 }

func (b *box) markTabStops() {
	for i, h := range b.handles {
		stop := !b.crowded() || i == min(b.tabStop, len(b.handles)-1)
		h.attribute("tabindex", map[bool]string{true: "0", false: "-1"}[stop])
	}
}

// focusHandle takes an index that may have run off either end.
func (b *box) focusHandle(index int, visibly bool) {
	b.tabStop = (index + len(b.handles)) % len(b.handles)
	b.markTabStops()
	b.handles[b.tabStop].Call("focus", map[string]any{"preventScroll": true, "focusVisible": visibly})
}

func (h *handle) show(next plot.Handle, frame *plot.Frame) {
	at, placed := frame.Place(next.X, next.Y)
	at = frame.Area.Nearest(at)
	scale, value, words := &frame.X, next.X, frame.Figure.X.Format(next.X)
	if next.Moves == plot.Vertical {
		scale, value, words = &frame.Y, next.Y, frame.Figure.Y.Format(next.Y)
	}
	span := [2]float64{min(scale.Min, scale.Max), max(scale.Min, scale.Max)}
	still := at == h.at && span == h.span && next.X == h.X && next.Y == h.Y && next.Style == h.Style && next.Moves == h.Moves
	h.Handle, h.at, h.span = next, at, span
	h.attribute("aria-label", cmp.Or(next.Label, next.ID))
	h.attribute("data-handle", next.ID)
	h.flag("hidden", !placed)
	if still || !placed {
		return
	}
	moves := "x"
	switch next.Moves {
	case plot.Vertical:
		moves = "y"
	case plot.Both:
		moves, words = "xy", words+", "+frame.Figure.Y.Format(next.Y)
	default:
	}
	decimal := func(number float64) string { return strconv.FormatFloat(number, 'g', 6, 64) }
	h.style(placeAt(at) + colorOf(next.Role) + "--size:" + pixels(cmp.Or(next.Width, 14)))
	h.attribute("data-moves", moves)
	h.attribute("data-shape", next.Shape.String())
	h.attribute("aria-orientation", map[string]string{"y": "vertical"}[moves])
	h.attribute("aria-valuemin", decimal(span[0]))
	h.attribute("aria-valuemax", decimal(span[1]))
	h.attribute("aria-valuenow", decimal(scale.Limit(value)))
	h.attribute("aria-valuetext", words)
}

func (b *box) handleByID(id string) *handle {
	if i := slices.IndexFunc(b.handles, func(h *handle) bool { return h.ID == id }); i >= 0 {
		return b.handles[i]
	}
	return nil
}

// nearestHandle picks among free handles by distance, since the targets of close ones overlap.
func (b *box) nearestHandle(at plot.Point) (nearest *handle) {
	least := 32.0 // to the corner of a target
	for _, h := range b.handles {
		if distance := plot.Distance(h.at, at); distance < least && !b.holds(h) {
			nearest, least = h, distance
		}
	}
	return nearest
}

func (b *box) holds(h *handle) bool {
	for _, t := range b.touches {
		if t.gesture == dragging && t.handle == h.ID {
			return true
		}
	}
	return false
}

func (b *box) markHeld() {
	for _, h := range b.handles {
		h.flag("data-held", b.holds(h))
	}
}

// move asks for a handle to go to a point, along the directions that it has.
func (b *box) move(h *handle, x, y float64) {
	x, y = b.view.X.Limit(x), b.view.Y.Limit(y)
	switch h.Moves {
	case plot.Horizontal:
		y = h.Y
	case plot.Vertical:
		x = h.X
	default:
	}
	if h.Move != nil && !math.IsNaN(x+y) {
		h.X, h.Y, h.span = x, y, [2]float64{} // a second key may come before the next figure
		h.Move(x, y)
		b.stage.wake()
	}
}

// nudge moves a handle by some steps to the right and up. One that moves one way takes either pair of arrows.
func (b *box) nudge(h *handle, right, up float64) {
	if h.Moves == plot.Horizontal || h.Moves == plot.Vertical {
		right, up = right+up, right+up
	}
	step := func(scale *plot.Scale, from, steps, pixelsPerStep float64) float64 {
		if h.Step > 0 || steps == 0 {
			return from + steps*h.Step
		}
		return scale.Value(scale.Pixel(from) + steps*pixelsPerStep)
	}
	area := b.view.Area
	b.move(h, step(&b.view.X, h.X, right, area.Width()/100), step(&b.view.Y, h.Y, up, -area.Height()/100))
}
