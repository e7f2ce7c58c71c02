// Times the frames of every scene of every lesson: while it trains, or else while its first handle or slider is worked by keys.
// A frame is all the page's work, from reading snapshots to Ebitengine's last WebGL call. Arguments name lessons.
import { launchChromium, newTab } from "../tests/harness/browser.js";
import { scenesOf } from "../tests/harness/course.js";
import { serve } from "../tests/harness/server.js";
import { untilReady } from "../tests/harness/waits.js";

const budget = 4;
const warmUpFrames = 20;
const timedFrames = 60;
const longestWait = 6000;

/** @typedef {{whole: number, painter: number}} Frame */

/** Runs in the page before the lab does, and times each animation frame that paints. */
function recordFrames() {
  /** @type {Frame[]} */
  const frames = [];
  const request = window.requestAnimationFrame.bind(window);
  const painted = () => ({ frames: 0, milliseconds: 0, ...Object(document.querySelector(".plot-stage")).painted });
  window.requestAnimationFrame = (callback) =>
    request((time) => {
      const [before, began] = [painted(), performance.now()];
      callback(time);
      const [whole, after] = [performance.now() - began, painted()];
      if (after.frames > before.frames) frames.push({ whole, painter: after.milliseconds - before.milliseconds });
    });
  Object.assign(window, { timedFrames: frames });
}

/**
 * @param {import("playwright-core").Page} page
 * @returns {Promise<Frame[]>}
 */
async function collect(page) {
  const control = page
    .locator(".plot-handle:visible, .plot-body[data-use=turn], .knob input[type=range]:visible")
    .first();
  /** @type {Frame[]} */
  let frames = [];
  for (
    let turn = 0, end = Date.now() + longestWait;
    frames.length < warmUpFrames + timedFrames && Date.now() < end;
    turn++
  ) {
    const { running } = await page.evaluate(() => window.approxlab.state());
    if (!running && (await control.count())) await control.press(turn % 2 ? "ArrowLeft" : "ArrowRight");
    else await page.waitForTimeout(250);
    frames = await page.evaluate(() => Object(window).timedFrames);
  }
  return frames.slice(Math.min(warmUpFrames, frames.length >> 1));
}

/**
 * @param {number[]} values
 * @param {number} share
 */
const quantile = (values, share) => values.toSorted((a, b) => a - b)[Math.floor(share * (values.length - 1))];

const [host, browser] = await Promise.all([serve(), launchChromium()]);
console.log(
  `Milliseconds a frame at 1280×800, Chromium ${browser.version()}; the budget of Update and Draw is ${budget}.\n`,
);
console.log("| Scene | Frames | Median | 95th percentile | Update and Draw, median |\n|---|---|---|---|---|");
for (const scene of scenesOf(process.argv.slice(2))) {
  const { page } = await newTab(browser);
  await page.addInitScript(recordFrames);
  await page.goto(`${host.url}index.html?${scene.query}&autoplay=1`);
  await untilReady(page);
  const frames = await collect(page);
  await page.context().close();
  const [whole, painter] = [frames.map((frame) => frame.whole), frames.map((frame) => frame.painter)];
  const figures = [quantile(whole, 0.5), quantile(whole, 0.95), quantile(painter, 0.5)];
  const cells = [scene.name, frames.length, ...figures.map((figure) => figure?.toFixed(1) ?? "–")];
  console.log(`| ${cells.join(" | ")} |${figures[2] > budget ? " over budget" : ""}`);
}
await browser.close();
host.close();
