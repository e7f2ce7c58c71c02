// Times whole experiments, from the file to the result, at their usual size and at ten times that:
// on the command line, and through approxlab.run, which shares a sweep among workers.
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { launchChromium } from "../tests/harness/browser.js";
import { root, serve } from "../tests/harness/server.js";
import { openLab, report } from "./training/lab.js";

/** @param {number} out */
const hidden = (out) => [{ type: "dense", out }, { type: "tanh" }];
const layers = [{ type: "flatten" }, ...hidden(64), ...hidden(64), { type: "dense", out: 1 }];
const base = { version: 1, seed: 1, layers, optimizer: { type: "adam", lr: 0.01 } };
const wave = { type: "formula", formula: "sin(2 pi x)", scale: false };

/** @type {(rows: number, width: number) => object} */
const tensor = (rows, width) => ({
  shape: [rows, width],
  data: Array.from({ length: rows * width }, (_, i) => Math.sin(i)),
});

/** @type {Record<string, (size: number) => object>} */
const experiments = {
  "formula, 200 rows": (size) => ({ ...base, data: { ...wave, n: 200 * size }, steps: 2000 }),
  "lines, 600 images": (size) => ({ ...base, data: { type: "lines", n: 600 * size }, steps: 300 }),
  "tensors, 5,000 rows of 10": (size) => ({
    ...base,
    data: { type: "tensors", x: tensor(5000 * size, 10), y: tensor(5000 * size, 1) },
    batch: 32,
    steps: 2000 * size,
  }),
  "width sweep, 35 runs": (size) => ({
    ...base,
    data: { ...wave, n: 30, noise: 0.15 },
    steps: 4000,
    sweep: { field: ["layers[1].out", "layers[3].out"], values: [2, 4, 8, 16, 32, 64, 128], seeds: 5 * size },
  }),
};

const folder = mkdtempSync(join(tmpdir(), "approxlab-"));
const host = await serve();
const browser = await launchChromium();
const { page } = await openLab(browser, host.url);

/** @type {Record<string, (file: string) => unknown>} */
const routes = {
  "command line": (file) => {
    writeFileSync(join(folder, "experiment.json"), file);
    execFileSync(process.execPath, [join(root, "public/approxlab.mjs"), "run", join(folder, "experiment.json")]);
  },
  page: (file) => page.evaluate(async (file) => void (await window.approxlab.run(JSON.parse(file))), file),
};

/** @type {(route: string, experiment: object) => Promise<number>} */
async function seconds(route, experiment) {
  const file = JSON.stringify(experiment);
  const start = performance.now();
  await routes[route](file);
  return (performance.now() - start) / 1000;
}

const startUp = await seconds("command line", { ...base, data: wave, steps: 0 });
report(`the command line starts, measures a network and ends in ${startUp.toFixed(2)} s`, "1 s", startUp < 1);
for (const route of Object.keys(routes)) {
  for (const [name, experiment] of Object.entries(experiments)) {
    const [usual, large] = [await seconds(route, experiment(1)), await seconds(route, experiment(10))];
    const figure = `${route}, ${name}: ${usual.toFixed(2)} s; ten times the size, ${large.toFixed(2)} s`;
    report(figure, "at most 12.5 times as long", large < 12.5 * usual);
  }
}

await browser.close();
host.close();
rmSync(folder, { recursive: true });
