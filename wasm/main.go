//go:build js

// Command wasm is the lab's one WebAssembly program. The loader compiles it once and starts it in several
// roles, named by the first argument: a program for each would not fit the download budget.
package main

import (
	"os"

	"approxlab/wasm/cli"
	"approxlab/wasm/page"
	"approxlab/wasm/painter"
	"approxlab/wasm/worker"
)

var roles = map[string]func(){
	"page":    page.Main,
	"painter": painter.Main,
	"worker":  worker.Main,
	"cli":     cli.Main,
}

func main() { roles[os.Args[0]]() }
