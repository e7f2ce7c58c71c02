// Measures how near training comes to the processor's limit, and whether it stays as fast on long runs and large batches.
import { execFileSync } from "node:child_process";
import { launchChromium } from "../tests/harness/browser.js";
import { programMegabytes, withMemorySpy } from "../tests/harness/memory.js";
import { root, serve } from "../tests/harness/server.js";
import { openLab, report } from "./training/lab.js";
import { architectures, experimentFor, perceptron, standard } from "./training/workloads.js";

const host = await serve({ send: withMemorySpy });
const browser = await launchChromium();
const lab = await openLab(browser, host.url);
const workloads = [...standard, ...architectures];

/** Returns the register-only rate in GFLOP/s. */
function ceiling() {
  const printed = execFileSync("go", ["run", "-trimpath", "./wasm/bench/ceiling"], { cwd: root, encoding: "utf8" });
  return lab.page.evaluate(async ({ module, operations }) => {
    const bytes = Uint8Array.from(atob(module), (letter) => letter.charCodeAt(0));
    const { instance } = await WebAssembly.instantiate(bytes, { env: { mem: new WebAssembly.Memory({ initial: 1 }) } });
    const spin = /** @type {(rounds: number) => void} */ (instance.exports.spin);
    const rounds = 1e7;
    const rates = Array.from({ length: 12 }, () => {
      const start = performance.now();
      spin(rounds);
      return (rounds * operations) / (performance.now() - start) / 1e6;
    });
    return Math.max(...rates);
  }, JSON.parse(printed));
}

// A network with no activations is matrix products and little else. Its first layer has two, and the others three.
async function products() {
  const limit = await ceiling();
  console.log(`Register-only SIMD rate: ${limit.toFixed(1)} GFLOP/s`);
  for (const width of [64, 256, 1024]) {
    const rows = 512;
    const rate = await lab.stepsPerSecond(experimentFor(perceptron([64, width, width, 1], "identity", rows)));
    const gflops = (rate * 2 * rows * width * (2 * 64 + 3 * width + 3)) / 1e9;
    const share = `${gflops.toFixed(1)} GFLOP/s, ${Math.round((100 * gflops) / limit)}% of that`;
    report(`whole steps of 64-${width}-${width}-1 ×${rows}: ${share}`, "65%", gflops >= 0.65 * limit);
  }
}

/** Returns the steps per second of each workload. */
async function memory() {
  const rates = [];
  for (const workload of workloads) rates.push(await lab.stepsPerSecond(experimentFor(workload)));
  const largest = Math.max(...(await Promise.all(lab.page.workers().map(programMegabytes))));
  report(
    `the largest engine holds ${largest.toFixed(0)} MB after all the workloads`,
    "64 MB",
    largest > 0 && largest < 64,
  );
  return rates;
}

/** @param {number[]} rates */
async function largeBatches(rates) {
  for (const [i, workload] of workloads.entries()) {
    const cost = rates[i] / (await lab.stepsPerSecond(experimentFor({ ...workload, rows: 10 * workload.rows })));
    report(`${workload.name}: ten times the batch takes ${cost.toFixed(1)} times as long`, "about 10", cost < 12.5);
  }
}

// Dead ReLUs, confident logits and weight decay all drive numbers towards the denormals, which some processors are slow on.
async function longRuns() {
  const base = experimentFor({ ...perceptron([2, 64, 64, 1], "relu", 16), loss: "bce_with_logits" });
  for (const decay of [0, 0.001]) {
    const experiment = { ...base, optimizer: { type: "adam", lr: 0.01, weight_decay: decay } };
    const [early, steps] = [await lab.stepsPerSecond(experiment), 400_000];
    const slowdown = (early * (await lab.run(experiment, steps)).seconds) / steps;
    report(
      `weight decay ${decay}: a step of a long run takes ${slowdown.toFixed(2)} times as long`,
      "about 1",
      slowdown < 1.25,
    );
  }
}

const rates = await memory(); // first, as a WebAssembly memory never shrinks
await products();
await largeBatches(rates);
await longRuns();
await browser.close();
host.close();
