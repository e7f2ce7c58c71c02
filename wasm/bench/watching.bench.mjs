// Compares training flat out under live plots with the same experiment through approxlab.run, which draws nothing.
import { launchChromium, newTab } from "../tests/harness/browser.js";
import { serve } from "../tests/harness/server.js";
import { untilReady } from "../tests/harness/waits.js";
import { report } from "./training/lab.js";

/** @type {(data: object, width: number, steps: number, batch?: number) => object} */
function experiment(data, width, steps, batch = 0) {
  const hidden = [{ type: "dense", out: width }, { type: "tanh" }];
  const layers = [{ type: "flatten" }, ...hidden, ...hidden, { type: "dense", out: 1 }];
  return { data, layers, steps, batch, optimizer: { type: "adam", lr: 0.003 } };
}

/** @param {number} n */
const wave = (n) => ({ type: "formula", formula: "sin(8 pi x)", n });
const workloads = [
  { name: "tiny", experiment: experiment(wave(30), 8, 1_500_000), panels: ["curve", "residual", "history"] },
  { name: "spectral", experiment: experiment(wave(200), 64, 25_000), panels: ["curve", "residual", "history"] },
  { name: "batches", experiment: experiment(wave(2000), 32, 250_000, 32), panels: ["curve", "residual", "history"] },
  { name: "lines", experiment: experiment({ type: "lines" }, 64, 4000), panels: ["history"] },
];
const scenes = workloads.map(({ name, experiment, panels }) => ({
  id: name,
  title: name,
  runs: [{ name: "net", experiment }],
  panels: panels.map((type) => ({ type, runs: ["net"] })),
  readouts: [{ label: "Loss", value: "net.test.loss" }],
}));

const lesson = { version: 1, id: "watching", title: "Watching", scenes };
const host = await serve({ pages: { "lesson.json": JSON.stringify(lesson) } });
const browser = await launchChromium();

for (const { name, experiment } of workloads) {
  const { page } = await newTab(browser);
  await page.goto(`${host.url}index.html?src=lesson.json&scene=${name}&speed=max&autoplay=0`);
  await untilReady(page);
  const share = await page.evaluate(async (experiment) => {
    const lab = window.approxlab;
    await lab.run(experiment); // lets the browser finish compiling
    const { seconds } = await lab.run(experiment);
    const start = performance.now();
    lab.play();
    while (!lab.state().done) await new Promise((resolve) => setTimeout(resolve, 20));
    return (1000 * seconds) / (performance.now() - start);
  }, experiment);
  report(`${name}: with plots on, training keeps ${Math.round(100 * share)}% of its rate`, "85%", share >= 0.85);
  await page.context().close();
}

await browser.close();
host.close();
