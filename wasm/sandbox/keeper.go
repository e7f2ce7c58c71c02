//go:build js

package sandbox

import (
	"syscall/js"

	"approxlab/wasm/dom"
)

// keeper is the state of storing the work between visits.
type keeper struct {
	restored bool // nothing is written before what was there has been read
	failed   bool
	stored   string // the last setting that is safely kept
	timer    js.Value
	later    js.Func
}

// visit keeps the work while the learner looks at other lessons, even where storage is blocked.
var visit struct {
	record string
	files  map[string][]byte
}

// restore brings back earlier work, and sees to it that the present work is stored or else guarded.
func (e *Editor) restore() {
	e.keeper.later = e.scope.Func(func(js.Value) { e.store() })
	e.scope.On(dom.Document(), "visibilitychange", func(js.Value) { e.store() })
	e.scope.On(dom.Window(), "beforeunload", func(event js.Value) {
		if e.store(); e.keeper.stored != e.work.Setting() && !e.FitsLink() {
			event.Call("preventDefault")
		}
	})
	resume := func(record string, files map[string][]byte) {
		e.do(func() {
			_, linked := e.scene.Knobs[e.knob]
			e.work.Restore(record, files, !linked)
			if len(files) > 0 { // a run may have failed for want of one
				e.scene.Restart()
				e.wake()
			}
			e.keeper.restored = true
			e.storeSoon()
		})
	}
	if visit.record != "" {
		resume(visit.record, visit.files)
	} else {
		load(resume)
	}
}

func (e *Editor) storeSoon() {
	const quietMilliseconds = 300
	if e.closed { // an action that was under way can outlast the editor
		return
	}
	dom.Window().Call("clearTimeout", e.keeper.timer)
	e.keeper.timer = dom.Window().Call("setTimeout", e.keeper.later, quietMilliseconds)
}

func (e *Editor) store() {
	dom.Window().Call("clearTimeout", e.keeper.timer)
	setting := e.work.Setting()
	if !e.keeper.restored || setting == e.keeper.stored {
		return
	}
	visit.record, visit.files = e.work.Keep()
	save(visit.record, visit.files, func(ok bool) {
		e.do(func() {
			if e.keeper.failed = !ok; ok {
				e.keeper.stored = setting
			}
		})
	})
}

// atRisk tells that neither the address nor the browser's storage would bring the work back after a reload.
func (e *Editor) atRisk() bool { return e.keeper.failed && !e.FitsLink() }
