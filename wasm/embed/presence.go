//go:build js

package embed

import (
	"syscall/js"

	"approxlab/wasm/dom"
)

// A frame from another origin can learn that it is off screen but not how far, so time stands in for distance.
const releaseAfterMilliseconds = 2000

// restWhenUnseen suspends a lab that is hidden or scrolled away, and releases one that stays away.
func restWhenUnseen(lab Lab) {
	var scope dom.Scope
	window, document := dom.Window(), dom.Document()
	onScreen, awake := true, true
	update := func(js.Value) {
		seen := onScreen && !document.Get("hidden").Bool()
		switch {
		case seen && !awake:
			lab.Resume()
		case !seen && awake:
			lab.Suspend()
		}
		awake = seen
	}
	scope.On(document, "visibilitychange", update)

	release, timer := scope.Func(func(js.Value) { lab.Release() }), js.Undefined()
	observer := window.Get("IntersectionObserver").New(scope.Func(func(entries js.Value) {
		onScreen = entries.Call("at", -1).Get("isIntersecting").Bool()
		window.Call("clearTimeout", timer)
		if !onScreen {
			timer = window.Call("setTimeout", release, releaseAfterMilliseconds)
		}
		update(entries)
	}))
	observer.Call("observe", document.Get("documentElement"))
}
