// The networks that are timed, as experiments that carry their own data and starting weights.
import { generator } from "../../tests/harness/random.js";

/** @typedef {{shape: number[], data: number[]}} Tensor */
/** @typedef {{type: string, layers?: Layer[], [option: string]: any}} Layer */
/** @typedef {{name: string, input: number[], layers: Layer[], rows: number, loss?: string}} Workload */
/**
 * @typedef {object} Experiment
 * @property {number} version
 * @property {{type: string, x: Tensor, y: Tensor}} data
 * @property {Layer[]} layers
 * @property {Record<string, Tensor>} params
 * @property {string} loss
 * @property {{type: string, lr: number, weight_decay?: number}} optimizer
 */

/** @type {(inputs: number, out: number) => Layer} */
const dense = (inputs, out) => ({ type: "dense", in: inputs, out });

/** @type {(widths: number[], activation: string, rows: number, name?: string) => Workload} */
export function perceptron(widths, activation, rows, name = `${widths.join("-")} ${activation} ×${rows}`) {
  const layers = widths.slice(1).flatMap((width, i) => [dense(widths[i], width), { type: activation }]);
  return { name, input: [widths[0]], layers: layers.slice(0, -1), rows };
}

export const standard = [
  perceptron([1, 8, 8, 1], "tanh", 30, "tiny"),
  perceptron([1, 64, 64, 1], "tanh", 200, "spectral"),
  perceptron([144, 64, 64, 1], "tanh", 600, "lines"),
  perceptron([1, 1024, 1], "relu", 16, "scatter"),
  perceptron([2, 1024, 1], "relu", 128, "labels"),
  perceptron([1, 128, 128, 128, 128, 1], "tanh", 64, "deep"),
];

/** @type {Workload[]} */
export const architectures = [
  {
    name: "cnn",
    input: [1, 12, 12],
    rows: 600,
    loss: "bce_with_logits",
    layers: [
      { type: "conv2d", in: 1, out: 8, kernel: 3, padding: 1 },
      { type: "relu" },
      { type: "global_max_pool" },
      dense(8, 1),
    ],
  },
  {
    name: "attention",
    input: [1, 12, 12],
    rows: 60,
    loss: "bce_with_logits",
    layers: [
      { type: "patches", size: 3 },
      dense(9, 16),
      { type: "residual", layers: [{ type: "self_attention", dim: 16 }] },
      { type: "residual", layers: [dense(16, 32), { type: "relu" }, dense(32, 16)] },
      { type: "token_mean" },
      dense(16, 1),
    ],
  },
  { name: "lstm", input: [24, 1], rows: 64, layers: [{ type: "lstm", in: 1, hidden: 32 }, dense(32, 1)] },
];

/**
 * Draws perceptrons whose widths and batches are all odd, so that none suits a register tile.
 * @param {number} seed
 */
export function randomShapes(seed, count = 6) {
  const random = generator(seed);
  /** @type {(low: number, high: number) => number} */
  const odd = (low, high) => Math.floor(low * (high / low) ** random()) | 1;
  return Array.from({ length: count }, () => {
    const hidden = Array.from({ length: 1 + Math.floor(3 * random()) }, () => odd(7, 200));
    return perceptron([odd(1, 100), ...hidden, odd(1, 5)], random() < 0.5 ? "tanh" : "relu", odd(9, 500));
  });
}

/**
 * Lists the names and shapes of the layers' parameters.
 * @param {Layer[]} layers
 * @returns {[string, number[]][]}
 */
function parameterShapes(layers, prefix = "") {
  return layers.flatMap((layer, index) => {
    const at = `${prefix}${index}.`;
    /** @type {(name: string, shape: number[]) => [string, number[]][]} */
    const pair = (name, shape) => [
      [at + name.replace("*", "weight"), shape],
      [at + name.replace("*", "bias"), [shape[0]]],
    ];
    const { dim, hidden, kernel } = layer;
    switch (layer.type) {
      case "dense":
        return pair("*", [layer.out, layer.in]);
      case "conv2d":
        return pair("*", [layer.out, layer.in, kernel, kernel]);
      case "self_attention":
        return [...pair("in_proj_*", [3 * dim, dim]), ...pair("out_proj.*", [dim, dim])];
      case "lstm":
        return [...pair("*_ih_l0", [4 * hidden, layer.in]), ...pair("*_hh_l0", [4 * hidden, hidden])];
      default:
        return parameterShapes(layer.layers ?? [], at);
    }
  });
}

/** @param {number[]} shape */
const count = (shape) => shape.reduce((product, size) => product * size, 1);

/**
 * Gives a workload random inputs, random targets of 0 or 1, and weights of the usual size.
 * @param {Workload} workload
 * @returns {Experiment}
 */
export function experimentFor({ input, layers, rows, loss = "mse_mean" }) {
  const random = generator(1);
  /** @type {(shape: number[], draw: () => number) => Tensor} */
  const tensor = (shape, draw) => ({ shape, data: Array.from({ length: count(shape) }, draw) });
  /** @type {(shape: number[], bound: number) => Tensor} */
  const uniform = (shape, bound) => tensor(shape, () => Number((bound * (2 * random() - 1)).toFixed(4)));
  const params = parameterShapes(layers).map(([name, shape]) => [
    name,
    uniform(shape, shape.length > 1 ? count(shape.slice(1)) ** -0.5 : 0.1),
  ]);
  const y = tensor([rows, layers[layers.length - 1].out], () => Math.round(random()));
  return {
    version: 1,
    data: { type: "tensors", x: uniform([rows, ...input], 1), y },
    layers,
    params: Object.fromEntries(params),
    loss,
    optimizer: { type: "adam", lr: 0.001 },
  };
}
