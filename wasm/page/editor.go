//go:build js

package page

import (
	"syscall/js"

	"approxlab/core/lesson"
	"approxlab/wasm/dom"
	"approxlab/wasm/sandbox"
)

// editor is the sandbox's editor, in a scene that has an experiment for a knob.
func (v *view) editor() js.Value {
	for _, name := range v.scene.Spec.AllKnobs() {
		if v.scene.Lesson.Knob(name).Type != lesson.Experiment || !v.scene.Editable(name) || v.Hides(name) {
			continue
		}
		box := dom.El("div", "")
		editor := sandbox.Mount(box, v.scene, name, v.touch)
		v.bindings, v.closers = append(v.bindings, editor.Update), append(v.closers, editor.Close)
		dom.ByID("lesson").Get("classList").Call("add", "editing")
		return box
	}
	return js.Undefined()
}
