// Modules that wasm/site supplies while it bundles the loader.

declare module "build:runtime" {
  /** One copy of the Go toolchain's wasm_exec.js. */
  export interface Go {
    argv: string[];
    env: Record<string, string | undefined>;
    exit(code: number): void;
    importObject: WebAssembly.Imports;
    run(instance: WebAssembly.Instance): Promise<void>;
    _scheduledTimeouts: Map<number, number>;
  }
  /** Makes a runtime whose Go program sees `global` as js.Global(). */
  export default function newGo(global: object): Go;
}

declare module "build:facts" {
  type Text = Record<string, string>;
  /** The gzipped program: its address, its sizes, and the address of the same bytes as a script. */
  export const program: { file: string; bytes: number; unpackedBytes: number; script: string };
  /** The worker's script: its address (empty in the one-file build) and its text. */
  export const worker: { file: string; source: string };
  /** The catalogue's "loader." entries. */
  export const words: Record<string, Text>;
  /** The built-in lessons, the landing page first. */
  export const lessons: { id: string; title: Text; question: Text }[];
}

interface Window {
  // biome-ignore lint/suspicious/noExplicitAny: Go adds the methods
  approxlab: { ready: Promise<void> } & Record<string, any>;
  /** The gzipped program in base 64, where it came as a script. */
  approxlabProgram?: string;
}
