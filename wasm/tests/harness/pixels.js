// Reads what is really on screen.
import { PNG } from "pngjs";

/** @typedef {{width: number, height: number, data: Buffer}} Picture */

/**
 * @param {import("playwright-core").Locator} element
 * @returns {Promise<Picture>}
 */
export async function picture(element) {
  return PNG.sync.read(await element.screenshot());
}

/**
 * Counts the pixels for which `matches` holds.
 * @param {Picture} picture
 * @param {(red: number, green: number, blue: number) => boolean} matches
 */
export function countPixels({ data }, matches) {
  let count = 0;
  for (let i = 0; i < data.length; i += 4) count += Number(matches(data[i], data[i + 1], data[i + 2]));
  return count;
}

/**
 * Counts the pixels that are clearly not grey, which leaves out text, axes and background.
 * @param {Picture} picture
 */
export function colouredPixels(picture) {
  return countPixels(picture, (...channels) => Math.max(...channels) - Math.min(...channels) > 60);
}

/**
 * Counts the pixels that differ between two pictures of one size.
 * @param {Picture} before
 * @param {Picture} after
 */
export function changedPixels(before, after) {
  let count = 0;
  for (let i = 0; i < before.data.length; i += 4) {
    count += Number(before.data.readUInt32LE(i) !== after.data.readUInt32LE(i));
  }
  return count;
}

/**
 * Tells whether a plot has been painted. Its legend, which is HTML, has far fewer coloured pixels.
 * @param {Picture} plot
 */
export const showsCurves = (plot) => colouredPixels(plot) > 600;
