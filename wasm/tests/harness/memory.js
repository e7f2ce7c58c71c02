// Reads the size of the Go program's memory, which the lab does not expose.

/** Keeps hold of each memory that the loader hands to the kernels. */
const spy = `{
  const instantiate = WebAssembly.instantiate;
  globalThis.memories = [];
  WebAssembly.instantiate = (module, imports) => {
    if (imports?.env?.mem) memories.push(new WeakRef(imports.env.mem));
    return instantiate(module, imports);
  };
}`;

/** @type {import("./server.js").HostOptions["send"]} */
export const withMemorySpy = (body, response, name) =>
  response.end(/(worker|loader).*\.js$/.test(name) ? spy + body : body);

/**
 * The memory of the program's live instances in a page or a worker that was served `withMemorySpy`.
 * @param {{evaluate(expression: string): Promise<any>}} place
 * @returns {Promise<number>}
 */
export const programMegabytes = (place) =>
  place.evaluate("memories.reduce((sum, memory) => sum + (memory.deref()?.buffer.byteLength ?? 0), 0) / 1e6");
