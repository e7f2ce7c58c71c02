package panel

import (
	"approxlab/core/probe"
	"approxlab/core/session"
	"approxlab/render/plot"
)

// resultOptions configure the panel "result": whichever picture best shows what a run has learned from its data.
type resultOptions struct {
	subject
	// Knob names the experiment knob that the run comes from. If its data is a sketch, the plot becomes a drawing pad.
	Knob string `json:"knob"`
}

// forecastSpan is as many values as keep a forecast apart from its series on screen.
const forecastSpan = 240

func init() { register("result", resultFigure) }

func resultFigure(o resultOptions, s *session.Scene) *plot.Figure {
	if pad := sketchPadOf(s, o.Knob); pad != nil {
		return pad.figure(o, s)
	}
	return learned(o.subject, s)
}

func learned(o subject, s *session.Scene) *plot.Figure {
	run := o.in(s)
	about := run.Read(probe.Request{Name: "about"})
	// A formula's test points are a grid finer than its samples, which would only hide them.
	heldOut := about.Value("test_rows") > 0 && about.Value("test_rows") <= min(about.Value("rows"), 1000)
	switch inputs, classes := about.Value("inputs"), about.Value("classes"); {
	case about == nil:
		return &plot.Figure{Title: s.Lang.Say("panel.curve")}
	case len(about.Values("input")) == 2 && run.Read(probe.Request{Name: "series"}).Values("time") != nil:
		return forecastFigure(forecastOptions{Runs: []string{run.Name}, Span: forecastSpan}, s)
	case inputs == 1 && classes <= 2:
		return curve(curveOptions{Runs: []string{run.Name}, Samples: new(true), Test: heldOut}, s)
	case inputs == 2:
		options := mapOptions{fieldOptions: fieldOptions{subject: o}, Samples: []string{"train"}}
		if heldOut {
			options.Samples = append(options.Samples, "test")
		}
		return mapFigure(options, s)
	case classes > 0:
		return confusionFigure(o, s)
	}
	return agreementFigure(o, s)
}
