// The reader's copy of the real model: see publish/model.py. It has a cache of its own, whose name
// does not start as the offline copy's do, so that a new release of the site leaves it alone.
const RETRY_MS = 2_000;
const MOST_DAMAGED = 3; // tries at one chunk, after which the fault is surely the host's
const AT_ONCE = 3;

/** Its message is one of the words that lessons/real/model.py explains to the reader. */
export class Mishap extends Error {}

const cacheName = (site) => `fogwalk-model ${site}`;
const indexAt = (site) => `${site}model/index.json`;
const chunkAt = (site, [hash]) => `${site}model/${hash}.bin`;

/** Left to the garbage collector, spent buffers would pile up to the size of the whole model. */
export const release = (buffer) => buffer?.transfer?.(0);

/** "whole", "part" or "none". The index is stored last, so it stands for all the rest. */
export async function howMuchIsStored(site) {
  try {
    if (!(await caches.has(cacheName(site)))) return "none";
    const kept = (await (await caches.open(cacheName(site))).keys()).map(({ url }) => url);
    return kept.includes(indexAt(site)) ? "whole" : kept.length ? "part" : "none";
  } catch {
    return "none";
  }
}

export const openStored = async (site) => caches.open(cacheName(site));
export const removeStored = (site) => caches.delete(cacheName(site));

/** Make the stored copy whole. Gives whether that took any chunks. */
export async function fetchMissing(site, report) {
  const cache = await openStored(site).catch(() => Promise.reject(new Mishap("no storage")));
  const index = (await (await cache.match(indexAt(site)))?.json()) ?? (await fetchIndex(site, report));
  try {
    const tookAny = await fill(cache, site, Object.values(index.files).flat(), report);
    await cache.put(indexAt(site), new Response(JSON.stringify(index)));
    return tookAny;
  } catch (error) {
    if (error.name !== "QuotaExceededError") throw error;
    await removeStored(site); // Part of a model is no use, and the reader's work needs the room.
    throw new Mishap("no room");
  }
}

/** The model's files, each as `{ name, data }`. */
export async function storedFiles(site) {
  const cache = await caches.open(cacheName(site));
  const index = await (await cache.match(indexAt(site))).json();
  const blob = async (chunk) => (await cache.match(chunkAt(site, chunk))).blob();
  const file = async ([name, chunks]) => ({ name, data: new Blob(await Promise.all(chunks.map(blob))) });
  return Promise.all(Object.entries(index.files).map(file));
}

async function fetchIndex(site, report) {
  const content = await patiently(indexAt(site), report);
  try {
    const index = JSON.parse(new TextDecoder().decode(content));
    if (index.version === 1) return index;
  } catch {} // Some hosts answer for any missing file with a page of their own.
  throw new Mishap("absent");
}

async function fill(cache, site, chunks, report) {
  const kept = new Set((await cache.keys()).map(({ url }) => url));
  const wanted = new Set([indexAt(site), ...chunks.map((chunk) => chunkAt(site, chunk))]);
  for (const url of kept) if (!wanted.has(url)) await cache.delete(url);
  const missing = chunks.filter((chunk) => !kept.has(chunkAt(site, chunk)));
  const sizeOf = (some) => some.reduce((sum, [, size]) => sum + size, 0);
  const total = sizeOf(chunks);
  let done = total - sizeOf(missing);
  const take = async () => {
    for (let chunk; (chunk = missing.shift()); ) {
      const content = await checked(site, chunk, report);
      await cache.put(chunkAt(site, chunk), new Response(content));
      release(content);
      report("progress", (done += chunk[1]), total);
    }
  };
  if (!missing.length) return false;
  report("progress", done, total);
  const giveUp = (error) => ((missing.length = 0), Promise.reject(error));
  const results = await Promise.allSettled(Array.from({ length: AT_ONCE }, () => take().catch(giveUp)));
  const failure = results.find(({ status }) => status === "rejected");
  if (failure) throw failure.reason;
  return true;
}

async function checked(site, chunk, report) {
  for (let tries = 0; tries < MOST_DAMAGED; tries++) {
    const content = await patiently(chunkAt(site, chunk), report);
    const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", content));
    if (Array.from(digest, (byte) => byte.toString(16).padStart(2, "0")).join("") === chunk[0]) return content;
  }
  throw new Mishap("damaged");
}

/** It waits out a lost connection or a busy host. The browser keeps no second copy. */
async function patiently(url, report) {
  for (;;) {
    const response = await fetch(url, { cache: "no-store" }).catch(() => undefined);
    if (response?.status < 500 && !response.ok && response.status !== 429) throw new Mishap("absent");
    const content = response?.ok && (await response.arrayBuffer().catch(() => undefined));
    if (content) return content;
    report("waiting");
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
  }
}
