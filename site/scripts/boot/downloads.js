// Pyodide asks for its files one after another, reports no progress, and waits for ever if one
// is missing. So they are all fetched here at once, counted, and handed over when it asks.
import { fail } from "./fail.js";

const realFetch = fetch;

/** Start every download. Returns a function to call once Pyodide has loaded. */
export function downloadRuntime(onProgress) {
  const total = Object.values(DOWNLOADS).reduce((sum, size) => sum + size);
  let received = 0;
  const count = (bytes) => onProgress((received += bytes) / total);

  const responses = new Map();
  let compiled;
  for (const [path, size] of Object.entries(DOWNLOADS)) {
    const url = new URL(path, import.meta.url).href;
    const body = counted(url, size, count);
    if (url.endsWith(".wasm")) {
      // Browsers insist on this type, and not every static server knows it.
      const headers = { "Content-Type": "application/wasm" };
      compiled = WebAssembly.compileStreaming(new Response(body, { headers }));
      responses.set(url, Promise.resolve(new Response()));
    } else {
      responses.set(url, new Response(body).arrayBuffer().then((bytes) => new Response(bytes)));
    }
  }

  const realInstantiate = WebAssembly.instantiateStreaming;
  globalThis.fetch = (url, options) => responses.get(String(url)) ?? realFetch(url, options);
  WebAssembly.instantiateStreaming = (_, imports) =>
    compiled
      .then(async (module) => ({ module, instance: await WebAssembly.instantiate(module, imports) }))
      .catch(fail("start"));
  return () => {
    globalThis.fetch = realFetch;
    WebAssembly.instantiateStreaming = realInstantiate;
  };
}

/** A file as a stream, which breaks off unless the file is as long as the build made it. */
function counted(url, size, onBytes) {
  return new ReadableStream({
    async start(stream) {
      try {
        const response = await realFetch(url, { priority: "low" }); // Text and fonts come first.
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
        // A damaged copy must not be what a reload finds in the browser's cache.
        realFetch(url, { cache: "reload" }).then((again) => again.blob()).catch(() => {});
      }
    },
  });
}
