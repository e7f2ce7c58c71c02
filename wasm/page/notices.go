//go:build js

package page

import (
	"syscall/js"

	"approxlab/wasm/dom"
)

// notices say what has gone wrong: with a link or file, with the scene's runs, or with training.
func (v *view) notices() []js.Value {
	s := v.scene
	problem := func(find func() error, parts ...any) js.Value {
		words := v.live(dom.El("p", ""), func() string {
			if err := find(); err != nil {
				return v.lang.Explain(err)
			}
			return ""
		})
		return v.when(func() bool { return find() != nil }, dom.El("div", "notice", append([]any{words}, parts...)...))
	}
	lower := v.scope.Button("", func() {
		v.report(s.Set(s.LowerRate()))
		s.Playing = true
	}, v.say("lower_rate"))
	canLower := func() bool {
		name, _ := s.LowerRate()
		return name != ""
	}
	diverged := dom.El("div", "notice diverged", dom.El("p", "", v.say("diverged")), v.when(func() bool { return v.progress.Diverged && canLower() }, lower))
	return []js.Value{
		problem(func() error { return v.notice }, v.scope.Button("", func() { v.notice = nil }, v.say("dismiss"))),
		problem(func() error { return v.sandbox.Locate(s.Err()) }),
		// In a race, one run's divergence is the lesson and not a mishap.
		v.when(func() bool { return v.progress.Diverged && v.progress.AllDiverged }, diverged),
	}
}
