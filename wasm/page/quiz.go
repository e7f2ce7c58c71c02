//go:build js

package page

import (
	"syscall/js"

	"approxlab/wasm/dom"
)

// quiz asks for a prediction, and explains the answer once the scene has run.
func (v *view) quiz() []js.Value {
	quiz := v.scene.Spec.Quiz
	if quiz == nil || v.Hides("quiz") {
		return nil
	}
	dom.ByID("lesson").Get("classList").Call("add", "asking")
	options := dom.El("div", "options", dom.Attrs{"role": "group", "aria-labelledby": "question"})
	for i, words := range quiz.Options {
		option := v.scope.Button("option", func() {
			if v.Answer == 0 {
				v.report(v.Predict(i + 1))
			}
		}, dom.Attrs{"aria-label": v.plain(words)}, dom.El("span", "", v.inline(words))) // MathML gives a button no name
		bind(v, func() string { return v.optionState(i + 1) }, func(state string) {
			dom.Add(option, dom.Attrs{"data-state": state})
			option.Set("ariaPressed", v.Answer == i+1)
			option.Set("ariaDisabled", state != "open")
		})
		dom.Add(options, option)
	}
	waiting := dom.El("p", "waiting", v.say("watch"), " ", v.scope.Button("quiet", func() { v.Explained = true }, v.say("reveal")))
	verdict := v.live(dom.El("strong", "verdict"), func() string {
		if v.Answer == quiz.Answer {
			return v.say("right")
		}
		return v.say("wrong")
	})
	// Only the verdict is announced: the explanation can hold numbers that change every frame.
	return []js.Value{
		dom.El("p", "eyebrow", v.say("predict")),
		dom.El("p", "question", dom.Attrs{"id": "question"}, v.inline(quiz.Question)),
		options,
		v.when(func() bool { return v.Answer > 0 && !v.Explained }, waiting),
		dom.El("div", "", dom.Attrs{"role": "status"}, v.when(func() bool { return v.Explained }, verdict)),
		v.when(func() bool { return v.Explained }, dom.El("div", "prose explanation", v.blocks(quiz.Explanation))),
	}
}

func (v *view) optionState(option int) string {
	switch {
	case v.Answer == 0:
		return "open"
	case v.Explained && option == v.scene.Spec.Quiz.Answer:
		return "right"
	case option != v.Answer:
		return "passed"
	case v.Explained:
		return "wrong"
	}
	return "chosen"
}
