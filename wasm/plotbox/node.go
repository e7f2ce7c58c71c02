//go:build js

package plotbox

import (
	"math"
	"strconv"
	"syscall/js"

	"approxlab/render/plot"
	"approxlab/wasm/dom"
)

// node is an element that remembers what was set on it, since crossing into JavaScript is slow.
type node struct {
	js.Value
	words      dom.Label
	css        string
	attributes map[string]string
}

// newNode makes an element, as dom.El does, at the end of parent.
func newNode(parent js.Value, tag, class string, parts ...any) *node {
	element := dom.El(tag, class, parts...)
	dom.Add(parent, element)
	return &node{Value: element, words: dom.Label{Element: element}, attributes: map[string]string{}}
}

// attribute sets an attribute, or removes it if the value is empty.
func (n *node) attribute(name, value string) {
	if n.attributes[name] == value {
		return
	}
	n.attributes[name] = value
	if value == "" {
		n.Call("removeAttribute", name)
	} else {
		n.Call("setAttribute", name, value)
	}
}

func (n *node) flag(name string, on bool) {
	if on {
		n.attribute(name, "true")
	} else {
		n.attribute(name, "")
	}
}

// style goes through the object model, which a host's content security policy allows where it refuses the attribute.
func (n *node) style(css string) {
	if css != n.css {
		n.css = css
		n.Get("style").Set("cssText", css)
	}
}

func (n *node) remove() { n.Call("remove") }

// resize adds and removes elements until there are count of them.
func resize[T interface{ remove() }](items []T, count int, add func(i int) T) []T {
	for len(items) < count {
		items = append(items, add(len(items)))
	}
	for _, spare := range items[count:] {
		spare.remove()
	}
	return items[:count]
}

func pixels(length float64) string {
	return strconv.Itoa(int(math.Round(100*length))) + "e-2px"
}

// placeAt and colorOf write CSS declarations, which the style sheets put to use.
func placeAt(at plot.Point) string { return "--x:" + pixels(at.X) + ";--y:" + pixels(at.Y) + ";" }

func colorOf(role plot.Role) string {
	name := string(plot.Light.Drawn(role))
	return "--mark:var(--role-" + name + ");--words:var(--role-" + name + "-text);"
}
