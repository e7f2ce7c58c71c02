//go:build js

package plotbox

import (
	"syscall/js"

	"approxlab/render/plot"
	"approxlab/wasm/dom"
)

// Pointer and keyboard share these. Each checks its callback, as the figure may have changed since the gesture began.

// tap reports whether the figure takes taps.
func (b *box) tap(at plot.Point) bool {
	if b.figure.OnTap == nil {
		return false
	}
	b.figure.OnTap(b.view.Value(at))
	b.stage.wake()
	return true
}

func (b *box) tapHandle(h *handle) {
	if h != nil && h.Tap != nil {
		h.Tap()
		b.stage.wake()
	}
}

func (b *box) stroke(at plot.Point, phase plot.Phase) {
	if b.figure.OnStroke != nil {
		x, y := b.view.Value(at)
		b.figure.OnStroke(x, y, phase)
		b.stage.wake()
	}
}

func (b *box) turn(yaw, pitch float64) {
	if b.figure.OnTurn != nil {
		b.figure.OnTurn(yaw, pitch)
		b.stage.wake()
	}
}

// capture keeps a pointer's events coming when it leaves the element. The browser refuses if it has already lifted.
func capture(element js.Value, pointer int) {
	dom.Try(func() { element.Call("setPointerCapture", pointer) })
}
