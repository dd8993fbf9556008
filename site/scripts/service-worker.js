// Keeps a whole copy of the site, and answers from it. The build puts SITE above this code: its
// version, and every file with its hash (see publish/offline.py).
//
// Each version has a cache of its own and takes over only once that is full. Tabs that are open
// at the time go on using the older cache, which is why it outlives its worker.
const { scope } = registration;
const OURS = `fogwalk ${scope} `; // Other sites, and other copies of this one, share the origin.
const CACHE = OURS + SITE.version;

addEventListener("install", (event) => event.waitUntil(fill().then(() => skipWaiting())));
addEventListener("activate", (event) => event.waitUntil(clients.claim()));
addEventListener("message", (event) => event.waitUntil(greet(event.source, event.data.version)));

addEventListener("fetch", (event) => {
  const { method, url } = event.request;
  if (method !== "GET" || !url.startsWith(scope)) return;
  const path = url.slice(scope.length).split(/[?#]/)[0] || "index.html";
  const name = [path, `${path}.html`].find((candidate) => Object.hasOwn(SITE.files, candidate));
  if (name) event.respondWith(answer(event.request, name, { cacheName: CACHE }));
  else if (isVersioned(path)) event.respondWith(answer(event.request, path));
});

/** Whether this address can only ever mean one content, so that any cache's copy is right. */
const isVersioned = (path) => /^(assets|data|runtime)\/[0-9a-f]{12}\//.test(path);

async function answer(request, path, options) {
  const kept = await caches.match(scope + path, options).catch(() => undefined);
  return kept ?? fetch(request);
}

/** Fetch whatever the cache lacks. After an interruption, the next try carries on from there. */
async function fill() {
  const cache = await caches.open(CACHE);
  const kept = new Set((await cache.keys()).map((request) => request.url));
  const keep = async (path) => {
    const url = new URL(path, scope).href;
    if (kept.has(url)) return;
    const unchanged = isVersioned(path) && (await caches.match(url));
    await cache.put(url, unchanged || (await download(path)));
  };
  const results = await Promise.allSettled(Object.keys(SITE.files).map(keep));
  const failures = results.filter(({ status }) => status === "rejected").map(({ reason }) => reason);
  if (failures.some(({ name }) => name === "QuotaExceededError")) await giveRoomBack();
  if (failures.length) throw failures[0];
}

/** Part of a copy is no use, and the reader's work needs the space. */
async function giveRoomBack() {
  await caches.delete(CACHE);
  const pages = await clients.matchAll({ includeUncontrolled: true });
  for (const page of pages) page.postMessage({ noRoom: true });
}

async function download(path) {
  if (path.endsWith(".html")) return downloadPage(path);
  const integrity = SITE.files[path];
  // The browser's own cache usually has the file, but its copy may be stale or damaged.
  return fetch(path, { integrity }).catch(() => fetch(path, { integrity, cache: "reload" }));
}

/** Some hosts add to pages or redirect them, so a page is known by its version, not its hash. */
async function downloadPage(path) {
  const html = await (await fetch(path, { cache: "reload" })).text();
  if (!html.includes(SITE.version) || !html.includes("</html>")) {
    throw new Error(`${path} is cut off, or from another version of the site`);
  }
  return new Response(html, { headers: { "Content-Type": "text/html; charset=utf-8" } });
}

/** Tell a page which version is ready offline, and tidy up if no other tab is open. */
async function greet(page, pageVersion) {
  await fill(); // In case something else on this origin has emptied the cache.
  await clients.claim(); // A hard reload leaves a page without its worker.
  const names = await caches.keys();
  const alone = (await clients.matchAll()).every(({ id }) => id === page.id);
  const updating = registration.installing || registration.waiting;
  if (alone && !updating && pageVersion === SITE.version) {
    const old = names.filter((name) => name.startsWith(OURS) && name !== CACHE);
    await Promise.all(old.map((name) => caches.delete(name)));
  }
  page.postMessage({ version: SITE.version });
}
