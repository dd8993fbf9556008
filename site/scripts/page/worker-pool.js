// Starts the workers of scripts/trainer.js, hands them orders, and joins their reports into one.
// Only messages drive it, so it carries on in a hidden tab. See fogwalk/training/workers.py.
const MOST_WORKERS = 8;
const MOST_BYTES = 200e6; // for all of them together, which a phone can spare
const SILENCE_MS = 8000; // a worker that the browser has killed sends no error

/** A power of two. Each step waits for the slowest, so a large machine's lesser cores are left out. */
function poolSize({ layout, memoryBytes }) {
  const cores = navigator.hardwareConcurrency ?? 1;
  const quick = Math.max(Math.min(cores, 4), (cores * 2) / 3);
  const most = Math.min(quick, MOST_WORKERS, layout.parts, MOST_BYTES / memoryBytes);
  return 2 ** Math.floor(Math.log2(Math.max(most, 1)));
}

/** `hear` gets a report for each order, or nothing if the pool has failed, or "unavailable" if its
 * script did not come. */
export function startWorkerPool({ binary, ...job }, hear) {
  const [size, workers] = [poolSize(job), []];
  const reports = Array.from({ length: size }, () => []);
  let ended, watchdog;
  let unmet = 0; // orders

  function end() {
    ended = true;
    clearTimeout(watchdog);
    for (const worker of workers) worker.terminate();
  }

  function fail(cause) {
    if (ended) return;
    end();
    hear(cause);
  }

  function expectNews() {
    clearTimeout(watchdog);
    if (unmet && !ended) watchdog = setTimeout(fail, SILENCE_MS);
  }

  function receive(rank, message) {
    if (ended) return;
    expectNews();
    if (message !== "alive") reports[rank].push(message);
    if (!reports.every((waiting) => waiting.length)) return;
    const parts = reports.map((waiting) => waiting.shift());
    unmet--;
    expectNews();
    hear({ ...parts[0], tests: Object.assign([], ...parts.map(({ tests }) => tests)) });
  }

  const started = WebAssembly.compile(binary).then((module) => {
    if (ended) return;
    const ports = reports.map(() => []);
    for (let rank = 0; rank < size; rank++) {
      // Partners' ranks differ in one bit: first neighbours, then pairs of them, and so on.
      for (let round = 0; 2 ** round < size; round++) {
        if (ports[rank][round]) continue;
        const { port1, port2 } = new MessageChannel();
        [ports[rank][round], ports[rank + 2 ** round][round]] = [port1, port2];
      }
      const worker = new Worker(`${document.documentElement.dataset.assets}trainer.js`);
      worker.onmessage = ({ data }) => receive(rank, data);
      worker.onerror = (event) => {
        console.warn(`A training worker failed: ${event.message}`);
        event.preventDefault();
        fail(event.message ? undefined : "unavailable"); // only running code gives a message
      };
      workers.push(worker);
      worker.postMessage({ ...job, module, rank, size }, ports[rank]);
    }
    expectNews();
  });
  started.catch(() => fail());

  function order(settings, batches, tests) {
    const send = () => workers.forEach((worker) => worker.postMessage({ settings, batches, tests }));
    if (!unmet++) expectNews();
    started.then(send, () => {});
  }

  return { order, end };
}
