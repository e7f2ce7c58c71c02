// The benchmark's networks, written once over the few operations that each tensor library supplies.

/** @typedef {import("../training/workloads.js").Experiment} Experiment */
/** @typedef {import("../training/workloads.js").Layer} Layer */
/** @typedef {import("../training/workloads.js").Tensor} Tensor */
/** @typedef {Record<string, (...operands: any[]) => any>} Operations */

/**
 * Applies the layers to x. A dense layer's weight is whatever `ops.linear` takes.
 * @param {Operations} ops
 * @param {Layer[]} layers
 * @param {Record<string, any>} params
 * @param {any} x
 * @returns {any}
 */
export function forward(ops, layers, params, x, prefix = "") {
  for (const [index, layer] of layers.entries()) {
    const at = `${prefix}${index}.`;
    /** @type {(name: string, input: any) => any} */
    const linear = (name, input) => {
      const flat = input.shape.length === 2 ? input : ops.reshape(input, [-1, input.shape.at(-1)]);
      const output = ops.linear(flat, params[at + name.replace("*", "weight")], params[at + name.replace("*", "bias")]);
      return flat === input ? output : ops.reshape(output, [...input.shape.slice(0, -1), -1]);
    };
    /** @type {Record<string, () => any>} */
    const steps = {
      dense: () => linear("*", x),
      conv2d: () => linear("*", x), // on windows: see unfolded
      patches: () => x,
      global_max_pool: () => ops.max(x, 1),
      token_mean: () => ops.mean(x, 1),
      residual: () => ops.add(x, forward(ops, layer.layers ?? [], params, x, at)),
      self_attention: () => linear("out_proj.*", attend(ops, linear("in_proj_*", x), layer.dim)),
      lstm: () => remember(ops, linear("*_ih_l0", x), (h) => linear("*_hh_l0", h), layer.hidden),
    };
    x = layer.type in steps ? steps[layer.type]() : ops[layer.type](x);
  }
  return x;
}

/** @type {(ops: Operations, projected: any, dim: number) => any} */
function attend(ops, projected, dim) {
  const [query, key, value] = ops.split(projected, 3, 2);
  return ops.matmul(ops.softmax(ops.mul(ops.matmulTransposed(query, key), dim ** -0.5)), value);
}

/** @type {(ops: Operations, inputs: any, feedback: (h: any) => any, hidden: number) => any} */
function remember(ops, inputs, feedback, hidden) {
  const [rows, times] = inputs.shape;
  let h = ops.zeros([rows, hidden]);
  let c = h;
  for (const input of ops.split(ops.reshape(inputs, [rows, -1]), times, 1)) {
    const [i, f, g, o] = ops.split(ops.add(input, feedback(h)), 4, 1);
    c = ops.add(ops.mul(ops.sigmoid(f), c), ops.mul(ops.sigmoid(i), ops.tanh(g)));
    h = ops.mul(ops.sigmoid(o), ops.tanh(c));
  }
  return h;
}

/** @type {(ops: Operations, name: string, z: any, y: any) => any} */
export function loss(ops, name, z, y) {
  return ops.mean(name === "mse_mean" ? ops.square(ops.sub(z, y)) : ops.sub(ops.softplus(z), ops.mul(z, y)));
}

/**
 * Returns Adam's new weights and moments. The rate includes the bias corrections.
 * @type {(ops: Operations, state: any[], gradient: any, rate: any) => any[]}
 */
export function adam({ add, sub, mul, div, sqrt, square }, [weights, mean, meanSquare], gradient, rate) {
  mean = add(mul(mean, 0.9), mul(gradient, 0.1));
  meanSquare = add(mul(meanSquare, 0.999), mul(square(gradient), 0.001));
  return [sub(weights, div(mul(mean, rate), add(sqrt(meanSquare), 1e-10))), mean, meanSquare];
}

/** @type {(experiment: Experiment, step: number) => number} */
export const adamRate = ({ optimizer }, step) => (optimizer.lr * Math.sqrt(1 - 0.999 ** step)) / (1 - 0.9 ** step);

/**
 * Returns the inputs, with one-channel images already cut into the first layer's windows or patches. That spares the
 * peers work that Approx Lab does at each step; TensorFlow.js's wasm backend has no gradient for a convolution's filter.
 * @param {Experiment} experiment
 * @returns {Tensor}
 */
export function unfolded({ data: { x }, layers: [first] }) {
  if (x.shape.length !== 4) return x;
  const [rows, , side] = x.shape;
  const [size, stride, padding] = [first.kernel ?? first.size, first.size ?? 1, first.padding ?? 0];
  const across = (side + 2 * padding - size) / stride + 1;
  const data = Array.from({ length: rows * across ** 2 * size ** 2 }, (_, index) => {
    const [window, offset] = [Math.floor(index / size ** 2), index % size ** 2];
    const down = (Math.floor(window / across) % across) * stride + Math.floor(offset / size) - padding;
    const right = (window % across) * stride + (offset % size) - padding;
    const inside = Math.min(down, right) >= 0 && Math.max(down, right) < side;
    return inside ? x.data[(Math.floor(window / across ** 2) * side + down) * side + right] : 0;
  });
  return { shape: [rows, across ** 2, size ** 2], data };
}

/**
 * Returns the parameters with each weight as a matrix: [out, in], or [in, out] if transposed.
 * @param {Experiment} experiment
 * @param {boolean} transposed
 * @returns {[string, Tensor][]}
 */
export function matrices({ params }, transposed) {
  return Object.entries(params).map(([name, { shape, data }]) => {
    const [out, inputs] = [shape[0], data.length / shape[0]];
    if (shape.length === 1) return [name, { shape, data }];
    if (!transposed) return [name, { shape: [out, inputs], data }];
    return [name, { shape: [inputs, out], data: data.map((_, i) => data[(i % out) * inputs + Math.floor(i / out)]) }];
  });
}
