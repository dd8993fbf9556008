// Pyodide asks for its files one after another, reports no progress, and waits for ever if one
// is missing. So they are all fetched here at once, counted, and handed over when it asks.
import { fetchSnapshot } from "../python/snapshot.js";
import { fail } from "./fail.js";
import { hasCopy } from "./offline.js";

const realFetch = fetch;
const inRuntime = (name) => new URL(RUNTIME + name, import.meta.url).href;
const [SNAPSHOT, STDLIB] = ["snapshot.zst", "python_stdlib.zip"].map(inRuntime);
const reloaded = performance.getEntriesByType("navigation")[0]?.type === "reload";
const options = {
  priority: "low", // Text and fonts come first.
  cache: reloaded ? "no-cache" : "default", // A reload has to get past a cached, damaged copy.
};

/** Start every download. Returns a function to call once Pyodide has loaded. */
export function downloadRuntime(onProgress) {
  const sizes = JSON.parse(document.documentElement.dataset.downloads);
  const total = Object.values(sizes).reduce((sum, size) => sum + size);
  let received = 0;
  const percent = () => Math.floor((100 * received) / total);
  function count(bytes) {
    const before = percent();
    received += bytes;
    if (percent() > before) onProgress(percent());
  }

  const responses = new Map();
  let compiled;
  for (const [path, size] of Object.entries(sizes)) {
    const url = new URL(path, location).href;
    if (url.endsWith(".wasm")) {
      compiled = compile(url, size, count);
      responses.set(url, Promise.resolve(new Response()));
    } else {
      const bytes = new Response(counted(url, size, count)).arrayBuffer();
      responses.set(url, bytes.then((whole) => new Response(whole)));
    }
  }

  // The snapshot holds every standard module that a page starts with, so their files can wait.
  const snapshot = fetchSnapshot(SNAPSHOT, options);
  const stdlib = snapshot.then((whole) => (whole ? null : fetchStdlib()));
  stdlib.catch(fail("download"));
  responses.set(SNAPSHOT, snapshot.then((whole) => (whole ? new Response(whole) : Response.error())));
  responses.set(STDLIB, stdlib.then((whole) => new Response(whole)));

  const realInstantiate = WebAssembly.instantiateStreaming;
  globalThis.fetch = (url, options) => responses.get(String(url)) ?? realFetch(url, options);
  WebAssembly.instantiateStreaming = async (_, imports) => {
    const instance = compiled.then((module) => WebAssembly.instantiate(module, imports));
    instance.catch(fail("start"));
    return { instance: await instance, module: await compiled };
  };
  return () => {
    globalThis.fetch = realFetch;
    WebAssembly.instantiateStreaming = realInstantiate;
  };
}

async function fetchStdlib() {
  const response = await realFetch(STDLIB, { ...options, integrity: STDLIB_HASH });
  return new Uint8Array(await response.arrayBuffer());
}

/** Pyodide unpacks a package with modules that the snapshot lacks, so their files come first. */
export function putStdlibBeforePackages(pyodide) {
  const { FS, loadPackage } = pyodide;
  const path = "/lib/python314.zip";
  pyodide.loadPackage = async (...request) => {
    if (!FS.stat(path).size) FS.writeFile(path, await fetchStdlib());
    return loadPackage(...request);
  };
}

/** Compile the interpreter while it arrives. */
async function compile(url, size, onBytes) {
  if (hasCopy()) {
    // The offline copy is already checked. Given it untouched, the browser reuses its machine code.
    const module = await WebAssembly.compileStreaming(realFetch(url)).catch(() => undefined);
    if (module) {
      onBytes(size);
      return module;
    }
  }
  // Browsers insist on this type, and not every static server knows it.
  const headers = { "Content-Type": "application/wasm" };
  return WebAssembly.compileStreaming(new Response(counted(url, size, onBytes), { headers }));
}

/** A file as a stream, which breaks off unless the file is as long as the build made it. */
function counted(url, size, onBytes) {
  return new ReadableStream({
    async start(stream) {
      try {
        const response = await realFetch(url, options);
        if (!response.ok) throw new Error(`${url}: status ${response.status}`);
        const reader = response.body.getReader();
        let length = 0;
        for (let part = await reader.read(); !part.done; part = await reader.read()) {
          length += part.value.length;
          onBytes(part.value.length);
          stream.enqueue(part.value);
        }
        if (length !== size) throw new Error(`${url}: ${length} of ${size} bytes`);
        stream.close();
      } catch (error) {
        fail("download")(error);
        stream.error(error);
      }
    },
  });
}
