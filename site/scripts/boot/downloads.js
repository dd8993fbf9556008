// Pyodide asks for its files one after another, reports no progress, and waits for ever if one
// is missing. So they are all fetched here at once, counted, and handed over when it asks.
import { fail } from "./fail.js";

/** Read a response to its end, and check that it is as long as the build made it. */
async function receive(response, size, onBytes) {
  if (!response.ok) throw new Error(`${response.url}: status ${response.status}`);
  const reader = response.body.getReader();
  let received = 0;
  for (let part = await reader.read(); !part.done; part = await reader.read()) {
    received += part.value.length;
    onBytes(part.value.length);
  }
  if (received !== size) throw new Error(`${response.url}: ${received} of ${size} bytes`);
}

export function downloadRuntime(onProgress) {
  const realFetch = fetch;
  const realInstantiate = WebAssembly.instantiateStreaming;
  const total = Object.values(DOWNLOADS).reduce((sum, size) => sum + size);
  let received = 0;
  const count = (bytes) => onProgress((received += bytes) / total);

  const responses = new Map();
  const arrivals = Object.entries(DOWNLOADS).map(async ([path, size]) => {
    const url = new URL(path, import.meta.url).href;
    const response = realFetch(url, { priority: "low" }); // Text and fonts come first.
    const arrival = response.then((started) => receive(started.clone(), size, count));
    // WebAssembly compiles as it arrives. The others are of no use until they are whole.
    responses.set(url, url.endsWith(".wasm") ? response : arrival.then(() => response));
    // A damaged copy must not be what a reload finds in the browser's cache.
    const replaceCached = async () => (await realFetch(url, { cache: "reload" })).blob();
    arrival.catch(replaceCached).catch(() => {});
    await arrival;
  });
  const arrived = Promise.all(arrivals);

  globalThis.fetch = (url, options) => {
    const response = responses.get(String(url));
    responses.delete(String(url));
    return response ?? realFetch(url, options);
  };
  WebAssembly.instantiateStreaming = async (source, imports) => {
    try {
      return await realInstantiate(asWebAssembly(await source), imports);
    } catch (error) {
      await arrived; // If the file came whole, the fault is the browser's.
      fail("start")(error);
      throw error;
    }
  };

  function release() {
    globalThis.fetch = realFetch;
    WebAssembly.instantiateStreaming = realInstantiate;
  }
  return { arrived, release };
}

/** Browsers insist on this type, and not every static server knows it. */
function asWebAssembly(response) {
  const type = "application/wasm";
  if (response.headers.get("Content-Type") === type) return response;
  return new Response(response.body, { headers: { "Content-Type": type } });
}
