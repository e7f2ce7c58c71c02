//go:build js

package share

import (
	"syscall/js"

	"approxlab/wasm/dom"
)

// copyField shows text under the label "share." + key, with a button that copies it.
func (d *dialog) copyField(key, content string) js.Value {
	id := "share-" + key
	field := dom.El("textarea", "", dom.Attrs{"id": id, "readonly": "", "rows": "2", "spellcheck": "false"}, content)
	outcome := dom.El("span", "share-note", dom.Attrs{"role": "status"})
	button := d.shown.Button("", func() {
		field.Call("select")
		// Unlike the Clipboard API, this needs neither HTTPS nor leave from the frame's host.
		if dom.Document().Call("execCommand", "copy").Truthy() {
			dom.Fill(outcome, d.say("copied"))
		} else {
			dom.Fill(outcome, d.say("copy_by_hand"))
		}
	}, dom.Attrs{"aria-describedby": id + "-label"}, d.say("copy"))
	label := dom.El("label", "", dom.Attrs{"id": id + "-label", "for": id}, d.say(key))
	return dom.El("div", "share-field", dom.El("div", "", label, outcome), field, button)
}
