// Runs the Go program under Node.js, with real files, arguments and exit code.
import fs from "node:fs";
import path from "node:path";
import { inertBrowser } from "./inert.js";
import { start, withKernel } from "./instance.js";

/**
 * @param {Uint8Array<ArrayBuffer>} bytes The program, with its kernel section.
 * @param {string[]} argv
 * @param {Record<string, string | undefined>} [env]
 */
export async function runInNode(bytes, argv, env) {
  const program = await withKernel(await WebAssembly.compile(bytes));
  const host = { window: globalThis };
  const instance = await start(program, argv, { ...inertBrowser, fs, path, process, host }, env);
  process.exit(await instance.exited);
}
