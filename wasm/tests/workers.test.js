// Training in the page's workers: the same bits as on the command line, whatever befalls a worker.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { eventually, openHost, openTab, state, untilDone, untilReady, untilStep } from "./harness/lab.js";
import { root } from "./harness/server.js";

/** @typedef {import("playwright-core").Page} Page */

const samples = join(root, "core/experiment/testdata/version1");
/** @param {string} name */
const sample = (name) => JSON.parse(readFileSync(join(samples, name), "utf8"));
/** @param {string} name */
const onCommandLine = (name) =>
  JSON.parse(
    execFileSync(process.execPath, [join(root, "public/approxlab.mjs"), "run", join(samples, name)]).toString(),
  );
/** @type {(page: Page, experiment: object) => Promise<any>} */
const onPage = (page, experiment) => page.evaluate((experiment) => window.approxlab.run(experiment), experiment);
/** @param {object} result */
const untimed = (result) => JSON.stringify(result, (key, value) => (key === "seconds" ? undefined : value));

/** A lesson with no plots to draw. With its toggle on, the first step alone would take minutes. */
const lesson = {
  version: 1,
  id: "workers",
  title: "Workers",
  knobs: [{ name: "heavy", type: "toggle", label: "Heavy", default: false }],
  scenes: [
    {
      id: "train",
      title: "Train",
      knobs: ["heavy"],
      seconds: 3,
      runs: [
        {
          name: "net",
          experiment: {
            ...sample("formula.json"),
            data: { ...sample("formula.json").data, n: "=200 + 999800*heavy" },
            layers: [
              { $repeat: "=1 + 3*heavy", of: [{ type: "dense", out: "=16 + 1008*heavy" }, { type: "tanh" }] },
              { type: "dense", out: 1 },
            ],
          },
        },
      ],
      panels: [{ type: "table", when: "0" }],
      readouts: [{ label: "Loss, in trillionths", value: "1e12*net.train.loss" }],
    },
  ],
};

/**
 * @param {import("node:test").TestContext} t
 * @param {{headers?: Record<string, string>, expectErrors?: RegExp, query?: string}} [options]
 */
async function openLesson(t, { headers, expectErrors, query = "" } = {}) {
  const host = await openHost(t, { pages: { "lesson.json": JSON.stringify(lesson) }, headers });
  const page = await openTab(t, { expectErrors });
  await page.goto(`${host.url}index.html?src=lesson.json&${query}`);
  await untilReady(page);
  return page;
}

test("the page and the command line give the same result, to the bit", async (t) => {
  const page = await openLesson(t);
  for (const name of ["options.json", "sweep.json"]) {
    assert.equal(untimed(await onPage(page, sample(name))), untimed(onCommandLine(name)));
  }
  await assert.rejects(onPage(page, { ...sample("formula.json"), steps: -1 }), /steps: /);
});

/** @type {(page: Page, step: number) => Promise<void>} */
const playPast = (page, step) =>
  page.evaluate(async (step) => {
    window.approxlab.play();
    while (window.approxlab.state().step <= step) await new Promise((resolve) => setTimeout(resolve, 10));
    window.approxlab.pause();
  }, step);

test("a run whose worker fails, or vanishes without a word, ends as if nothing had happened", async (t) => {
  const page = await openLesson(t, { expectErrors: /out of memory/, query: "autoplay=0" });
  await playPast(page, 10);
  for (const mishap of ["reportError(new Error('out of memory'))", "close()"]) {
    const [worker] = page.workers();
    await Promise.all([
      new Promise((resolve) => worker.once("close", resolve)),
      worker.evaluate(mishap).catch(() => {}),
    ]);
    await playPast(page, (await state(page)).step + 50);
  }
  await page.evaluate(() => window.approxlab.play());
  await untilDone(page);
  const { train } = await onPage(page, sample("formula.json"));
  await page.getByText(Math.round(1e12 * train.loss).toLocaleString("en"), { exact: true }).waitFor();
});

test("a knob cancels a run in the middle of a very long step", async (t) => {
  const page = await openLesson(t, { query: "heavy=1" });
  await eventually("a worker", () => page.workers().length > 0);
  const [stuck] = page.workers();
  await page.waitForTimeout(500); // for the job to reach it
  await page.getByLabel("Heavy").click();
  await untilStep(page, 1);
  await eventually("the stuck worker's end", () => !page.workers().includes(stuck));
});

test("where workers are forbidden, the page trains by itself to the same bits", async (t) => {
  const page = await openLesson(t, {
    headers: { "Content-Security-Policy": "worker-src 'none'" },
    expectErrors: /worker-src/,
  });
  await untilStep(page, 1);
  assert.equal((await onPage(page, sample("formula.json"))).checksum, onCommandLine("formula.json").checksum);
  assert.equal(page.workers().length, 0);
});
