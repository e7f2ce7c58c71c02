//go:build js

package plotbox

import (
	"slices"
	"syscall/js"

	"approxlab/render/plot"
)

// gesture is what one finger, pen or mouse button is doing.
type gesture int

const (
	reading gesture = iota
	dragging
	stroking
	turning
	// spent is a finger of a pinch, or one too many.
	spent
)

type touch struct {
	gesture     gesture
	start, last plot.Point
	// slop is how far the pointer may stray and still tap; moved is set once it has.
	slop  float64
	moved bool
	// handle is the ID of the dragged handle, and grip is its offset from the pointer.
	handle string
	grip   plot.Point
}

// turnPerPixel is in radians.
const turnPerPixel = 0.01

// listenToPointers leaves it to touch-action, in plot.css, to choose between a gesture and scrolling the page.
func (b *box) listenToPointers() {
	body := b.body.Value
	b.scope.On(body, "pointerdown", b.press)
	b.scope.On(body, "pointermove", b.drag)
	b.scope.On(body, "pointerup", func(event js.Value) { b.lift(event, true) })
	b.scope.On(body, "pointercancel", func(event js.Value) { b.lift(event, false) })
	b.scope.On(body, "lostpointercapture", func(event js.Value) {
		if event.Get("target").Equal(body) {
			b.lift(event, false)
		}
	})
	b.scope.On(body, "pointerleave", func(event js.Value) {
		if event.Get("pointerType").String() == "mouse" {
			b.hideCursor()
		}
	})
	b.listenToZoom()
}

func (b *box) locate(event js.Value) plot.Point {
	body := clientRect(b.body.Value)
	return plot.Point{X: event.Get("clientX").Float() - body.X0, Y: event.Get("clientY").Float() - body.Y0}
}

func (b *box) press(event js.Value) {
	if !b.ready() || event.Get("button").Int() != 0 {
		return
	}
	at := b.locate(event)
	t := &touch{start: at, last: at, slop: 8}
	if event.Get("pointerType").String() == "mouse" {
		t.slop = 3
	}
	var grabbed *handle
	if !event.Get("target").Equal(b.body.Value) {
		grabbed = b.nearestHandle(at)
	}
	switch {
	case grabbed != nil:
		t.gesture, t.handle, t.grip = dragging, grabbed.ID, plot.Point{X: grabbed.at.X - at.X, Y: grabbed.at.Y - at.Y}
		event.Call("preventDefault") // which would focus the topmost handle, not the nearest
		b.focusHandle(slices.Index(b.handles, grabbed), false)
	case len(b.touches) > 0:
		t.gesture = spent
		b.startPinch(t)
	case b.figure.OnTurn != nil:
		t.gesture = turning
	case b.figure.OnStroke != nil && b.view.Clip().Contains(at):
		t.gesture = stroking
		b.stroke(at, plot.Begin)
	}
	id := event.Get("pointerId").Int()
	b.touches[id] = t
	b.markHeld()
	capture(b.body.Value, id)
}

func (b *box) drag(event js.Value) {
	if !b.ready() {
		return
	}
	at, t := b.locate(event), b.touches[event.Get("pointerId").Int()]
	if t == nil {
		b.hover(event, at)
		return
	}
	from := t.last
	t.last, t.moved = at, t.moved || plot.Distance(t.start, at) > t.slop
	switch t.gesture {
	case dragging:
		if h := b.handleByID(t.handle); h != nil && (t.moved || h.Tap == nil) {
			b.move(h, b.view.X.Value(at.X+t.grip.X), b.view.Y.Value(at.Y+t.grip.Y))
		}
	case stroking:
		b.stroke(at, plot.Move)
	case turning:
		b.turn(turnPerPixel*(at.X-from.X), turnPerPixel*(at.Y-from.Y))
	case reading:
		if t.moved {
			b.moveCursor(at, false)
		}
	case spent:
		b.movePinch()
	}
}

func (b *box) hover(event js.Value, at plot.Point) {
	if event.Get("target").Equal(b.body.Value) && !grabsTouch(b.figure) && b.view.Clip().Contains(at) {
		b.moveCursor(at, false)
	} else {
		b.hideCursor()
	}
}

// lift ends a gesture. One that the browser cancelled keeps what it did, and is no tap.
func (b *box) lift(event js.Value, finished bool) {
	id := event.Get("pointerId").Int()
	t := b.touches[id]
	if t == nil {
		return
	}
	wasHeld := b.held()
	delete(b.touches, id)
	b.pinch = nil
	b.markHeld()
	tapped := finished && !t.moved
	switch {
	case t.gesture == stroking:
		b.stroke(t.last, plot.End)
	case t.gesture == dragging && tapped:
		b.tapHandle(b.handleByID(t.handle))
	case !finished:
		b.hideCursor()
	case tapped && t.gesture != spent && b.view.Clip().Contains(t.start) && !b.tap(t.start):
		b.moveCursor(t.start, false)
	}
	if wasHeld && !b.held() {
		b.stage.repaint() // the axes may follow the data again
	}
}

// held reports whether a pointer is editing the figure.
func (b *box) held() bool {
	for _, t := range b.touches {
		if t.gesture == dragging || t.gesture == stroking {
			return true
		}
	}
	return false
}
