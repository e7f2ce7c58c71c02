package main

import (
	"html"
	"os"
	"strings"

	"approxlab/core/text"
)

// loadingScreen is filled in by wasm/loader/screen.js.
const loadingScreen = `<section id="loading">
<h1>Approx Lab</h1>
<p class="question"></p>
<progress aria-labelledby="loading-status"></progress>
<p id="loading-status" role="status"></p>
<button type="button" hidden></button>
</section>
`

// page fills the template with the given HTML for the styles and the loader, and any to go at its end.
func page(styles, loader, end string) ([]byte, error) {
	template, err := os.ReadFile("public/index.template.html")
	var noScript strings.Builder
	for _, lang := range text.Langs {
		noScript.WriteString(`<p lang="` + string(lang) + `">` + html.EscapeString(lang.Say("loader.no_script")) + "</p>")
	}
	return []byte(strings.NewReplacer(
		"<!-- build:head -->", styles,
		"<!-- build:loading -->", loadingScreen+"<noscript>"+noScript.String()+"</noscript>\n"+loader,
		"</body>", end+"</body>",
	).Replace(string(template))), err
}
