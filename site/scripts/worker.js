// Starts Python inside page/confined.js's worker, and runs one script in it. See cells/running.py.
const MOST_MEMORY = 512 * 2 ** 20; // for Python, and as much again for each compiled model
const MOST_WRITTEN = 256 * 2 ** 20; // to files, which are in memory too
const REPEAT_MS = 150;
const report = (mishap) => postMessage(JSON.stringify([mishap]));
const beside = (path) => new URL(path, scriptAddress).href;

// Left alone, Python would grow until the browser killed the whole tab. Now it gets a MemoryError.
const { grow } = WebAssembly.Memory.prototype;
WebAssembly.Memory.prototype.grow = function (pages) {
  if (this.buffer.byteLength + pages * 2 ** 16 > MOST_MEMORY) throw new RangeError("Out of memory");
  return grow.call(this, pages);
};

// A compiled model never grows, and none of its memory is really taken until it runs.
WebAssembly.Instance = class extends WebAssembly.Instance {
  constructor(...parts) {
    super(...parts);
    if (this.exports.memory?.buffer.byteLength > MOST_MEMORY) {
      throw new RangeError("This model needs more memory than a cell may have.");
    }
  }
};

function limitFiles({ FS, ERRNO_CODES }) {
  const files = FS.filesystems.MEMFS;
  const { expandFileStorage } = files;
  let written = 0;
  files.expandFileStorage = (file, size) => {
    const before = file.contents.length;
    if (written + size - before > MOST_WRITTEN) throw new FS.ErrnoError(ERRNO_CODES.ENOSPC);
    expandFileStorage(file, size);
    written += file.contents.length - before;
  };
}

// Pyodide would wait for ever for a file that does not come, or that comes under the wrong type.
WebAssembly.instantiateStreaming = (download, imports) =>
  Promise.resolve(download)
    .then((response) => response.arrayBuffer())
    .then((bytes) => WebAssembly.instantiate(bytes, imports))
    .catch(() => report("unavailable"));

let pyodide;

// No timer fires while Python is busy, but it does keep looking to see if Ctrl+C has been pressed.
function repeat(task) {
  let due = 0;
  const poll = () => {
    if (performance.now() < due) return;
    due = performance.now() + REPEAT_MS;
    task();
  };
  setInterval(poll, REPEAT_MS);
  pyodide.setInterruptBuffer({ get 0() { return poll(), 0; }, set 0(_) {} });
}

/** The files that fogwalk/data.py reads. */
async function fetchData() {
  const pairs = Object.entries(CELL_DATA).map(async ([name, path]) => {
    const response = await fetch(beside(path));
    return [name, new Uint8Array(await response.arrayBuffer())];
  });
  return Promise.all(pairs);
}

async function startPython() {
  const { start } = await importFetched(beside("python.js"));
  const options = { packages: ["micropip"], stdout() {}, stderr() {} };
  pyodide = await start(options, scriptAddress, importFetched);
  await pyodide.pyimport("micropip").install("fogwalk");
  pyodide._api.on_fatal = () => report("crashed");
}

async function getReady() {
  const [data] = await Promise.all([fetchData(), startPython()]);
  pyodide.FS.mkdir("/data");
  for (const [name, content] of data) pyodide.FS.writeFile(`/data/${name}`, content);
  limitFiles(pyodide);
  return pyodide.pyimport("fogwalk.browser.worker");
}

const started = getReady().catch(() => report("unavailable"));

onmessage = async ({ data: [script, files] }) => {
  const python = await started;
  // From here on a fault is the reader's code's, not the site's, and the cell shows it.
  console.error = console.warn;
  onerror = () => true;
  onunhandledrejection = (event) => event.preventDefault();
  await python?.run(script, files, repeat).catch(() => report("crashed"));
};
