// GPT-2 under Adam in each peer, from our own starting knobs and on our own batches.
// Each gives `train(steps)` and `loss()`, which is that of the first batch.
import * as jax from "@jax-js/jax";
import * as tf from "@tensorflow/tfjs";
import { trainInJax, trainInTensorflow } from "./adam.js";

const STEEPNESS = Math.sqrt(2 / Math.PI);

function noPeeking(context) {
  const places = [...Array(context).keys()];
  return places.map((row) => places.map((column) => (column > row ? -1e9 : 0)));
}

async function tensorflowjs(work) {
  const { blocks, width, heads, context, vocabulary } = work;
  await tf.setBackend("wasm");
  // Its WebAssembly back end has no slope for `gather`, so rows are picked by a product.
  const oneHot = (tokens) => tf.oneHot(tf.tensor1d(tokens, "int32"), vocabulary).toFloat();
  const mask = tf.tensor(noPeeking(context));
  const gelu = (x) => x.mul(x.mul(x.square().mul(0.044715 * STEEPNESS).add(STEEPNESS)).tanh().add(1).mul(0.5));
  const split = (x) => x.reshape([-1, context, heads, width / heads]).transpose([0, 2, 1, 3]);
  const loss = (k, [tokens, answers]) => {
    const dense = (x, name) => tf.fused.matMul({ a: x, b: k[`${name}.weights`], bias: k[`${name}.bias`] });
    const level = (x, name) => {
      const centred = x.sub(x.mean(-1, true));
      const scale = centred.square().mean(-1, true).add(1e-5).rsqrt();
      return centred.mul(scale).mul(k[`${name}.gain`]).add(k[`${name}.bias`]);
    };
    let x = tokens.matMul(k.embeddings).reshape([-1, context, width]).add(k.places).reshape([-1, width]);
    for (let block = 0; block < blocks; block++) {
      const at = `blocks.${block}`;
      const levelled = level(x, `${at}.before_lookup`);
      const [query, key, value] = ["query", "key", "value"].map((n) => split(dense(levelled, `${at}.attention.${n}`)));
      const shares = query.mul((width / heads) ** -0.5).matMul(key, false, true).add(mask).softmax();
      x = x.add(dense(shares.matMul(value).transpose([0, 2, 1, 3]).reshape([-1, width]), `${at}.attention.out`));
      x = x.add(dense(gelu(dense(level(x, `${at}.before_network`), `${at}.widen`)), `${at}.narrow`));
    }
    return tf.losses.softmaxCrossEntropy(answers, level(x, "before_scores").matMul(k.embeddings, false, true));
  };
  return trainInTensorflow(work, (batch) => batch.map(oneHot), loss);
}

// It has an attention of its own, which is not always quicker than one written out.
const jaxjs = (ownAttention) => (work) => {
  const { blocks, width, heads, context, vocabulary } = work;
  const { numpy: np, nn } = jax;
  const oneHot = (tokens) => nn.oneHot(np.array(tokens, { dtype: np.int32 }), vocabulary);
  const attend = (query, key, value) => {
    if (ownAttention) return nn.dotProductAttention(query, key, value, { isCausal: true });
    const matches = np.matmul(query.mul((width / heads) ** -0.5).transpose([0, 2, 1, 3]), key.transpose([0, 2, 3, 1]));
    const shares = nn.softmax(matches.add(np.array(noPeeking(context))));
    return np.matmul(shares, value.transpose([0, 2, 1, 3])).transpose([0, 2, 1, 3]);
  };
  const loss = (k, [tokens, answers]) => {
    const dense = (x, name) => np.dot(x, k[`${name}.weights`]).add(k[`${name}.bias`]);
    const level = (x, name) => nn.standardize(x, -1, { epsilon: 1e-5 }).mul(k[`${name}.gain`]).add(k[`${name}.bias`]);
    let x = np.dot(tokens, k.embeddings.ref).reshape([-1, context, width]).add(k.places).reshape([-1, width]);
    for (let block = 0; block < blocks; block++) {
      const at = `blocks.${block}`;
      const levelled = level(x.ref, `${at}.before_lookup`);
      const part = (rows, name) => dense(rows, `${at}.attention.${name}`).reshape([-1, context, heads, width / heads]);
      const mixes = attend(part(levelled.ref, "query"), part(levelled.ref, "key"), part(levelled, "value"));
      x = x.add(dense(mixes.reshape([-1, width]), `${at}.attention.out`));
      const neurons = nn.gelu(dense(level(x.ref, `${at}.before_network`), `${at}.widen`));
      x = x.add(dense(neurons, `${at}.narrow`));
    }
    const scores = np.dot(level(x, "before_scores"), k.embeddings.transpose());
    return nn.logSoftmax(scores).mul(answers).mean().mul(-vocabulary);
  };
  return trainInJax(work, (batch) => batch.map(oneHot), loss);
};

globalThis.gptPeers = { "TF.js": tensorflowjs, "jax-js": jaxjs(false), "jax-js, own": jaxjs(true) };
