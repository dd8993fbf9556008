// Adam in each peer, from our own starting knobs. `pack` makes a batch's tensors, once, and
// `loss(knobs, tensors)` scores them. Each gives `train(steps)` and `loss()`, that of the first batch.
import * as jax from "@jax-js/jax";
import { setWasmPaths } from "@tensorflow/tfjs-backend-wasm";
import * as tf from "@tensorflow/tfjs";

setWasmPaths("./");

const mapValues = (object, change) =>
  Object.fromEntries(Object.entries(object).map(([name, value]) => [name, change(value)]));

export async function trainInTensorflow({ knobs, batches, rate }, pack, loss) {
  await tf.setBackend("wasm");
  const k = mapValues(knobs, ([numbers, shape]) => tf.variable(tf.tensor(numbers, shape)));
  const tensors = batches.map(pack);
  const optimizer = tf.train.adam(rate, 0.9, 0.999, 1e-8);
  let next = 0;
  return {
    train(steps) {
      while (steps--) optimizer.minimize(() => loss(k, tensors[next++ % tensors.length]), false, Object.values(k));
    },
    loss: () => tf.tidy(() => loss(k, tensors[0]).dataSync()[0]),
  };
}

export async function trainInJax(work, pack, loss) {
  const { numpy: np, tree } = jax;
  const { rate } = work;
  await jax.init("wasm");
  jax.defaultDevice("wasm");
  const tensors = work.batches.map(pack);
  const step = jax.jit((k, means, squares, batch, meanFill, squareFill) => {
    const slopes = jax.grad(loss)(tree.ref(k), batch);
    means = tree.map((mean, slope) => mean.mul(0.9).add(slope.ref.mul(0.1)), means, slopes);
    squares = tree.map((square, slope) => square.mul(0.999).add(np.square(slope).mul(0.001)), squares, slopes);
    const turn = (knob, mean, square) =>
      knob.sub(mean.ref.mul(rate).div(meanFill.ref.mul(np.sqrt(square.ref.div(squareFill.ref)).add(1e-8))));
    k = tree.map(turn, k, means, squares);
    tree.dispose([meanFill, squareFill]);
    return [k, means, squares];
  });
  const start = mapValues(work.knobs, ([numbers, shape]) => np.array(new Float32Array(numbers), { shape }));
  const zeros = () => tree.map((knob) => np.zerosLike(knob.ref), start);
  let state = [start, zeros(), zeros()];
  let next = 0;
  return {
    async train(steps) {
      while (steps--) {
        const batch = tree.ref(tensors[next++ % tensors.length]);
        state = step(...state, batch, np.array(1 - 0.9 ** next), np.array(1 - 0.999 ** next));
        await jax.blockUntilReady(state); // it is lazy, and slows as work piles up
      }
    },
    loss: () => loss(tree.ref(state[0]), tree.ref(tensors[0])).item(),
  };
}
