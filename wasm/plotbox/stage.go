//go:build js

// Package plotbox shows figures on a page. It sends their marks to the painter, and lays over them the HTML
// that holds their words and takes touch, mouse and keyboard.
package plotbox

import (
	"math"
	"slices"
	"syscall/js"

	"approxlab/core/text"
	"approxlab/render/mesh"
	"approxlab/render/plot"
	"approxlab/wasm/dom"
)

// Plot is a figure and its place on the page.
type Plot struct {
	ID string
	// Box is an empty <figure> within the stage, sized by the page's CSS. It must not start a stacking context.
	Box    js.Value
	Figure *plot.Figure
}

// Stage is the part of the page that one canvas covers.
type Stage struct {
	element js.Value
	wake    func()
	lang    text.Lang
	theme   *plot.Theme
	boxes   []*box
	dialog  dialog

	painter, observer js.Value
	// The stage's size is in CSS pixels, of ratio device pixels each.
	width, height, ratio float64
	// stale is set while the canvas is out of date.
	stale, suspended bool

	mesh  mesh.Mesh
	bytes []byte
	array js.Value

	scope, ratioScope dom.Scope
}

// NewStage starts a painter on element. It calls wake after each callback of a figure, for the page to show the result.
func NewStage(element js.Value, wake func()) *Stage {
	s := &Stage{element: element, wake: wake, array: dom.Bytes(nil)}
	element.Get("classList").Call("add", "plot-stage")
	// Observers run after layout and before the browser paints, so a resize never shows a stretched frame.
	s.observer = dom.Window().Get("ResizeObserver").New(s.scope.Func(func(js.Value) { s.refit() }))
	s.observer.Call("observe", element)
	s.watchTheme()
	s.watchRatio()
	s.scope.On(dom.Document(), "pointerdown", func(js.Value) {
		for _, b := range s.boxes {
			b.hideCursor()
		}
	}, true)
	s.painter = js.Global().Get("host").Call("startPainter", element, s.scope.Func(func(js.Value) { s.repaint() }))
	return s
}

// Show draws the plots, in this frame. It does nothing if it has already drawn every Figure pointer.
func (s *Stage) Show(lang text.Lang, plots []Plot) {
	moved := s.adopt(lang, plots)
	for i, b := range s.boxes {
		b.show(plots[i].Figure)
	}
	if moved {
		s.stale = true
		s.measure()
	}
	s.paint()
}

// Suspend gives up the WebGL context.
func (s *Stage) Suspend() {
	s.suspended = true
	s.painter.Call("suspend")
}

// Resume starts a new painter, which shows the latest figures.
func (s *Stage) Resume() {
	s.suspended = false
	s.painter.Call("resume")
}

// adopt gives each plot a box, and reports whether the list has changed.
func (s *Stage) adopt(lang text.Lang, plots []Plot) bool {
	holds := func(b *box, p Plot) bool { return b.id == p.ID && b.element.Equal(p.Box) && lang == s.lang }
	if slices.EqualFunc(s.boxes, plots, holds) {
		s.lang = lang
		return false
	}
	boxes := make([]*box, len(plots))
	for _, b := range s.boxes {
		if i := slices.IndexFunc(plots, func(p Plot) bool { return holds(b, p) }); i >= 0 {
			boxes[i] = b
		} else {
			b.release()
		}
	}
	s.lang, s.boxes = lang, boxes
	for i, p := range plots {
		if boxes[i] == nil {
			boxes[i] = newBox(s, p)
		}
	}
	return true
}

func (s *Stage) watchTheme() {
	dark := dom.Window().Call("matchMedia", "(prefers-color-scheme: dark)")
	choose := func() {
		s.theme = plot.Light
		if dark.Get("matches").Bool() {
			s.theme = plot.Dark
		}
	}
	choose()
	s.scope.On(dark, "change", func(js.Value) {
		choose()
		for _, b := range s.boxes {
			b.heading.show(b.figure)
		}
		s.repaint()
	})
}

// watchRatio follows zooming and moves between screens. A media query can only tell that the ratio is no longer what it was.
func (s *Stage) watchRatio() {
	s.ratioScope.Release()
	query := "(resolution: " + js.Global().Call("String", dom.Window().Get("devicePixelRatio")).String() + "dppx)"
	s.ratioScope.On(dom.Window().Call("matchMedia", query), "change", func(js.Value) {
		s.watchRatio()
		s.refit()
	})
}

func (s *Stage) refit() {
	s.measure()
	s.paint()
}

func (s *Stage) repaint() {
	s.stale = true
	s.paint()
}

// measure reads the layout, which is slow, and marks the canvas stale if anything has moved.
func (s *Stage) measure() {
	// Tablets refuse larger canvases.
	const longestSide, mostPixels = 8192, 4096 * 4096
	stage := clientRect(s.element)
	width, height := stage.Width(), stage.Height()
	ratio := min(dom.Window().Get("devicePixelRatio").Float(), longestSide/max(width, height), math.Sqrt(mostPixels/(width*height)))
	s.stale = s.stale || width != s.width || height != s.height || ratio != s.ratio
	s.width, s.height, s.ratio = width, height, ratio
	left, top := stage.X0+s.element.Get("clientLeft").Float(), stage.Y0+s.element.Get("clientTop").Float()
	for _, b := range s.boxes {
		r := clientRect(b.body.Value)
		bounds := plot.Rect{X0: r.X0 - left, Y0: r.Y0 - top, X1: r.X1 - left, Y1: r.Y1 - top}
		s.stale = s.stale || bounds != b.bounds
		b.bounds = bounds
	}
}

func clientRect(element js.Value) plot.Rect {
	r := element.Call("getBoundingClientRect")
	return plot.Rect{X0: r.Get("left").Float(), Y0: r.Get("top").Float(), X1: r.Get("right").Float(), Y1: r.Get("bottom").Float()}
}

// paint draws the boxes and hands them to the painter, if anything has changed.
func (s *Stage) paint() {
	if !s.stale || s.suspended || s.width < 1 || s.height < 1 {
		return
	}
	s.stale = false
	s.mesh.Reset()
	for _, b := range s.boxes {
		b.layOut()
	}
	for _, b := range s.boxes {
		b.align()
		b.draw()
	}
	s.bytes = s.mesh.AppendTo(s.bytes[:0])
	if s.array.Length() < len(s.bytes) {
		s.array = js.Global().Get("Uint8Array").New(cap(s.bytes))
	}
	js.CopyBytesToJS(s.array, s.bytes)
	s.painter.Call("paint", s.array.Call("subarray", 0, len(s.bytes)), s.width, s.height, s.ratio)
}
