// TensorFlow.js on its wasm backend, in production mode, with fused dense layers and no model.fit around them.
import { adam, adamRate, forward, loss, matrices, unfolded } from "./model.js";

const { tf } = /** @type {any} */ (globalThis);
tf.enableProdMode();
tf.wasm.setWasmPaths("node_modules/@tensorflow/tfjs-backend-wasm/dist/");
if (!(await tf.setBackend("wasm")) || !tf.env().getBool("WASM_HAS_SIMD_SUPPORT")) throw new Error("no SIMD backend");

/** @type {import("./model.js").Operations} */
const ops = {
  ...tf,
  linear: (a, b, bias) => tf.fused.matMul({ a, b, bias }),
  matmul: tf.matMul,
  matmulTransposed: (a, b) => tf.matMul(a, b, false, true),
};

/** @param {import("./model.js").Tensor} tensor */
const upload = ({ shape, data }) => tf.tensor(data, shape);

/** @param {import("./model.js").Experiment} experiment */
function prepare(experiment) {
  const [x, y] = [upload(unfolded(experiment)), upload(experiment.data.y)];
  const entries = matrices(experiment, true);
  /** @param {any[]} weights */
  const measure = (...weights) => {
    const params = Object.fromEntries(entries.map(([name], i) => [name, weights[i]]));
    return loss(ops, experiment.loss, forward(ops, experiment.layers, params, x), y);
  };
  return { measure, weights: entries.map(([, tensor]) => upload(tensor)) };
}

/** @type {Record<string, import("./race.js").Route>} */
export const routes = {
  "tf.train.adam"(experiment) {
    const { measure, weights } = prepare(experiment);
    const variables = weights.map((weight) => tf.variable(weight));
    const optimizer = tf.train.adam(experiment.optimizer.lr, 0.9, 0.999, 1e-8);
    return {
      step: () => optimizer.minimize(() => measure(...variables), false, variables),
      loss: () => tf.tidy(() => measure(...variables).dataSync()[0]),
    };
  },

  // One update of all the weights together takes far fewer operations than one for each tensor.
  "flat Adam"(experiment) {
    const { measure, weights } = prepare(experiment);
    /** @param {any[]} tensors */
    const join = (tensors) => tf.concat(tensors.map((tensor) => tensor.reshape([-1])));
    const sizes = weights.map((weight) => weight.size);
    const parts = () => [...tf.split(state[0], sizes)].map((part, i) => part.reshape(weights[i].shape));
    const gradients = tf.grads(measure);
    let state = [join(weights), tf.zerosLike(join(weights)), tf.zerosLike(join(weights))];
    let steps = 0;
    return {
      step() {
        const next = tf.tidy(() => adam(ops, state, join(gradients(parts())), adamRate(experiment, ++steps)));
        tf.dispose(state);
        state = next;
      },
      loss: () => tf.tidy(() => measure(...parts()).dataSync()[0]),
    };
  },
};
