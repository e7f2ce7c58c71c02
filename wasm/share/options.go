//go:build js

package share

import (
	"slices"
	"syscall/js"

	"approxlab/wasm/dom"
)

// options lets the sharer choose what students see and may change.
func (d *dialog) options() js.Value {
	autoplay := d.checkbox("autoplay", d.say("autoplay"), d.autoplay, func(on bool) { d.autoplay = on })
	return dom.El("section", "share-options",
		d.group("knobs", d.Knobs, d.knobRow), d.group("panels", d.Panels, d.showBox), d.group("text", d.Text, d.showBox),
		dom.El("fieldset", "", dom.El("legend", "", d.say("start")), autoplay))
}

func (d *dialog) group(key string, parts []Part, row func(Part) js.Value) js.Value {
	if len(parts) == 0 {
		return js.Undefined()
	}
	group := dom.El("fieldset", "", dom.El("legend", "", d.say(key)))
	for _, part := range parts {
		dom.Add(group, row(part))
	}
	return group
}

func (d *dialog) showBox(part Part) js.Value {
	return d.checkbox("show-"+part.ID, part.Label, !slices.Contains(d.Link.Hide, part.ID), func(on bool) {
		d.Link.Hide = withName(d.Link.Hide, part.ID, !on)
	})
}

func (d *dialog) knobRow(knob Part) js.Value {
	lock := d.checkbox("lock-"+knob.ID, d.say("lock"), slices.Contains(d.Link.Lock, knob.ID), func(on bool) {
		d.Link.Lock = withName(d.Link.Lock, knob.ID, on)
	})
	return dom.El("div", "share-knob", dom.Attrs{"role": "group", "aria-label": knob.Label}, d.showBox(knob), lock)
}

func (d *dialog) checkbox(name, label string, checked bool, set func(bool)) js.Value {
	input := dom.El("input", "", dom.Attrs{"type": "checkbox", "name": name})
	input.Set("checked", checked)
	d.scope.On(input, "change", func(js.Value) {
		set(input.Get("checked").Bool())
		d.update()
	})
	return dom.El("label", "", input, label)
}
