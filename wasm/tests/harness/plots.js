// Looks into the plots of a page.
import { PNG } from "pngjs";
import { countPixels } from "./pixels.js";
import { eventually } from "./waits.js";

/** @typedef {import("playwright-core").Page} Page */
/** @typedef {import("playwright-core").Locator} Locator */

/**
 * How many frames Ebitengine has painted.
 * @param {Page} page
 * @returns {Promise<number>}
 */
export const paintedFrames = (page) => page.locator(".plot-stage").evaluate((stage) => Object(stage).painted.frames);

/**
 * What Ebitengine has drawn in a plot, without the HTML over it.
 * @param {Locator} plot
 */
export async function drawing(plot) {
  const style = ".plot-body, .plot-keys, .plot-heading { opacity: 0 }";
  return PNG.sync.read(await plot.locator(".plot-body").screenshot({ style }));
}

/**
 * Counts the pixels of a plot's drawing that are close to a role's colour.
 * @param {Locator} plot
 * @param {string} role
 */
export async function rolePixels(plot, role) {
  const hex = await plot.evaluate((box, role) => getComputedStyle(box).getPropertyValue(`--role-${role}`), role);
  const wanted = Buffer.from(hex.slice(1), "hex");
  return countPixels(await drawing(plot), (...channels) =>
    channels.every((channel, i) => Math.abs(channel - wanted[i]) < 24),
  );
}

/**
 * Waits until a plot shows a curve in a role's colour, and returns its count of pixels.
 * @param {Locator} plot
 * @param {string} role
 */
export function untilDrawn(plot, role) {
  return eventually(`a ${role} curve`, async () => {
    const count = await rolePixels(plot, role);
    return count > 200 ? count : 0;
  });
}
