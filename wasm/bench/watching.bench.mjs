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

/**
 * Returns the rate under plots as a share of the rate without.
 * @param {{name: string, experiment: object}} workload
 * @param {boolean} webGL
 */
async function shareKept({ name, experiment }, webGL) {
  const { page } = await newTab(browser);
  if (!webGL) await page.addInitScript("HTMLCanvasElement.prototype.getContext = () => null");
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
  await page.context().close();
  return share;
}

// With no GPU, WebGL runs on the cores that train. The second figure has every probe, snapshot, figure and label, but no pixels.
for (const workload of workloads) {
  const [drawn, undrawn] = [await shareKept(workload, true), await shareKept(workload, false)];
  const figures = `${Math.round(100 * drawn)}% of its rate; without the software WebGL, ${Math.round(100 * undrawn)}%`;
  report(`${workload.name}: with plots on, training keeps ${figures}`, "85%", drawn >= 0.85);
}

await browser.close();
host.close();
