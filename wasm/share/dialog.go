//go:build js

package share

import (
	"net/url"
	"slices"
	"strconv"
	"strings"
	"syscall/js"

	"approxlab/wasm/dom"
)

type dialog struct {
	choice
	scope   dom.Scope
	outputs js.Value // redrawn after each choice
	shown   dom.Scope
	preview js.Value
}

// Open shows the dialog until the sharer closes it.
func Open(offer Offer) {
	here := dom.Window().Get("location").Get("href").String()
	if end := strings.IndexAny(here, "?#"); end >= 0 {
		here = here[:end]
	}
	d := &dialog{choice: choice{Offer: offer, page: here}, outputs: dom.El("div", "share-outputs"), preview: dom.El("div", "share-preview")}
	box := dom.El("dialog", "share", dom.Attrs{"aria-labelledby": "share-title"})
	dom.Add(box,
		dom.El("div", "share-top", dom.El("h2", "", dom.Attrs{"id": "share-title"}, d.say("title")),
			d.scope.Button("", func() { box.Call("close") }, d.say("close"))),
		d.outputs, d.options(), dom.El("section", "share-stage", dom.El("h3", "", d.say("preview")), d.preview))

	// The preview keeps its true size and is scaled down to fit.
	fit := dom.Window().Get("ResizeObserver").New(d.scope.Func(func(js.Value) {
		scale := min(1, d.preview.Get("clientWidth").Float()/frameWidth)
		d.preview.Get("style").Call("setProperty", "--scale", scale)
	}))
	fit.Call("observe", d.preview)
	d.scope.On(box, "close", func(js.Value) {
		fit.Call("disconnect")
		box.Call("remove")
		d.scope.Release()
		d.shown.Release()
	})
	d.update()
	dom.Add(dom.Document().Get("body"), box)
	box.Call("showModal")
}

func (d *dialog) say(key string) string { return d.Lang.Say("share." + key) }

// update shows the link, code, snippet and preview for the present choices.
func (d *dialog) update() {
	d.shown.Release()
	embedded, err := d.address(true)
	if err != nil || d.Partial {
		dom.Fill(d.outputs, d.fileInstead())
		dom.Fill(d.preview)
		return
	}
	full, _ := d.address(false) // shorter than the embedded one
	fields := dom.El("div", "share-fields",
		d.copyField("link", full), d.copyField("snippet", snippet(embedded, d.Title)), d.localWarning())
	dom.Fill(d.outputs, fields, d.qrCode(full))
	// A new frame each time: changing src would add to the browser's history.
	dom.Fill(d.preview, dom.El("iframe", "", dom.Attrs{
		"src": embedded, "title": d.say("preview"), "width": strconv.Itoa(frameWidth), "height": strconv.Itoa(frameHeight),
	}))
}

func (d *dialog) localWarning() js.Value {
	if host := dom.Window().Get("location").Get("hostname").String(); !slices.Contains([]string{"", "localhost", "127.0.0.1", "[::1]"}, host) {
		return js.Undefined()
	}
	return dom.El("p", "share-note", d.say("local"))
}

func (d *dialog) qrCode(address string) js.Value {
	picture, err := qrPicture(address)
	if err != nil {
		return dom.El("p", "share-code share-note", d.say("qr_long"))
	}
	save := func() { dom.Download("approxlab-qr.svg", "image/svg+xml", dom.Bytes([]byte(picture))) }
	return dom.El("div", "share-code",
		dom.El("img", "", dom.Attrs{"src": "data:image/svg+xml," + url.PathEscape(picture), "alt": d.say("qr")}),
		d.shown.Button("", save, d.say("qr_save")))
}

func (d *dialog) fileInstead() js.Value {
	name, data := d.File()
	save := func() { dom.Download(name, "application/json", dom.Bytes(data)) }
	return dom.El("div", "share-fields",
		dom.El("p", "", d.say("too_long")), d.shown.Button("primary", save, d.say("file_save")), d.copyField("file", string(data)))
}
