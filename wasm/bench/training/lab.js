// Times Approx Lab as a user's script would: through approxlab.run on the built page.
import { newTab } from "../../tests/harness/browser.js";
import { untilReady } from "../../tests/harness/waits.js";

/** @typedef {import("./workloads.js").Experiment} Experiment */

/** Every contender is warmed up for one round, then gets the best of this many rounds of this length. */
export const timing = { rounds: 5, seconds: 0.2 };

/**
 * Opens the lab with its lesson at rest.
 * @param {import("playwright-core").Browser} browser
 * @param {string} url
 */
export async function openLab(browser, url) {
  const { page } = await newTab(browser, { screen: "embed" });
  await page.goto(`${url}index.html?autoplay=0`);
  await untilReady(page);
  await page.evaluate(() => window.approxlab.pause());

  /** @type {(experiment: Experiment, steps: number) => Promise<any>} */
  const run = async (experiment, steps) => {
    const file = JSON.stringify({ ...experiment, steps });
    const result = await page.evaluate((file) => window.approxlab.run(JSON.parse(file)), file);
    if (result.steps !== steps) throw new Error(`the run ended after ${result.steps} of ${steps} steps`);
    return result;
  };

  /** @param {Experiment} experiment */
  const stepsPerSecond = async (experiment) => {
    let rate = 10 / timing.seconds;
    /** @type {number[]} */
    const rates = [];
    while (rates.length <= timing.rounds) {
      const steps = Math.ceil(rate * timing.seconds);
      const { seconds } = await run(experiment, steps);
      rate = steps / Math.max(seconds, 0.002);
      if (seconds > timing.seconds / 2) rates.push(rate);
    }
    return Math.max(...rates.slice(1));
  };
  return { page, run, stepsPerSecond };
}

/**
 * Prints a figure beside its target.
 * @param {string} figure
 * @param {string} target
 * @param {boolean} met
 */
export function report(figure, target, met) {
  console.log(`${met ? "ok  " : "MISS"} ${figure} (target: ${target})`);
}
