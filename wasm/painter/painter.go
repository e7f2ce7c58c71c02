//go:build js

// Package painter is the role of the instance that runs Ebitengine. Its host is wasm/loader/painter.js.
package painter

import (
	"slices"
	"syscall/js"

	"approxlab/render/live"
	"approxlab/render/mesh"
)

// Main paints each mesh that the host hands over. It returns only if drawing fails.
func Main() {
	host := js.Global().Get("host")
	var data []byte
	err := live.Run(func() mesh.Mesh {
		array := host.Get("mesh")
		if !array.Truthy() {
			return mesh.Mesh{}
		}
		size := array.Length()
		data = slices.Grow(data[:0], size)[:size]
		js.CopyBytesToGo(data, array)
		return mesh.Decode(data)
	})
	js.Global().Get("console").Call("warn", "painter: "+err.Error())
}
