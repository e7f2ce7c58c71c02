//go:build js

package embed

import (
	"fmt"
	"strconv"
	"syscall/js"
	"time"

	"approxlab/wasm/dom"
)

// course reports to a SCORM 1.2 runtime on the lesson that the runtime launched.
type course struct {
	api      js.Value
	lessonID string
	grade    grade
	started  time.Time
	left     bool
}

// joinCourse returns nil outside the SCORM package: there, a runtime in a parent frame is someone else's.
func joinCourse() *course {
	if !dom.Document().Call("querySelector", `meta[name="scorm"]`).Truthy() {
		return nil
	}
	api := findAPI(dom.Window())
	if !api.Truthy() {
		api = findAPI(member(dom.Window().Get("top"), "opener"))
	}
	if !api.Truthy() {
		return nil
	}
	api.Call("LMSInitialize", "")
	c := &course{api: api, started: time.Now()}
	c.grade = parseGrade(c.get("cmi.suspend_data"))
	if c.get("cmi.core.lesson_status") == "not attempted" {
		c.set("cmi.core.lesson_status", "incomplete")
	}
	c.set("cmi.core.exit", "suspend") // so that the next visit gets the points back
	api.Call("LMSCommit", "")
	var scope dom.Scope
	scope.On(dom.Window(), "pagehide", func(js.Value) { c.leave() })
	return c
}

// findAPI looks in a window and its ancestors, as the standard asks.
func findAPI(window js.Value) js.Value {
	for window.Truthy() {
		above := window.Get("parent")
		if api := member(window, "API"); api.Truthy() || above.Equal(window) {
			return api
		}
		window = above
	}
	return js.Undefined()
}

// member reads a property of a window that may be another origin's. Go can catch only what a call throws.
func member(window js.Value, name string) (value js.Value) {
	dom.Try(func() { value = js.Global().Get("Reflect").Call("get", window, name) })
	return value
}

func (c *course) get(element string) string { return c.api.Call("LMSGetValue", element).String() }
func (c *course) set(element, value string) { c.api.Call("LMSSetValue", element, value) }

func (c *course) report(status Status) {
	if c.lessonID == "" {
		c.lessonID = status.Lesson.ID
	}
	if c.left || status.Lesson.ID != c.lessonID || !c.grade.record(status) {
		return
	}
	percent, complete := c.grade.score(status.Lesson)
	c.set("cmi.suspend_data", c.grade.String())
	c.set("cmi.core.score.min", "0")
	c.set("cmi.core.score.max", "100")
	c.set("cmi.core.score.raw", strconv.Itoa(percent))
	if complete {
		c.set("cmi.core.lesson_status", "completed")
	}
	c.api.Call("LMSCommit", "")
}

func (c *course) leave() {
	if c.left {
		return
	}
	c.left = true
	seconds := int(time.Since(c.started).Seconds())
	c.set("cmi.core.session_time", fmt.Sprintf("%04d:%02d:%02d", seconds/3600, seconds/60%60, seconds%60))
	c.api.Call("LMSFinish", "")
}
