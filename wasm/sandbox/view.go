//go:build js

package sandbox

import (
	"slices"
	"strconv"
	"syscall/js"

	"approxlab/wasm/dom"
)

type tab struct {
	name string
	view func(*Editor) *node
}

var tabs []tab

// The views refer back to the list, so it cannot be filled where it is declared.
func init() {
	tabs = []tab{
		{"data", (*Editor).dataView}, {"network", (*Editor).layersView}, {"training", (*Editor).trainingView},
		{"sweep", (*Editor).sweepView}, {predictTab, (*Editor).predictView}, {"save", (*Editor).saveView},
	}
}

func (e *Editor) view() *node {
	var heads []*node
	for i := range tabs {
		heads = append(heads, e.tabButton(i))
	}
	shown := tabs[slices.IndexFunc(tabs, func(t tab) bool { return t.name == e.tab })]
	return el("div", "sandbox",
		el("div", "sandbox-tabs", dom.Attrs{"role": "tablist", "aria-label": e.say("steps")}, heads),
		e.status(),
		el("div", "sandbox-page", dom.Attrs{"role": "tabpanel", "id": "sandbox-page", "aria-labelledby": "sandbox-tab-" + e.tab},
			shown.view(e).keyed(e.tab)),
		el("div", "sandbox-foot",
			e.button("", e.work.Undo, e.say("undo")).state("aria-disabled", !e.work.CanUndo()),
			e.button("", e.work.Redo, e.say("redo")).state("aria-disabled", !e.work.CanRedo()),
			el("span", "sandbox-working", e.say("working")),
			e.fileButton("open"),
		),
	)
}

func (e *Editor) tabButton(i int) *node {
	name := tabs[i].name
	choose := func(name string) {
		e.tab, e.focus = name, "sandbox-tab-"+name
		delete(e.refused, fileControl)
		e.wake()
	}
	order := map[bool]int{true: 0, false: -1}[name == e.tab]
	attrs := dom.Attrs{"role": "tab", "id": "sandbox-tab-" + name, "aria-controls": "sandbox-page", "tabindex": strconv.Itoa(order)}
	return e.button("", func() { choose(name) }, attrs, e.say("tab."+name)).state("aria-selected", name == e.tab).
		handling("keydown", func(event js.Value) {
			places := map[string]int{"ArrowLeft": i + len(tabs) - 1, "ArrowRight": i + 1, "Home": 0, "End": len(tabs) - 1}
			if place, moves := places[event.Get("key").String()]; moves {
				event.Call("preventDefault")
				e.do(func() { choose(tabs[place%len(tabs)].name) })
			}
		})
}

// status holds what concerns every tab: a file that was refused, what an edit did unasked, and work that is at risk.
func (e *Editor) status() *node {
	var notice *node
	if e.work.Notice != "" {
		notice = el("p", "sandbox-notice", e.scene.Lang.Say(e.work.Notice))
	}
	return el("div", "sandbox-status", dom.Attrs{"role": "status"},
		e.problem(e.refused[fileControl].err), notice, when(e.atRisk(), el("p", "sandbox-notice", e.say("notice.unkept"))))
}
