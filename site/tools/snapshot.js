// Starts Python, and saves its memory for scripts/python/snapshot.js, which gives the format.
import { readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const { modules, stdlib, lateStdlib, needed, out } = JSON.parse(readFileSync(0, "utf8"));
const indexURL = join(modules, "pyodide");
const { loadPyodide } = createRequire(join(modules, "index.js"))("pyodide");
const { default: createModule } = await import(pathToFileURL(join(indexURL, "pyodide.asm.mjs")));

// Nothing of this machine, or of this moment, may end up in the memory.
delete WebAssembly.Suspending;
process.env.TZ = "UTC";
Date.now = performance.now = () => 0;
createRequire(import.meta.url)("node:crypto").randomFillSync = (view) => view.fill(1);
const env = { LANG: "C.UTF-8", PYTHONHASHSEED: "0", PYTHONPATH: lateStdlib };

/** Has Python blank what it frees, since litter packs badly. Returns a function that ends this. */
function wipeOnFree(wasm) {
  function free(_, block) {
    wasm.HEAPU8.fill(0, block, block + wasm._malloc_usable_size(block));
    wasm._free(block);
  }
  function realloc(_, block, size) {
    const moved = wasm._malloc(size || 1);
    wasm.HEAPU8.copyWithin(moved, block, block + Math.min(size, wasm._malloc_usable_size(block)));
    free(_, block);
    return moved;
  }
  // A PyMemAllocatorEx is five pointers, and these are its last two.
  const [usual, wiping] = [wasm._malloc(20), wasm._malloc(20)];
  for (const allocator of [usual, wiping]) wasm._PyMem_GetAllocator(0, allocator);
  wasm.HEAPU32.set([wasm.addFunction(realloc, "pppp"), wasm.addFunction(free, "vpp")], wiping / 4 + 3);
  const use = (allocator) => [0, 1, 2].forEach((domain) => wasm._PyMem_SetAllocator(domain, allocator));
  use(wiping);
  return () => {
    use(usual);
    wasm.HEAPU8.fill(0, wiping, wiping + 20);
  };
}

let fresh, stopWiping;
const pyodide = await loadPyodide({
  indexURL,
  stdLibURL: stdlib,
  env,
  _sysExecutable: "./this.program",
  _makeSnapshot: true,
  createPyodideModule(wasm) {
    wasm.preRun.unshift(() => (fresh = wasm.HEAPU8.slice(0, wasm.___stack_low)));
    wasm.onRuntimeInitialized = () => (stopWiping = wipeOnFree(wasm));
    return createModule(wasm);
  },
});
const wasm = pyodide._module;
const { length: firstSize } = wasm.HEAPU8;
pyodide.runPython(readFileSync(new URL("snapshot.py", import.meta.url), "utf8"), {
  globals: pyodide.toPy({ needed }),
});
stopWiping();
if (wasm.HEAPU8.length > firstSize) throw new Error("The snapshot would not fit a fresh Python.");

const content = Buffer.concat([
  fresh.map((byte, address) => byte ^ wasm.HEAPU8[address]),
  wasm.HEAPU8.subarray(wasm.___heap_base, wasm._sbrk(0)),
  Buffer.from(`${JSON.stringify(pyodide._api.serializeHiwireState())}\0`),
]);
const [from, to] = [wasm._malloc(content.length), wasm._malloc(content.length)];
wasm.HEAPU8.set(content, from);
const size = wasm._ZSTD_compress(to, content.length, from, content.length, 19);
writeFileSync(out, wasm.HEAPU8.subarray(to, to + size));
