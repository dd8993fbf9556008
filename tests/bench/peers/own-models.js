// A convolutional network and an RNN under Adam, from our own starting knobs and on our own batches.
// Each gives `train(steps)` and `loss()`, which is that of the first batch. A peer is entered in
// every way that might be its quickest.
import * as jax from "@jax-js/jax";
import * as tf from "@tensorflow/tfjs";
import convnet from "convnetjs";
import { trainInJax, trainInTensorflow } from "./adam.js";

const range = (count) => [...Array(count).keys()];
const squareOf = (size) => range(size).flatMap((down) => range(size).map((across) => [down, across]));

// Its WebAssembly back end has no slope for a convolution's filters, but that is a convolution too.
tf.registerKernel({
  kernelName: "Conv2DBackpropFilter",
  backendName: "wasm",
  kernelFunc: ({ inputs: { x, dy }, attrs: { filterShape } }) =>
    tf.tidy(() => {
      const slopes = tf.conv2d(x.transpose([3, 1, 2, 0]), dy.transpose([1, 2, 0, 3]), 1, filterShape[0] >> 1);
      return slopes.transpose([1, 2, 0, 3]);
    }),
});

const tensorflowConv = (byPatches) => (work) => {
  const { side, layers } = work;
  const convolve = (x, weights) => {
    if (!byPatches) return tf.conv2d(x, weights, 1, "same");
    const [[size, , , filters], [count, height, width]] = [weights.shape, x.shape];
    const margins = [size >> 1, size >> 1];
    const framed = x.pad([[0, 0], margins, margins, [0, 0]]);
    const shifted = squareOf(size).map((at) => framed.slice([0, ...at, 0], [-1, height, width, -1]));
    const patches = tf.concat(shifted, 3).reshape([count * height * width, -1]);
    return patches.matMul(weights.reshape([-1, filters])).reshape([count, height, width, filters]);
  };
  const pack = ([pixels, labels]) => [tf.tensor(pixels).reshape([-1, side, side, 1]), tf.oneHot(labels, 10)];
  return trainInTensorflow(work, pack, (k, [x, answers]) => {
    for (const n of range(layers)) {
      x = convolve(x, k[`convs.${n}.weights`]).add(k[`convs.${n}.bias`]).relu().maxPool(2, 2, "valid");
    }
    const scores = x.reshape([x.shape[0], -1]).matMul(k["out.weights"]).add(k["out.bias"]);
    return tf.losses.softmaxCrossEntropy(answers, scores);
  });
};

const { numpy: np, nn, lax } = jax;
const oneHot = (labels, classes) => nn.oneHot(np.array(labels, { dtype: np.int32 }), classes);
const dense = (k, x, name) => np.dot(x, k[`${name}.weights`].ref).add(k[`${name}.bias`].ref);

const jaxConv = (byPatches) => (work) => {
  const { side, layers } = work;
  const convolve = (x, weights) => {
    if (!byPatches) {
      return lax.conv(x.transpose([0, 3, 1, 2]), weights.transpose([3, 2, 0, 1]), [1, 1], "SAME").transpose([0, 2, 3, 1]);
    }
    const [[size, , , filters], [, height, width]] = [weights.shape, x.shape];
    const margins = [size >> 1, size >> 1];
    const framed = np.pad(x, [[0, 0], margins, margins, [0, 0]]);
    const shifted = squareOf(size).map(([y, x]) => framed.ref.slice([], [y, y + height], [x, x + width]));
    framed.dispose();
    return np.dot(np.concatenate(shifted, 3), weights.reshape([-1, filters]));
  };
  const pack = ([pixels, labels]) => [np.array(pixels).reshape([-1, side, side, 1]), oneHot(labels, 10)];
  return trainInJax(work, pack, (k, [x, answers]) => {
    for (const n of range(layers)) {
      x = nn.relu(convolve(x, k[`convs.${n}.weights`].ref).add(k[`convs.${n}.bias`].ref));
      const [count, height, width, channels] = x.shape;
      x = x.reshape([count, height / 2, 2, width / 2, 2, channels]).max([2, 4]);
    }
    const scores = dense(k, x.reshape([x.shape[0], -1]), "out");
    jax.tree.dispose(k);
    return nn.logSoftmax(scores).mul(answers).mean().mul(-10);
  });
};

// The release on npm has no Adam, so it gets momentum, which costs it less.
function convnetjs({ knobs, batches, side, layers, batch }) {
  const shapes = range(layers).map((n) => knobs[`convs.${n}.weights`][1]);
  const net = new convnet.Net();
  net.makeLayers([
    { type: "input", out_sx: side, out_sy: side, out_depth: 1 },
    ...shapes.flatMap(([sx, , , filters]) => [
      { type: "conv", sx, filters, stride: 1, pad: sx >> 1, activation: "relu" },
      { type: "pool", sx: 2, stride: 2 },
    ]),
    { type: "softmax", num_classes: 10 },
  ]);
  const names = [...range(layers).map((n) => `convs.${n}`), "out"];
  net.layers.filter((layer) => layer.filters).forEach(({ filters }, n) => {
    const [numbers] = knobs[`${names[n]}.weights`];
    numbers.forEach((number, at) => (filters[at % filters.length].w[Math.floor(at / filters.length)] = number));
  });
  net.layers.forEach((layer) => layer.biases?.w.fill(0));
  const points = batches.flatMap(([pixels, labels]) =>
    labels.map((label, n) => {
      const picture = new convnet.Vol(side, side, 1, 0);
      picture.w.set(pixels.slice(n * side * side, (n + 1) * side * side));
      return [picture, label];
    }),
  );
  const trainer = new convnet.SGDTrainer(net, { learning_rate: 0.01, momentum: 0.9, batch_size: batch });
  let next = 0;
  return {
    train(steps) {
      for (let n = 0; n < steps * batch; n++) trainer.train(...points[next++ % points.length]);
    },
    loss: () => points.slice(0, batch).reduce((total, [x, y]) => total - Math.log(net.forward(x).w[y]), 0) / batch,
  };
}

// The peers' RNNs weigh every token's embedding in one product, and loop only over the state.
const byTime = (tokens, { batch, context }) =>
  range(context).flatMap((t) => range(batch).map((n) => tokens[n * context + t]));

function tensorflowRNN(work) {
  const { vocabulary, width, context } = work;
  const pack = (both) => both.map((tokens) => tf.oneHot(byTime(tokens, work), vocabulary).toFloat());
  return trainInTensorflow(work, pack, (k, [tokens, answers]) => {
    const [forRows, forState] = tf.split(k["cell.weights"], 2);
    const rows = tokens.matMul(k.embeddings.matMul(forRows)).add(k["cell.bias"]);
    let state = k.start.reshape([1, width]);
    const states = tf.split(rows, context).map((row) => (state = row.add(state.matMul(forState)).tanh()));
    return tf.losses.softmaxCrossEntropy(answers, tf.concat(states).matMul(k["out.weights"]).add(k["out.bias"]));
  });
}

function jaxRNN(work) {
  const { vocabulary, width, context } = work;
  const pack = (both) => both.map((tokens) => oneHot(byTime(tokens, work), vocabulary));
  return trainInJax(work, pack, (k, [tokens, answers]) => {
    const [forRows, forState] = np.split(k["cell.weights"].ref, 2);
    const rows = np.dot(tokens, np.dot(k.embeddings.ref, forRows)).add(k["cell.bias"].ref);
    let state = k.start.ref.reshape([1, width]);
    const states = np.split(rows, context).map((row) => (state = np.tanh(row.add(np.dot(state, forState.ref)))).ref);
    const scores = dense(k, np.concatenate(states), "out");
    jax.tree.dispose([k, state, forState]);
    return nn.logSoftmax(scores).mul(answers).mean().mul(-vocabulary);
  });
}

globalThis.ownPeers = {
  convnet: {
    ConvNetJS: convnetjs,
    "TF.js": tensorflowConv(false),
    "TF.js, patches": tensorflowConv(true),
    "jax-js": jaxConv(false),
    "jax-js, patches": jaxConv(true),
  },
  rnn: { "TF.js": tensorflowRNN, "jax-js": jaxRNN },
  heads: globalThis.gptPeers,
};
