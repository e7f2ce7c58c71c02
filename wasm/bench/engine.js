// The browser that a benchmark runs in. ENGINE is chromium, firefox or webkit; SLOWDOWN slows Chromium's page.
import { engines } from "../tests/harness/engines.js";
import { serve } from "../tests/harness/server.js";
import { eventually } from "../tests/harness/waits.js";

/**
 * @typedef {object} Lab
 * @property {(query: string) => Promise<unknown>} open Opens the lab and waits until it is ready.
 * @property {(inPage: Function, ...args: unknown[]) => Promise<any>} call Runs a function in the page.
 */

/** @param {(lab: Lab) => Promise<void>} measure */
export async function inChosenEngine(measure) {
  const name = /** @type {keyof typeof engines} */ (process.env.ENGINE ?? "chromium");
  const slowdown = Number(process.env.SLOWDOWN ?? 1);
  const [host, engine] = await Promise.all([serve(), engines[name](slowdown)]);
  console.log(slowdown > 1 ? `In ${name}, with the page ${slowdown} times slower.` : `In ${name}.`);
  try {
    await measure({
      async open(query) {
        await engine.goto(`${host.url}index.html?${query}`);
        await eventually("the lab", () => engine.evaluate("Boolean(window.approxlab?.state)"));
      },
      call: (inPage, ...args) => engine.evaluate(`(${inPage})(...${JSON.stringify(args)})`),
    });
  } finally {
    await engine.close();
    host.close();
  }
}
