// A course page around the lab, and what can be seen of the lab from there.
import { picture, showsCurves } from "./pixels.js";
import { eventually } from "./waits.js";

/**
 * A page that holds the given HTML and keeps the messages it receives in `window.received`.
 * @param {string} body
 */
export function coursePage(body) {
  return `<!doctype html><meta charset="utf-8"><title>Course</title>
    <script>window.received = []; addEventListener("message", (event) => received.push(event.data));</script>${body}`;
}

/**
 * @param {string} address
 * @param {string} [attributes]
 */
export const iframe = (address, attributes = "") =>
  `<iframe src="${address}" width="700" height="500" style="border:0" ${attributes}></iframe>`;

/**
 * @param {import("playwright-core").Page} page
 * @param {number} [index]
 */
export async function frameOf(page, index = 0) {
  const frame = await (await page.locator("iframe").nth(index).elementHandle())?.contentFrame();
  if (!frame) throw new Error(`the page has no frame ${index}`);
  return frame;
}

/**
 * Waits for a message to a course page that has all the given fields, and returns it.
 * @param {import("playwright-core").Page} page
 * @param {Record<string, unknown>} fields
 */
export function untilMessage(page, fields) {
  return eventually(JSON.stringify(fields), async () => {
    /** @type {Record<string, any>[]} */
    const received = await page.evaluate("received");
    return received.find((message) => Object.entries(fields).every(([name, value]) => message[name] === value));
  });
}

/**
 * Waits until the first plot shows curves.
 * @param {import("./waits.js").Place} place
 */
export function untilDrawn(place) {
  const plot = place.locator("[data-plot]").first();
  return eventually("curves in the first plot", async () => showsCurves(await picture(plot)));
}

/** As an init script, this counts a frame's live workers and WebGL contexts in `window.resources()`. */
export function countResources() {
  const workers = new Set();
  /** @type {WebGL2RenderingContext[]} */
  const contexts = [];
  window.Worker = class extends Worker {
    /** @param {string | URL} address */
    constructor(address) {
      super(address);
      workers.add(this);
    }
    terminate() {
      workers.delete(this);
      super.terminate();
    }
  };
  HTMLCanvasElement.prototype.getContext = new Proxy(HTMLCanvasElement.prototype.getContext, {
    apply(getContext, canvas, args) {
      const context = Reflect.apply(getContext, canvas, args);
      if (context instanceof WebGL2RenderingContext && !contexts.includes(context)) contexts.push(context);
      return context;
    },
  });
  const resources = () => ({ workers: workers.size, contexts: contexts.filter((gl) => !gl.isContextLost()).length });
  Object.assign(window, { resources });
}

/**
 * @param {import("./waits.js").Place} place
 * @returns {Promise<{workers: number, contexts: number}>}
 */
export const resources = (place) => place.evaluate("resources()");
