"""Web workers with no Python and no shared memory train a noisy GPT to the desktop's very bits."""

from harness.pages import python_on_page

START = """
from fogwalk import GPT, Adam, cross_entropy, dropout, passages, random_normal
from fogwalk.compiler.trainer import Trainer

gpt = GPT(range(11), context=33, width=36, blocks=2, heads=3)
points = passages([n * n % 11 for n in range(500)], 33)

def loss(scores, labels):
    return cross_entropy(dropout(scores, 0.2) + 0.1 * random_normal(11), labels)

trainer = Trainer(gpt, points, Adam(gpt.parameters(), 0.01), loss, batch_size=19, seed=1)
"""

HAND_OVER = """
import js
from pyodide.ffi import to_js

trainer.run(0)
backend, at = trainer.backend, trainer.backend.descent.layout()
js.job = to_js({
    "binary": backend.descent.binary(),
    "at": at,
    "state": backend.instance.read(0, at["stateBytes"]),
    "batches": [backend.batch(step) for step in range(3)],
})
"""

WORKER = """
let run, memory, at;
onmessage = ({ data }) => {
  if (data.module) {
    ({ run, memory } = new WebAssembly.Instance(data.module).exports);
    return (at = data.at);
  }
  const bytes = new Uint8Array(memory.buffer);
  bytes.set(data.knobs, at.knobs);
  bytes.set(data.batch, at.queue);
  run(1, data.part);
  postMessage(bytes.slice(at.slopes, at.slopes + at.slopeBytes));
};
"""

LEADER = """async (source) => {
  const { binary, at, state, batches } = job;
  const module = await WebAssembly.compile(binary);
  const { run, memory } = (await WebAssembly.instantiate(module)).exports;
  const bytes = new Uint8Array(memory.buffer);
  bytes.set(state);
  new Float32Array(memory.buffer, at.settings).set([0.01, 0, 0, 0, 1, 1, 1]);
  const url = URL.createObjectURL(new Blob([source], { type: "text/javascript" }));
  const workers = [new Worker(url), new Worker(url)];
  for (const worker of workers) worker.postMessage({ module, at });
  for (const [step, batch] of batches.entries()) {
    const knobs = bytes.slice(at.knobs, at.knobs + at.knobBytes);
    const halves = await Promise.all(workers.map((worker, half) => new Promise((resolve) => {
      worker.onmessage = ({ data }) => resolve(data);
      worker.postMessage({ knobs, batch, part: 2 + half });
    })));
    bytes.set(halves[0], at.slopes);
    bytes.set(halves[1], at.spare);
    run(2, 0);
    run(3, step);
  }
  for (const worker of workers) worker.terminate();
  const numbers = (start, count) => [...new Float32Array(memory.buffer, start, count)];
  return [numbers(at.losses, batches.length), numbers(at.knobs, at.knobBytes / 4)];
}"""


def test_two_workers_give_the_desktops_bits(new_page, site_url):
    page, desktop = new_page(), {}
    python_on_page(page, site_url)(START + HAND_OVER)
    exec(START, desktop)
    trainer = desktop["trainer"]
    assert page.evaluate(LEADER, WORKER) == [trainer.run(3), list(trainer.numbers())]
