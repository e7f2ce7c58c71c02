// ConvNetJS, which takes one sample at a time. It has no Adam, so it uses the cheaper Adagrad.
const { convnetjs } = /** @type {any} */ (globalThis);

/** @type {Record<string, import("./race.js").Route>} */
export const routes = {
  Adagrad({ data: { x, y }, layers, params, optimizer }) {
    const [rows, outputs] = y.shape;
    const [sampleSize, side] = [x.data.length / rows, x.shape[3] ?? 1];
    /** @type {Record<string, (layer: any) => object>} */
    const definitions = {
      dense: ({ out }) => ({ type: "fc", num_neurons: out }),
      conv2d: ({ out, kernel, padding }) => ({ type: "conv", filters: out, sx: kernel, pad: padding, stride: 1 }),
      global_max_pool: () => ({ type: "pool", sx: side, stride: side }),
      tanh: () => ({ type: "tanh" }),
      relu: () => ({ type: "relu" }),
    };
    if (!layers.every(({ type }) => type in definitions)) return undefined;

    const net = new convnetjs.Net();
    net.makeLayers([
      { type: "input", out_sx: side, out_sy: side, out_depth: sampleSize / side ** 2 },
      ...layers.slice(0, -1).map((layer) => definitions[layer.type](layer)),
      { type: "regression", num_neurons: outputs }, // which brings its own dense layer
    ]);
    for (const [name, { data }] of Object.entries(params)) {
      const layer = net.layers[1 + Number.parseInt(name, 10)];
      const volumes = name.endsWith("bias") ? [layer.biases] : layer.filters;
      for (const [i, { w }] of volumes.entries()) w.set(data.slice(i * w.length, (i + 1) * w.length));
    }
    const samples = Array.from({ length: rows }, (_, row) => {
      const input = new convnetjs.Vol(side, side, sampleSize / side ** 2, 0);
      input.w.set(x.data.slice(row * sampleSize, (row + 1) * sampleSize));
      return { input, target: y.data.slice(row * outputs, (row + 1) * outputs) };
    });
    const trainer = new convnetjs.Trainer(net, { method: "adagrad", learning_rate: optimizer.lr, batch_size: rows });
    const [last, ...rest] = samples;
    return {
      // Trainer.train reads the clock four times, so all samples but one go straight to the network.
      step() {
        for (const { input, target } of rest) {
          net.forward(input, true);
          net.backward(target);
        }
        trainer.k = rest.length;
        trainer.train(last.input, last.target);
      },
    };
  },
};
