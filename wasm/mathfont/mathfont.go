//go:build js

// Package mathfont supplies the font of formulas. Android and many Linux systems have none with the table that
// places exponents and stretches brackets.
package mathfont

import (
	_ "embed"

	"approxlab/wasm/dom"
)

// The font is STIX Two Math, cut down with fontTools to what core/text/markup can write:
//
//	pyftsubset STIXTwoMath-Regular.woff2 --unicodes-file=unicodes.txt --flavor=woff2 --no-hinting --layout-features=ssty,dtls
//
//go:embed stix-two-math.woff2
var font []byte

// Install adds it to the page. It comes as bytes, since a course site's policy or sandbox can refuse a font's address.
func Install() {
	dom.Document().Get("fonts").Call("add", dom.Window().Get("FontFace").New("Lab Math", dom.Bytes(font)))
}
