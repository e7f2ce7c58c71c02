// Times tables in and files out of the sandbox, in the page and on the command line, at three sizes.
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { launchChromium, newTab } from "../tests/harness/browser.js";
import { root, serve } from "../tests/harness/server.js";
import { untilReady } from "../tests/harness/waits.js";

const sizes = process.argv[2] ? [Number(process.argv[2])] : [10_000, 100_000, 1_000_000];
const products = { "weights ms": "Trained network", "script ms": "PyTorch script", "CSV ms": "Predictions as CSV" };

/** Five columns, as a spreadsheet would save them. @param {number} rows */
function table(rows) {
  const lines = Array.from({ length: rows }, (_, i) => {
    const [height, weight] = [170 + 20 * Math.sin(i), 70 + 25 * Math.sin(i * 1.7)];
    return [height.toFixed(1), weight.toFixed(2), 18 + (i % 60), "fm"[i % 2], "SML"[Math.floor((weight - 44) / 18)]];
  });
  return ["height,weight,age,sex,size", ...lines].join("\r\n");
}

/** Runs in the page. It keeps, in `window.stall`, the longest time for which a timer was held up. */
function watchStalls() {
  let last = performance.now();
  setInterval(() => {
    const now = performance.now();
    Object.assign(window, { stall: Math.max(Reflect.get(window, "stall") ?? 0, now - last) });
    last = now;
  }, 4);
}

/** @param {() => unknown} action */
async function milliseconds(action) {
  const start = performance.now();
  await action();
  return Math.round(performance.now() - start);
}

/**
 * @param {import("playwright-core").Page} page
 * @param {string} file
 */
async function timePage(page, file) {
  const longestStall = async () => Math.round(await page.evaluate("[stall, (stall = 0)][0]"));
  /** @param {string} selector @param {string} words */
  const until = (selector, words) =>
    page.waitForFunction(([at, text]) => document.querySelector(at)?.textContent?.includes(text), [selector, words], {
      polling: 10,
    });
  await page.waitForTimeout(2000); // for the worker to start
  await page.evaluate(watchStalls);
  /** @type {Record<string, number>} */
  const times = {};
  times["preview ms"] = await milliseconds(async () => {
    await page.setInputFiles("#sandbox-open", file);
    await until(".sandbox-rows", "Rows in use");
  });
  times["first plot ms"] = times["preview ms"] + (await milliseconds(() => until("[data-plot]", "Confusion matrix")));
  await page.waitForTimeout(1000); // storing the table is part of taking it in
  times["stall in ms"] = await longestStall();
  await page.click("#sandbox-tab-save");
  for (const [column, name] of Object.entries(products)) {
    times[column] = await milliseconds(() =>
      Promise.all([page.waitForEvent("download"), page.getByRole("button", { name }).click()]),
    );
  }
  return { ...times, "stall out ms": await longestStall() };
}

/** @param {string} folder */
function timeCommandLine(folder) {
  const data = { type: "table", file: "table.csv", x: [1, 2, 3], y: "size" };
  const experiment = { data, layers: [{ type: "dense", out: 3 }], loss: "softmax_cross_entropy", steps: 0 };
  writeFileSync(join(folder, "run.json"), JSON.stringify(experiment));
  return milliseconds(() =>
    execFileSync("node", [join(root, "public/approxlab.mjs"), "run", join(folder, "run.json")]),
  );
}

const [host, browser, folder] = [await serve(), await launchChromium(), mkdtempSync(join(tmpdir(), "approxlab-"))];
/** @type {Record<string, object>} */
const results = {};
try {
  for (const rows of sizes) {
    const file = join(folder, "table.csv");
    writeFileSync(file, table(rows));
    const { page } = await newTab(browser);
    page.setDefaultTimeout(300_000);
    await page.goto(`${host.url}index.html?lesson=sandbox&autoplay=0`);
    await untilReady(page);
    const times = await timePage(page, file);
    await page.context().close();
    const megabytes = Number((statSync(file).size / 1e6).toFixed(1));
    results[`${rows} rows`] = { MB: megabytes, ...times, "command line ms": await timeCommandLine(folder) };
  }
} finally {
  await browser.close();
  host.close();
  rmSync(folder, { recursive: true });
}
console.log("Target: 100,000 rows load within 2000 ms, with no long stall, and time grows in proportion to size.");
console.table(results);
