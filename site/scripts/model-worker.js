// Runs the real model away from the page. lessons/real/model.py lists what is said each way.
import { Mishap, fetchMissing, release, storedFiles } from "./model/storage.js";
import { loadPyodide } from "./python.js";

const report = (...words) => postMessage(JSON.stringify(words));

async function startPython() {
  const pyodide = await loadPyodide({ packages: ["fogwalk"], stdout() {}, stderr() {} });
  pyodide._api.on_fatal = () => report("failed", "crashed");
  return { pyodide, python: pyodide.pyimport("fogwalk.lessons.real.serving") };
}

let starting;
const warm = () => void (starting ??= startPython()).catch(() => {}); // `open` reports a failure.
const dropped = new Set();
let server;
let turn = Promise.resolve();

/** For Pyodide's file system of blobs, which has copied one piece by the time it asks for the next. */
function thriftyReader() {
  const reader = new FileReaderSync();
  let last;
  return { readAsArrayBuffer: (blob) => (release(last), (last = reader.readAsArrayBuffer(blob))) };
}

/** Python reads the files where they lie, a little at a time, so its own memory stays small. */
async function open(site, chosen, isSecondWorker) {
  // A download leaves as much garbage as the model is large, so the page starts a fresh worker.
  // Only once, or a browser that loses the download would fetch it for ever.
  if (!chosen && (await fetchMissing(site, report)) && !isSecondWorker) return report("fetched");
  report("opening");
  warm();
  const blobs = chosen?.map((file) => ({ name: file.name, data: file })) ?? (await storedFiles(site));
  const { pyodide, python } = await starting.catch(() => Promise.reject(new Mishap("unavailable")));
  const folder = `/models/${chosen?.[0]?.webkitRelativePath.split("/").at(-2) ?? "model"}`;
  pyodide.FS.mkdirTree(folder);
  const { WORKERFS } = pyodide.FS.filesystems;
  WORKERFS.reader = thriftyReader();
  pyodide.FS.mount(WORKERFS, { blobs }, folder);
  server = python.Server();
  postMessage(server.open(folder));
}

/** Messages are heard only while nothing runs. A timer would do, but is slow in a hidden tab. */
const { port1, port2 } = new MessageChannel();
const listen = () => new Promise((resolve) => ((port1.onmessage = resolve), port2.postMessage(null)));

async function answer(number, request) {
  await listen();
  if (dropped.delete(number)) return;
  for (const words of server.answer(number, request)) {
    if (words) postMessage(words);
    await listen();
    if (dropped.delete(number)) return;
  }
}

function fail(error) {
  if (error instanceof Mishap) report("failed", error.message);
  else report("failed", /memory|allocat/i.test(error) ? "no memory" : "crashed", String(error));
}

onmessage = ({ data: [verb, ...rest] }) => {
  if (verb === "drop") dropped.add(rest[0]);
  else turn = turn.then(() => ({ warm, open, answer })[verb](...rest)).catch(fail);
};
