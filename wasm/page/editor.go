//go:build js

package page

import (
	"syscall/js"

	"approxlab/wasm/dom"
	"approxlab/wasm/sandbox"
)

// editor is the sandbox's editor, in a scene that has an experiment for a knob.
func (v *view) editor() js.Value {
	name := v.scene.ExperimentKnob()
	if !v.scene.Editable(name) || v.Hides(name) {
		return js.Undefined()
	}
	box := dom.El("div", "")
	v.sandbox = sandbox.Mount(box, v.scene, name, v.touch)
	v.bindings, v.closers = append(v.bindings, v.sandbox.Update), append(v.closers, v.sandbox.Close)
	dom.ByID("lesson").Get("classList").Call("add", "editing")
	return box
}
