//go:build js

package page

import "syscall/js"

// editor is the sandbox's editor, in a scene that has an experiment for a knob.
func (v *view) editor() js.Value {
	return js.Undefined()
}
