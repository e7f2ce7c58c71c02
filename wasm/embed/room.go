//go:build js

package embed

import (
	"syscall/js"

	"approxlab/wasm/dom"
)

// Height is the height of frame, in CSS pixels, that the compact layout is designed for.
const Height = 500

// askForRoom tells the host how tall the content is, in the message that Canvas understands.
func askForRoom(host *parent) {
	var scope dom.Scope
	body, asked := dom.Document().Get("body"), 0
	observer := dom.Window().Get("ResizeObserver").New(scope.Func(func(js.Value) {
		if height := max(Height, body.Get("scrollHeight").Int()); height != asked {
			asked = height
			host.send("lti.frameResize", message{"height": height})
		}
	}))
	observer.Call("observe", body)
}
