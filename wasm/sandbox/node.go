//go:build js

package sandbox

import (
	"maps"
	"strconv"
	"syscall/js"

	"approxlab/wasm/dom"
)

// node describes an element. The view is described afresh after each change and then patched in,
// so that focus, selection and a press in progress stay where they are.
type node struct {
	tag      string // "" for text
	key      string // an element is reused only for the same tag and key
	text     string
	attrs    dom.Attrs
	value    *string // of a control
	children []*node
	on       map[string]func(event js.Value)

	element js.Value
}

// el describes an element from parts: dom.Attrs, text, nodes and lists of nodes. A nil node keeps a place for a later one.
func el(tag, class string, parts ...any) *node {
	n := &node{tag: tag, attrs: dom.Attrs{}}
	if class != "" {
		n.attrs["class"] = class
	}
	for _, part := range parts {
		switch part := part.(type) {
		case dom.Attrs:
			maps.Copy(n.attrs, part)
		case string:
			n.children = append(n.children, &node{text: part})
		case *node:
			n.children = append(n.children, part)
		case []*node:
			n.children = append(n.children, part...)
		}
	}
	for i, child := range n.children {
		if child == nil {
			n.children[i] = &node{}
		}
	}
	return n
}

// when gives n only if wanted.
func when(wanted bool, n *node) *node {
	if !wanted {
		return nil
	}
	return n
}

func (n *node) keyed(key string) *node {
	n.key = key
	return n
}

func (n *node) holding(value string) *node {
	n.value = &value
	return n
}

// flag sets an attribute whose presence is its meaning.
func (n *node) flag(name string, present bool) *node {
	if present {
		n.attrs[name] = ""
	}
	return n
}

// state sets an ARIA attribute to true or false.
func (n *node) state(name string, holds bool) *node {
	n.attrs[name] = strconv.FormatBool(holds)
	return n
}

func (n *node) handling(event string, handle func(event js.Value)) *node {
	if n.on == nil {
		n.on = map[string]func(js.Value){}
	}
	n.on[event] = handle
	return n
}

// handler finds what handles an event on an element.
func (n *node) handler(element js.Value, event string) func(js.Value) {
	if n.element.Equal(element) {
		return n.on[event]
	}
	for _, child := range n.children {
		if handle := child.handler(element, event); handle != nil {
			return handle
		}
	}
	return nil
}

func (n *node) create() js.Value {
	if n.tag == "" {
		n.element = dom.Document().Call("createTextNode", n.text)
	} else if namespace := n.attrs["xmlns"]; namespace != "" {
		n.patch(&node{element: dom.Document().Call("createElementNS", namespace, n.tag)})
	} else {
		n.patch(&node{element: dom.El(n.tag, "")})
	}
	return n.element
}

// patch takes over the element of old and makes it match n.
func (n *node) patch(old *node) {
	n.element = old.element
	if n.text != old.text {
		n.element.Set("data", n.text)
	}
	for name := range old.attrs {
		if _, kept := n.attrs[name]; !kept {
			n.element.Call("removeAttribute", name)
		}
	}
	for name, value := range n.attrs {
		if before, had := old.attrs[name]; !had || before != value {
			n.element.Call("setAttribute", name, value)
		}
	}
	n.patchChildren(old.children)
	switch {
	case n.value == nil:
	case n.attrs["type"] == "checkbox" || n.attrs["type"] == "radio":
		n.element.Set("checked", *n.value == "true")
	case n.tag == "select" || old.value == nil || *old.value != *n.value: // half-typed text is left alone
		n.element.Set("value", *n.value)
	}
}

func (n *node) patchChildren(old []*node) {
	for i, child := range n.children {
		switch {
		case i >= len(old):
			n.element.Call("append", child.create())
		case old[i].tag != child.tag || old[i].key != child.key:
			old[i].element.Call("replaceWith", child.create())
		default:
			child.patch(old[i])
		}
	}
	for _, gone := range old[min(len(n.children), len(old)):] {
		gone.element.Call("remove")
	}
}
