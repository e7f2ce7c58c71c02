package main

import (
	"bytes"
	"compress/gzip"
	"encoding/binary"
	"fmt"
	"os"
	"os/exec"
	"strings"

	"approxlab/core/kernel/gen"
)

// goTool runs the go command for the browser and returns what it prints.
func goTool(args ...string) (string, error) {
	command := exec.Command("go", args...)
	command.Env = append(os.Environ(), "GOOS=js", "GOARCH=wasm")
	command.Stderr = os.Stderr
	output, err := command.Output()
	if err != nil {
		return "", fmt.Errorf("go %s: %w", args[0], err)
	}
	return strings.TrimSpace(string(output)), nil
}

// compileProgram returns the WebAssembly program with its kernels.
func compileProgram() ([]byte, error) {
	const output = ".cache/approxlab.wasm" // kept, so that Go can skip linking when nothing has changed
	if _, err := goTool("build", "-trimpath", "-buildvcs=false", "-ldflags=-s -w", "-o", output, "./wasm"); err != nil {
		return nil, err
	}
	program, err := os.ReadFile(output)
	return append(program, kernelSection()...), err
}

// kernelSection wraps the SIMD module as a custom section, which any module may have appended.
func kernelSection() []byte {
	const name = "kernel"
	content := append(append([]byte{byte(len(name))}, name...), gen.Module()...)
	return append(binary.AppendUvarint([]byte{0}, uint64(len(content))), content...)
}

func compress(data []byte, level int) []byte {
	var packed bytes.Buffer
	// The level is valid and a buffer takes every write.
	writer, _ := gzip.NewWriterLevel(&packed, level)
	_, _ = writer.Write(data)
	_ = writer.Close()
	return packed.Bytes()
}

// writeTestRunner writes the script for `go test -exec`, which links a test binary to the kernels.
func writeTestRunner(dir string) error {
	script, err := bundleScript("gotest", facts{})
	if err != nil {
		return err
	}
	return files{"gotest.mjs": script, "kernel.section": kernelSection()}.write(dir)
}
