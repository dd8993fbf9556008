// Each peer gives a function of a prompt and a length, which gives its speeds in tokens a second.
import * as ort from "./ort.wasm.min.mjs";
import { Wllama } from "./wllama.js";

ort.env.wasm.numThreads = 1;

async function wllama(file) {
  const peer = new Wllama({ default: "wllama.wasm" }, { suppressNativeLog: true });
  peer.setCompat(null);
  const model = await (await fetch(file)).blob();
  await peer.loadModel([model], { n_ctx: 2048, n_threads: 1, n_gpu_layers: 0 });
  return async ({ text }, length) => {
    const options = { max_tokens: length, temperature: 0, ignore_eos: true, cache_prompt: false };
    const { timings, choices } = await peer.createCompletion({ prompt: text, ...options });
    return {
      reading: timings.prompt_per_second,
      writing: timings.predicted_per_second,
      text: choices[0].text,
    };
  };
}

async function onnx(file, width) {
  const session = await ort.InferenceSession.create(file);
  async function speed(tokens, times) {
    const numbers = Float32Array.from({ length: tokens * width }, (_, at) => Math.sin(at));
    const rows = new ort.Tensor(numbers, [tokens, width]);
    const began = performance.now();
    for (let done = 0; done < times; done++) await session.run({ rows });
    return (1000 * tokens * times) / (performance.now() - began);
  }
  return async ({ tokens }, length) => ({
    reading: await speed(tokens.length, 1),
    writing: await speed(1, length),
  });
}

globalThis.llamaPeers = { wllama, onnx };
