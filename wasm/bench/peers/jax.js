// jax-js on its wasm device, with the gradient and the update compiled together by jit.
import { adam, adamRate, forward, loss, matrices, unfolded } from "./model.js";

const jax = await import(new URL("../node_modules/@jax-js/jax/dist/index.js", import.meta.url).href);
const { numpy: np, nn } = jax;
await jax.init("wasm");
jax.defaultDevice("wasm");

/**
 * Makes an operation borrow its arrays. It only ever runs while jit traces, so the extra references hold no memory.
 * @param {(...operands: any[]) => any} operation
 * @returns {(...operands: any[]) => any}
 */
const borrowing =
  (operation) =>
  (...operands) =>
    operation(...operands.map((operand) => operand.ref ?? operand));

/**
 * @param {boolean} transposed Whether weights are kept as [in, out].
 * @returns {import("./model.js").Operations}
 */
function operations(transposed) {
  /** @type {import("./model.js").Operations} */
  const consuming = {
    ...np,
    ...nn,
    sub: np.subtract,
    mul: np.multiply,
    div: np.divide,
    linear: (x, weight, bias) => np.dot(x, transposed ? weight : weight.transpose()).add(bias),
    matmulTransposed: (a, b) => np.matmul(a, np.matrixTranspose(b)),
  };
  return Object.fromEntries(Object.entries(consuming).map(([name, operation]) => [name, borrowing(operation)]));
}

/** @param {import("./model.js").Tensor} tensor */
const upload = ({ shape, data }) => np.array(new Float32Array(data), { shape });

/** @type {(transposed: boolean) => import("./race.js").Route} */
const route = (transposed) => (experiment) => {
  const ops = operations(transposed);
  const [x, y] = [upload(unfolded(experiment)), upload(experiment.data.y)];
  const entries = matrices(experiment, transposed);
  /** @type {(weights: any[], x: any, y: any) => any} */
  const measure = (weights, x, y) => {
    const params = Object.fromEntries(entries.map(([name], i) => [name, weights[i]]));
    return loss(ops, experiment.loss, forward(ops, experiment.layers, params, x), y);
  };
  /** @type {(states: any[][], x: any, y: any, rate: any) => any[][]} */
  const train = (states, x, y, rate) => {
    const gradients = jax.grad(measure)(weightsOf(states), x, y);
    return states.map((state, i) => adam(ops, state, gradients[i], rate));
  };
  const [update, evaluate] = [jax.jit(train), jax.jit(measure)];
  let states = entries.map(([, tensor]) => [upload(tensor), np.zeros(tensor.shape), np.zeros(tensor.shape)]);
  let steps = 0;
  return {
    step() {
      states = update(states, x.ref, y.ref, adamRate(experiment, ++steps));
      // Arrays are lazy, and left alone their pending work would pile up.
      for (const state of states) state[0].ref.dataSync();
    },
    loss: () => evaluate(weightsOf(states), x.ref, y.ref).dataSync()[0],
  };
};

/** @param {any[][]} states */
const weightsOf = (states) => states.map(([weights]) => weights.ref);

export const routes = { "[in, out]": route(true), "[out, in]": route(false) };
