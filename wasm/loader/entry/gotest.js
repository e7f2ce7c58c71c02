// What `go test -exec` runs: a test binary, linked to the SIMD kernels.
import { readFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { runInNode } from "../node.js";

const argv = process.argv.slice(2);
const kernelSection = readFileSync(new URL("kernel.section", import.meta.url));
// Go has 8 KB for arguments and environment together, which a whole environment can exceed.
const env = Object.fromEntries(Object.entries(process.env).filter(([, value = ""]) => value.length < 100));
await runInNode(Buffer.concat([readFileSync(argv[0]), kernelSection]), argv, { TMPDIR: tmpdir(), ...env });
