// Times training beside TensorFlow.js, jax-js and ConvNetJS in one Chromium run, and beside native PyTorch if it is there.
// Arguments keep only the workloads or groups so named. SEED repeats a run's random shapes.
import { execFileSync, spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { cpus } from "node:os";
import { join } from "node:path";
import { launchChromium, newTab } from "../tests/harness/browser.js";
import { root, serve } from "../tests/harness/server.js";
import { openLab, report, timing } from "./training/lab.js";
import { architectures, experimentFor, randomShapes, standard } from "./training/workloads.js";

/** @typedef {import("./peers/race.js").Timed} Timed */
/** @typedef {import("./training/workloads.js").Experiment} Experiment */

const here = join(root, "wasm/bench");
const rules = { ...timing, checkSteps: 5 };
const seed = Number(process.env.SEED ?? Date.now() % 1e9);
const groups = [
  { name: "standard", workloads: standard, each: 4, mean: 10 },
  { name: "random", workloads: randomShapes(seed), each: 3, mean: 8 },
  { name: "architectures", workloads: architectures, each: 4, mean: 4 },
];
const peers = {
  "TensorFlow.js": {
    module: "tensorflow",
    scripts: [
      "@tensorflow/tfjs/dist/tf.es2017.min.js",
      "@tensorflow/tfjs-backend-wasm/dist/tf-backend-wasm.es2017.min.js",
    ],
  },
  "jax-js": { module: "jax", scripts: [] },
  ConvNetJS: { module: "convnet", scripts: ["convnetjs/build/convnet.js"] },
};

/**
 * Times a peer in a fresh tab, so that no earlier workload weighs on it.
 * @param {{module: string, scripts: string[]}} peer
 * @param {Experiment} experiment
 * @returns {Promise<Timed[]>}
 */
async function racePeer({ module, scripts }, experiment) {
  const { page } = await newTab(browser);
  await page.goto(`${peerHost.url}index.html`);
  for (const script of scripts) await page.addScriptTag({ url: `node_modules/${script}` });
  const routes = await page.evaluate(
    async ([address, request]) => (await import(address)).race(...JSON.parse(request)),
    [`${peerHost.url}peers/race.js`, JSON.stringify([module, experiment, rules])],
  );
  await page.context().close();
  return routes;
}

/**
 * @param {Experiment[]} experiments
 * @returns {Timed[][]}
 */
function racePyTorch(experiments) {
  if (!python) return experiments.map(() => []);
  const input = JSON.stringify({ rules, experiments });
  return JSON.parse(execFileSync(python, [join(here, "peers/pytorch.py")], { input, encoding: "utf8" }));
}

/**
 * Returns the rate of a peer's fastest route, having checked that each route trains to the same loss as we do.
 * @param {string} peer
 * @param {Timed[]} routes
 * @param {number} ourLoss
 */
function fastest(peer, routes, ourLoss) {
  for (const { route, loss = ourLoss } of routes) {
    if (!(Math.abs(loss / ourLoss - 1) < 1e-3)) throw new Error(`${peer} (${route}) reached ${loss}, not ${ourLoss}`);
  }
  return Math.max(0, ...routes.map(({ rate }) => rate));
}

/** @param {(typeof groups)[number]} group */
async function raceGroup({ name, workloads, each, mean }) {
  const experiments = workloads.map(experimentFor);
  const native = racePyTorch(experiments);
  const columns = ["Approx Lab", ...Object.keys(peers), "PyTorch", "× best peer", "× PyTorch"];
  /** @type {(first: string, cells: string[]) => void} */
  const printRow = (first, cells) => console.log(first.padEnd(30) + cells.map((cell) => cell.padStart(14)).join(""));
  printRow(`\n${name}, steps per second`.padEnd(31), columns);

  const ratios = [];
  for (const [i, experiment] of experiments.entries()) {
    const { loss } = (await lab.run(experiment, rules.checkSteps)).train;
    const ours = await lab.stepsPerSecond(experiment);
    const rates = [];
    for (const [peer, setup] of Object.entries(peers))
      rates.push(fastest(peer, await racePeer(setup, experiment), loss));
    const pytorch = fastest("PyTorch", native[i], loss);
    ratios.push(ours / Math.max(...rates));
    printRow(workloads[i].name, [ours, ...rates, pytorch, ratios[i], ours / pytorch].map(figure));
  }
  const [least, geometric] = [Math.min(...ratios), ratios.reduce((a, b) => a * b) ** (1 / ratios.length)];
  report(`at least ${figure(least)}× the fastest peer`, `${each}×`, least >= each);
  report(`${figure(geometric)}× as a geometric mean`, `${mean}×`, geometric >= mean);
}

/** @param {number} value */
function figure(value) {
  return value > 0 && value < Infinity ? value.toLocaleString("en", { maximumSignificantDigits: 3 }) : "-";
}

if (!existsSync(join(here, "node_modules")))
  execFileSync("npm", ["ci", "--ignore-scripts"], { cwd: here, stdio: "inherit" });
const python = [process.env.PYTHON, join(root, ".cache/pytorch/bin/python"), "python3"].find(
  (program) => program && spawnSync(program, ["-c", "import torch"]).status === 0,
);
const [labHost, peerHost] = [await serve(), await serve({ dir: here, pages: { "index.html": "<!doctype html>" } })];
const browser = await launchChromium();
const lab = await openLab(browser, labHost.url);
console.log(`Chromium ${browser.version()} on ${cpus()[0].model}; random shapes from SEED=${seed}`);
if (!python) console.log("No PyTorch: to time it too, set PYTHON to a Python that has it.");

const wanted = process.argv.slice(2);
for (const group of groups) {
  const workloads = group.workloads.filter(
    ({ name }) => wanted.length === 0 || wanted.includes(name) || wanted.includes(group.name),
  );
  if (workloads.length > 0) await raceGroup({ ...group, workloads });
}
await browser.close();
labHost.close();
peerHost.close();
