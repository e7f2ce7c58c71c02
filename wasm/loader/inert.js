// Ebitengine sets up a canvas and restyles the page as soon as it is linked in. The roles that
// draw nothing give it these stand-ins, which accept every call and do nothing.

/** @type {any} */
// biome-ignore lint/complexity/useArrowFunction: an arrow cannot be called with new
const anything = new Proxy(function () {}, {
  get: () => anything,
  set: () => true,
  apply: () => anything,
  construct: () => anything,
});

export const inertBrowser = {
  window: anything,
  document: anything,
  navigator: globalThis.navigator ?? anything,
  ResizeObserver: undefined,
  Document: class {
    get hidden() {
      return true;
    }
  },
};
