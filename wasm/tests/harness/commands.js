// Runs commands in folders outside the checkout.
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { need } from "./programs.js";
import { root } from "./server.js";

/**
 * Makes a folder that lasts until the test ends.
 * @param {import("node:test").TestContext} t
 */
export function scratchFolder(t) {
  const folder = mkdtempSync(join(tmpdir(), "approxlab "));
  t.after(() => rmSync(folder, { recursive: true }));
  return folder;
}

/**
 * Returns what the command prints, and throws if it fails.
 * @param {string} folder
 * @param {string[]} command
 */
export function runIn(folder, ...command) {
  return execFileSync(command[0], command.slice(1), { cwd: folder, encoding: "utf8", stdio: "pipe" });
}

/**
 * Unpacks one of the zip files in dist/ into a folder, and returns the folder.
 * @param {string} name
 * @param {string} folder
 */
export function unzip(name, folder) {
  runIn(root, need("unzip"), "-q", join("dist", name), "-d", folder);
  return folder;
}

/**
 * Runs an experiment on the command line.
 * @param {import("node:test").TestContext} t
 * @param {object} experiment
 * @param {string[]} [command]
 */
export function runExperiment(t, experiment, command = ["node", join(root, "public/approxlab.mjs")]) {
  const folder = scratchFolder(t);
  writeFileSync(join(folder, "experiment.json"), JSON.stringify(experiment));
  return JSON.parse(runIn(folder, ...command, "run", "experiment.json"));
}
