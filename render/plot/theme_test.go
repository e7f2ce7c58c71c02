package plot

import (
	"flag"
	"fmt"
	"os"
	"strings"
	"testing"
)

var update = flag.Bool("update", false, "rewrite public/css/roles.css from the themes")

func TestStylesheetIsWrittenFromTheThemes(t *testing.T) {
	const path = "../../public/css/roles.css"
	variables := func(theme *Theme, indent string) string {
		var lines strings.Builder
		for _, swatch := range swatches {
			fmt.Fprintf(&lines, "%s  --role-%s: %s;\n", indent, swatch.role, Hex(theme.Color(swatch.role)))
			fmt.Fprintf(&lines, "%s  --role-%s-text: %s;\n", indent, swatch.role, Hex(theme.TextColor(swatch.role)))
		}
		return indent + ":root {\n" + lines.String() + indent + "}\n"
	}
	want := "/* Written from render/plot/theme.go by `go test ./render/plot -update`. */\n\n" +
		variables(Light, "") + "\n@media (prefers-color-scheme: dark) {\n" + variables(Dark, "  ") + "}\n"
	if *update {
		if err := os.WriteFile(path, []byte(want), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	if got, err := os.ReadFile(path); err != nil || string(got) != want {
		t.Errorf("%s is out of date: run go test ./render/plot -update (%v)", path, err)
	}
}
