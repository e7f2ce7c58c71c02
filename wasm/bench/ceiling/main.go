// Ceiling prints, as JSON, the module with which the benchmark measures the register-only SIMD rate.
package main

import (
	"encoding/json"
	"log"
	"os"

	"approxlab/core/kernel/gen"
)

func main() {
	if err := json.NewEncoder(os.Stdout).Encode(map[string]any{"module": gen.Ceiling(), "operations": gen.CeilingOperations}); err != nil {
		log.Fatal(err)
	}
}
