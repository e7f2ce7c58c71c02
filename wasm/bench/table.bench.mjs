// Times tables in and files out of the sandbox, in the page and on the command line, at three sizes.
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { root } from "../tests/harness/server.js";
import { inChosenEngine } from "./engine.js";

const sizes = process.argv[2] ? process.argv.slice(2).map(Number) : [10_000, 100_000, 1_000_000];
const products = { "weights ms": "Trained network", "script ms": "PyTorch script", "CSV ms": "Predictions as CSV" };

/** Five columns, as a spreadsheet would save them. @param {number} rows */
function table(rows) {
  const lines = Array.from({ length: rows }, (_, i) => {
    const [height, weight] = [170 + 20 * Math.sin(i), 70 + 25 * Math.sin(i * 1.7)];
    return [height.toFixed(1), weight.toFixed(2), 18 + (i % 60), "fm"[i % 2], "SML"[Math.floor((weight - 44) / 18)]];
  });
  return ["height,weight,age,sex,size", ...lines].join("\r\n");
}

/**
 * Runs in the page. It opens a table and saves each product, and notes the longest that a timer was held up.
 * @param {string} text
 * @param {Record<string, string>} products
 */
async function timePage(text, products) {
  let [last, stall, saved] = [0, 0, false];
  const pause = (milliseconds = 4) => new Promise((resolve) => setTimeout(resolve, milliseconds));
  /** @type {(action: () => void, done: () => unknown) => Promise<number>} */
  const time = async (action, done) => {
    const start = performance.now();
    for (last = start, action(); !done(); last = performance.now()) {
      await pause();
      stall = Math.max(stall, performance.now() - last);
    }
    return Math.round(performance.now() - start);
  };
  /** @type {(selector: string, words: string) => any} */
  const find = (selector, words) =>
    [...document.querySelectorAll(selector)].find((at) => at.textContent?.includes(words));
  HTMLAnchorElement.prototype.click = () => {
    saved = true;
  };
  await pause(2000); // for the worker to start
  const picked = new DataTransfer();
  picked.items.add(new File([text], "table.csv"));
  const pick = () =>
    Object.assign(find("#sandbox-open", ""), { files: picked.files }).dispatchEvent(
      new Event("change", { bubbles: true }),
    );

  /** @type {Record<string, number>} */
  const times = { "preview ms": await time(pick, () => find(".sandbox-rows", "Rows in use")) };
  times["first plot ms"] = times["preview ms"] + (await time(pause, () => find("[data-plot]", "Confusion matrix")));
  const stored = performance.now() + 1000; // storing the table is part of taking it in
  await time(pause, () => performance.now() > stored);
  [times["stall in ms"], stall] = [Math.round(stall), 0];
  await time(
    () => find("#sandbox-tab-save", "").click(),
    () => find("button", "Trained network"),
  );
  for (const [column, name] of Object.entries(products)) {
    saved = false;
    times[column] = await time(
      () => find("button", name).click(),
      () => saved,
    );
  }
  return { ...times, "stall out ms": Math.round(stall) };
}

/** @param {string} text */
function timeCommandLine(text) {
  const folder = mkdtempSync(join(tmpdir(), "approxlab-"));
  const data = { type: "table", file: "table.csv", x: [1, 2, 3], y: "size" };
  const experiment = { data, layers: [{ type: "dense", out: 3 }], loss: "softmax_cross_entropy", steps: 0 };
  writeFileSync(join(folder, "table.csv"), text);
  writeFileSync(join(folder, "run.json"), JSON.stringify(experiment));
  const start = performance.now();
  execFileSync("node", [join(root, "public/approxlab.mjs"), "run", join(folder, "run.json")]);
  const milliseconds = Math.round(performance.now() - start);
  rmSync(folder, { recursive: true });
  return milliseconds;
}

/** @type {Record<string, object>} */
const results = {};
for (const rows of sizes) {
  const text = table(rows);
  await inChosenEngine(async (lab) => {
    await lab.open("lesson=sandbox&autoplay=0");
    results[`${rows} rows`] = await lab.call(timePage, text, products);
  });
  Object.assign(results[`${rows} rows`], { "command line ms": timeCommandLine(text) });
}
console.log("Target: 100,000 rows load within 2000 ms, with no long stall, and time grows in proportion to size.");
console.table(results);
