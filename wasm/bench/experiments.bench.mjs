// Times whole experiments, from the file to the result, at their usual size and at ten times that:
// on the command line, and through approxlab.run, which shares a sweep among workers.
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { root } from "../tests/harness/server.js";
import { inChosenEngine } from "./engine.js";
import { report } from "./training/lab.js";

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

/** @type {(route: string, run: (file: string) => unknown) => Promise<void>} */
async function timeRoute(route, run) {
  /** @param {object} experiment */
  const seconds = async (experiment) => {
    const [file, start] = [JSON.stringify(experiment), performance.now()];
    await run(file);
    return (performance.now() - start) / 1000;
  };
  const startUp = await seconds({ ...base, data: wave, steps: 0 });
  report(`${route}, no steps: ${startUp.toFixed(2)} s`, "1 s", startUp < 1);
  for (const [name, experiment] of Object.entries(experiments)) {
    const [usual, large] = [await seconds(experiment(1)), await seconds(experiment(10))];
    const figure = `${route}, ${name}: ${usual.toFixed(2)} s; ten times the size, ${large.toFixed(2)} s`;
    report(figure, "at most 12.5 times as long", large < 12.5 * usual);
  }
}

if (!process.env.ENGINE) {
  const folder = mkdtempSync(join(tmpdir(), "approxlab-"));
  await timeRoute("command line", (file) => {
    writeFileSync(join(folder, "experiment.json"), file);
    execFileSync(process.execPath, [join(root, "public/approxlab.mjs"), "run", join(folder, "experiment.json")]);
  });
  rmSync(folder, { recursive: true });
}
await inChosenEngine(async (lab) => {
  await lab.open("autoplay=0");
  const inPage = async (/** @type {string} */ file) => Boolean(await window.approxlab.run(JSON.parse(file)));
  await timeRoute("page", (file) => lab.call(inPage, file));
});
