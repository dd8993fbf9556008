// Pyodide, set up for this site's own runtime and wheels. Pages and workers both start it here.
import { loadPyodide as loadStock, version } from "pyodide";
import { createRestoring, fetchSnapshot, refresh } from "./python/snapshot.js";

export { version };

// Given this, Pyodide runs Python on stacks of its own, which nothing here needs. Chromium's memory
// sampler, which it sometimes runs, reads past their end and takes the whole tab down.
delete WebAssembly.Suspending;

/** A confined worker has only a copy of this script, so it says where it is from and how to import. */
export async function start(options = {}, home = import.meta.url, load = (url) => import(url)) {
  const address = (path) => new URL(path, home).href;
  const [snapshot, { default: createModule }] = await Promise.all([
    fetchSnapshot(address(`${RUNTIME}snapshot.zst`)),
    load(address(`${RUNTIME}pyodide.asm.js`)),
  ]);
  const pyodide = await loadStock({
    ...options,
    indexURL: address(RUNTIME),
    lockFileURL: address("pyodide-lock.json"),
    createPyodideModule: snapshot ? (settings) => createRestoring(createModule, settings) : createModule,
    _loadSnapshot: snapshot,
    env: { PYTHONPATH: LATE_STDLIB },
  });
  if (snapshot) refresh(pyodide);
  return pyodide;
}

let early;

/** A page starts Python while it is still being laid out, and PyScript then finds it running. */
export const startEarly = () => (early = start({ stderr: console.error }));

export function loadPyodide(options) {
  const started = early ?? start(options);
  early = undefined;
  return started;
}
