// Each peer takes a workload, and gives `train(steps)` and `loss()`, its mean over all the points.
import * as jax from "@jax-js/jax";
import * as tf from "@tensorflow/tfjs";
import convnet from "convnetjs";
import "./adam.js";
import "./gpt.js";
import "./own-models.js";

const MOMENTUM = 0.9;

function batchesOf({ points, batch }) {
  const batches = [];
  for (let at = 0; at < points.length; at += batch) batches.push(points.slice(at, at + batch));
  return batches;
}

// Answers as rows, one-hot where there are several scores.
function arrays(points, outputs) {
  const row = (y) => (outputs > 1 ? Array.from({ length: outputs }, (_, k) => +(k === y)) : [y]);
  return [points.map(([x]) => x), points.map(([, y]) => row(y))];
}

async function convnetjs(work) {
  const { sizes, activation, regression, rate } = work;
  const net = new convnet.Net();
  net.makeLayers([
    { type: "input", out_sx: 1, out_sy: 1, out_depth: sizes[0] },
    ...sizes.slice(1, -1).map((num_neurons) => ({ type: "fc", num_neurons, activation })),
    // It has no single-score classifier, so yes and no get a score each.
    regression
      ? { type: "regression", num_neurons: 1 }
      : { type: "softmax", num_classes: Math.max(sizes.at(-1), 2) },
  ]);
  const options = { learning_rate: rate, momentum: MOMENTUM, batch_size: work.batch };
  const trainer = new convnet.SGDTrainer(net, options);
  const points = work.points.map(([x, y]) => [new convnet.Vol(x), regression ? [y] : y]);
  const costOf = ([x, y]) => {
    const { w } = net.forward(x);
    return regression ? (w[0] - y[0]) ** 2 : -Math.log(w[y]);
  };
  let next = 0;
  return {
    train(steps) {
      for (let n = 0; n < steps * work.batch; n++) trainer.train(...points[next++ % points.length]);
    },
    loss: () => points.reduce((total, point) => total + costOf(point), 0) / points.length,
  };
}

async function tensorflowjs(work) {
  await tf.setBackend("wasm");
  const outputs = work.sizes.at(-1);
  const layers = work.weights.map(([w, b]) => [tf.variable(tf.tensor(w)), tf.variable(tf.tensor(b))]);
  const tensors = (points) => arrays(points, outputs).map((rows) => tf.tensor(rows));
  const [all, batches] = [tensors(work.points), batchesOf(work).map(tensors)];
  const optimizer = tf.train.momentum(work.rate, MOMENTUM);
  const loss = ([x, y]) => {
    layers.forEach(([w, bias], depth) => {
      x = tf.fused.matMul({ a: depth ? tf[work.activation](x) : x, b: w, bias });
    });
    if (work.regression) return tf.losses.meanSquaredError(y, x);
    return tf.losses[outputs > 1 ? "softmaxCrossEntropy" : "sigmoidCrossEntropy"](y, x);
  };
  const variables = layers.flat();
  let next = 0;
  return {
    train(steps) {
      while (steps--) optimizer.minimize(() => loss(batches[next++ % batches.length]), false, variables);
    },
    loss: () => tf.tidy(() => loss(all).dataSync()[0]),
  };
}

async function jaxjs(work) {
  const { numpy: np, nn, tree } = jax;
  await jax.init("wasm");
  jax.defaultDevice("wasm");
  const outputs = work.sizes.at(-1);
  const squash = work.activation === "relu" ? nn.relu : np.tanh;
  const tensors = (points) => arrays(points, outputs).map((rows) => np.array(rows));
  const [all, batches] = [tensors(work.points), batchesOf(work).map(tensors)];
  const loss = (layers, [x, y]) => {
    layers.forEach(([w, b], depth) => (x = np.dot(depth ? squash(x) : x, w).add(b)));
    if (work.regression) return np.square(x.sub(y)).mean();
    if (outputs > 1) return nn.logSoftmax(x).mul(y).mean().mul(-outputs);
    // Its own softplus overflows once a score is large.
    const softplus = nn.relu(x.ref).add(np.log1p(np.exp(np.abs(x.ref).neg())));
    return softplus.sub(x.mul(y)).mean();
  };
  const step = jax.jit((layers, speeds, batch) => {
    const slopes = jax.grad(loss)(tree.ref(layers), batch);
    speeds = tree.map((speed, slope) => speed.mul(MOMENTUM).add(slope), speeds, slopes);
    return [tree.map((knob, speed) => knob.sub(speed.ref.mul(work.rate)), layers, speeds), speeds];
  });
  let layers = work.weights.map((layer) => layer.map((numbers) => np.array(numbers)));
  let speeds = tree.map((knob) => np.zerosLike(knob.ref), layers);
  let next = 0;
  return {
    async train(steps) {
      while (steps--) {
        [layers, speeds] = step(layers, speeds, tree.ref(batches[next++ % batches.length]));
        await jax.blockUntilReady([layers, speeds]); // it is lazy, and slows as work piles up
      }
    },
    loss: () => loss(tree.ref(layers), tree.ref(all)).item(),
  };
}

globalThis.peers = { ConvNetJS: convnetjs, "TF.js": tensorflowjs, "jax-js": jaxjs };
