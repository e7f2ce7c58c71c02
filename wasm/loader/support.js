// What the lab needs of a browser.

// A module with one function that holds a 128-bit vector in a local.
const simdProbe = [0, 97, 115, 109, 1, 0, 0, 0, 1, 4, 1, 96, 0, 0, 3, 2, 1, 0, 10, 6, 1, 4, 1, 1, 123, 11];

/** Returns the key of the sentence that says why the program cannot run here, if it cannot. */
export function missingFeature() {
  if (typeof WebAssembly !== "object") return "no_wasm";
  if (!WebAssembly.validate(new Uint8Array(simdProbe))) return "no_simd";
  if (typeof DecompressionStream !== "function") return "too_old";
  return undefined;
}

/** Tries for a WebGL 2 context, and hands it back at once: a page may hold only a few. */
export function hasWebGL() {
  const context = document.createElement("canvas").getContext("webgl2");
  context?.getExtension("WEBGL_lose_context")?.loseContext();
  return Boolean(context);
}
