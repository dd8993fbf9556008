// Most of Python's start goes on importing modules. The build has done that once and saved the
// memory (tools/snapshot.js), so here it is only put back.
//
// The file is a Zstandard frame, for Pyodide's own decoder. It holds the static data, the heap, and
// then JSON that names the JavaScript objects which Python refers to. The static data is kept as
// its XOR with a fresh module's. That is mostly zeros, and it spares what Pyodide has set up for
// this very browser, such as its way round a crash on iPhones.
const MOST_BYTES = 14 * 2 ** 20;

/** The file, or nothing if it is missing or damaged. Python then starts the slow way. */
export const fetchSnapshot = (address, options) =>
  fetch(address, { ...options, integrity: SNAPSHOT_HASH })
    .then((response) => (response.ok ? response.arrayBuffer() : undefined))
    .catch(() => undefined);

/** Makes Emscripten's module, which Pyodide will ask to restore the snapshot. */
export function createRestoring(createModule, wasm) {
  let statics;
  wasm.preRun.unshift(() => (statics = wasm.HEAP32.slice(0, wasm.___stack_low / 4)));
  wasm.onRuntimeInitialized = () => (wasm.API.restoreSnapshot = (file) => restore(wasm, statics, file));
  return createModule(wasm);
}

function restore(wasm, statics, file) {
  const [content, packed] = [wasm._malloc(MOST_BYTES), wasm._malloc(file.length)];
  wasm.HEAPU8.set(file, packed);
  wasm._ZSTD_decompress(content, MOST_BYTES, packed, file.length);

  const changes = wasm.HEAP32.subarray(content / 4);
  for (let i = 0; i < statics.length; i++) statics[i] ^= changes[i];
  wasm.HEAP32.set(statics);

  const heap = content + statics.byteLength;
  const heapEnd = heap + wasm._sbrk(0) - wasm.___heap_base;
  const references = JSON.parse(wasm.UTF8ToString(heapEnd));
  wasm.HEAPU8.copyWithin(wasm.___heap_base, heap, heapEnd);
  return references;
}

/** Replaces what belongs to one start alone: the random numbers, and the time zone. */
export function refresh(pyodide) {
  const wasm = pyodide._module;
  const zoneNames = wasm.HEAPU32.subarray(wasm._tzname / 4).subarray(0, 2);
  wasm.__tzset_js(wasm._timezone, wasm._daylight, ...zoneNames);
  pyodide.runPython("import random, sys; random.seed(); del sys.modules['time']; import time");
}
