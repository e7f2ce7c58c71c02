// Command site builds, serves and packages the site. build.sh runs it from the top of the repository.
package main

import (
	"flag"
	"fmt"
	"os"
)

func main() {
	flag.Parse()
	if err := run(flag.Arg(0)); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func run(command string) error {
	if command == "runner" {
		return writeTestRunner(".cache")
	}
	built, err := build()
	if err != nil {
		return err
	}
	if err := built.site.replace("public", "assets"); err != nil {
		return err
	}
	switch command {
	case "serve":
		return serve("public")
	case "package":
		dist, err := built.packages()
		if err != nil {
			return err
		}
		return dist.write("dist")
	}
	return nil
}
