//go:build js

// Package dom builds HTML elements. It only ever sets text and attributes, so no user's words can run as markup.
package dom

import (
	"sync"
	"syscall/js"
)

// Document returns the page's document.
var Document = sync.OnceValue(func() js.Value { return Window().Get("document") })

// Window returns the page's own window, which is not this instance's global object.
var Window = sync.OnceValue(func() js.Value { return js.Global().Get("host").Get("window") })

// ByID returns the element with that id.
func ByID(id string) js.Value { return Document().Call("getElementById", id) }

// Attrs are attributes to set on an element.
type Attrs map[string]string

// El makes an element of the given class. Each part is Attrs, a string of text, an element or a list of elements.
func El(tag, class string, parts ...any) js.Value {
	element := Document().Call("createElement", tag)
	if class != "" {
		element.Set("className", class)
	}
	Add(element, parts...)
	return element
}

// Add gives element more parts, as in El. A nil or undefined part is left out.
func Add(element js.Value, parts ...any) {
	for _, part := range parts {
		switch part := part.(type) {
		case Attrs:
			for name, value := range part {
				element.Call("setAttribute", name, value)
			}
		case string:
			element.Call("append", part)
		case js.Value:
			if part.Truthy() {
				element.Call("append", part)
			}
		case []js.Value:
			for _, child := range part {
				Add(element, child)
			}
		}
	}
}

// Fill replaces the children of element.
func Fill(element js.Value, parts ...any) {
	element.Call("replaceChildren")
	Add(element, parts...)
}

// Label is an element whose text changes often. Crossing into JavaScript is slow, so it remembers what it shows.
type Label struct {
	Element js.Value
	shown   string
}

// Set shows words.
func (l *Label) Set(words string) {
	if words != l.shown {
		l.shown = words
		l.Element.Set("textContent", words)
	}
}

// Bytes copies data into a new Uint8Array.
func Bytes(data []byte) js.Value {
	array := js.Global().Get("Uint8Array").New(len(data))
	js.CopyBytesToJS(array, data)
	return array
}
