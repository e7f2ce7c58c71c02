package main

import (
	"encoding/base64"
	"errors"
)

// release is one build of the lab.
type release struct {
	site   files
	facts  facts
	styles []byte
}

func build() (*release, error) {
	program, err := compileProgram()
	if err != nil {
		return nil, err
	}
	packed := compress(program)
	worker, workerErr := bundleScript("worker", facts{})
	styles, stylesErr := bundleStyles()
	if err := errors.Join(workerErr, stylesErr); err != nil {
		return nil, err
	}

	site := files{}
	programScript := []byte(`window.approxlabProgram="` + base64.StdEncoding.EncodeToString(packed) + `";`)
	known := facts{
		Program: programFacts{
			File:          site.addAsset("program", ".wasm.gz", packed),
			Script:        site.addAsset("program", ".js", programScript),
			Bytes:         len(packed),
			UnpackedBytes: len(program),
		},
		Worker:  workerFacts{File: site.addAsset("worker", ".js", worker), Source: string(worker)},
		Words:   loaderWords(),
		Lessons: previews(),
	}
	loader, loaderErr := bundleScript("page", known)
	var pageErr, cliErr, schemaErr, licencesErr error
	site["index.html"], pageErr = page(
		`<link rel="stylesheet" href="`+site.addAsset("styles", ".css", styles)+`">`,
		`<script src="`+site.addAsset("loader", ".js", loader)+`" charset="utf-8"></script>`, "")
	site["approxlab.mjs"], cliErr = bundleScript("cli", known)
	site["lesson.schema.json"], schemaErr = lessonSchema()
	site[licencesFile], licencesErr = licences()
	return &release{site, known, styles}, errors.Join(loaderErr, pageErr, cliErr, schemaErr, licencesErr)
}
