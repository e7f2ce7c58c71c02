// What a browser test imports. The tests of one file share one Chromium.
import assert from "node:assert/strict";
import { after } from "node:test";
import { launchChromium, newTab } from "./browser.js";
import { serve } from "./server.js";
import { untilReady } from "./waits.js";

export * from "./frames.js";
export * from "./gestures.js";
export * from "./pixels.js";
export * from "./waits.js";

/** @typedef {import("node:test").TestContext} Test */
/** @typedef {import("./browser.js").TabOptions & {expectErrors?: RegExp}} TabOptions */

/** @type {ReturnType<typeof launchChromium> | undefined} */
let browser;
after(async () => (await browser)?.close());

/**
 * Serves the site, or another folder, until the test ends.
 * @param {Test} t
 * @param {import("./server.js").HostOptions} [options]
 */
export async function openHost(t, options) {
  const host = await serve(options);
  t.after(host.close);
  return host;
}

/**
 * Opens a blank tab. The test fails if the tab logs an error that `expectErrors` does not match.
 * @param {Test} t
 * @param {TabOptions} [options]
 */
export async function openTab(t, { expectErrors, ...options } = {}) {
  browser ??= launchChromium();
  const { page, errors } = await newTab(await browser, options);
  t.after(async () => {
    const unexpected = errors.filter((error) => !expectErrors?.test(error));
    await page.context().close();
    assert.deepEqual(unexpected, [], "the page logged errors");
  });
  return page;
}

/**
 * Opens the lab at a query such as "lesson=fit&seed=2" and waits until it is ready.
 * @param {Test} t
 * @param {string} [query]
 * @param {TabOptions} [options]
 */
export async function openLab(t, query = "", options = {}) {
  const host = await openHost(t);
  const page = await openTab(t, options);
  await page.goto(`${host.url}index.html?${query}`);
  await untilReady(page);
  return page;
}
