// One worker of a pool. It runs the module that compiler/arrays/descent.py wrote, and no Python.
//
// Every worker holds the whole model, and finds the slopes for its own part of each batch. Then comes an
// all-reduce: it swaps slopes with one partner after another, adding as it goes, so that all end up with
// the same total. The sums are those that one core would make, so the bits are too.
const [SLOPES, ADD, UPDATE, LOSS] = [1, 2, 3, 4]; // descent.py's Entry
const SIGN_OF_LIFE_MS = 1000;

let job, at, run, memory, partners;
let [inTurn, lastSpoke] = [Promise.resolve(), 0];

onmessage = ({ data, ports }) => {
  inTurn = inTurn.then(() => (job ? work(data) : start(data, ports)));
  inTurn.catch(reportError); // the page hears of it as an error of this worker
};

async function start(given, ports) {
  [job, at] = [given, given.layout];
  partners = ports.map(partner);
  const { exports } = await WebAssembly.instantiate(job.module);
  [run, memory] = [exports.run, new Uint8Array(exports.memory.buffer)];
  memory.set(job.state);
  delete job.state;
}

/** Gives a function that sends our slopes, and leaves the partner's at `spare`. */
function partner(port) {
  const arrived = [];
  let [parcel, wake] = [new Uint8Array(at.slopeBytes), () => {}];
  port.onmessage = ({ data }) => wake(arrived.push(data));
  return async () => {
    parcel.set(memory.subarray(at.slopes, at.slopes + at.slopeBytes));
    port.postMessage(parcel, [parcel.buffer]);
    if (!arrived.length) await new Promise((resolve) => (wake = resolve));
    parcel = arrived.shift(); // it is used again, for the way back
    memory.set(parcel, at.spare);
  };
}

async function allReduce() {
  for (const swap of partners) {
    await swap();
    run(ADD, 0);
  }
}

async function work({ settings, batches, tests }) {
  const [began, steps] = [performance.now(), batches.length / at.batchBytes];
  memory.set(settings, at.settings);
  for (let step = 0; step < steps; step++) {
    take(batches, step);
    run(SLOPES, job.size + job.rank);
    await allReduce();
    run(UPDATE, step);
  }
  const report = { seconds: (performance.now() - began) / 1000, tests: [], arrays: [] };
  for (let test = job.rank; test < tests.length / at.batchBytes; test += job.size) {
    take(tests, test);
    run(LOSS, 0);
    report.tests[test] = new Float32Array(memory.buffer, at.loss, 1)[0];
  }
  if (job.rank === 0) {
    report.losses = memory.slice(at.losses, at.losses + 4 * steps);
    report.arrays = job.arrays.map(([start, size]) => memory.slice(start, start + size));
  }
  postMessage(report, report.arrays.map(({ buffer }) => buffer));
}

function take(batches, index) {
  memory.set(batches.subarray(index * at.batchBytes, (index + 1) * at.batchBytes), at.queue);
  if (performance.now() - lastSpoke < SIGN_OF_LIFE_MS) return;
  lastSpoke = performance.now();
  postMessage("alive");
}
