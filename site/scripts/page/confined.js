// A worker for code that may be anyone's. The browser itself keeps it in.
//
// Made from a data: address, it has an origin of its own, so it is denied this site's store, its
// offline copy and its other tabs. It inherits the page's security policy, which denies it every
// other host. The service worker does not serve it either, so the page fetches its files for it.
// WebKit lets it read no blob, even its own, so files come as bytes and scripts as data: addresses.

const LAUNCHER = `
onmessage = async ({ data: script, ports: [supplier] }) => {
  const early = [];
  onmessage = (event) => early.push(event);
  globalThis.fetch = (address, { integrity } = {}) => new Promise((resolve, reject) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = ({ data: file }) =>
      file ? resolve(new Response(file)) : reject(new TypeError("Cannot fetch " + address));
    supplier.postMessage([String(address), integrity], [port2]);
  });
  globalThis.importFetched = async (address) => {
    const source = await (await fetch(address)).text();
    return import(URL.createObjectURL(new Blob([source], { type: "text/javascript" }))).catch(() =>
      import("data:text/javascript;charset=utf-8," + encodeURIComponent(source)),
    );
  };
  globalThis.scriptAddress = script;
  importFetched(script).then(() => early.forEach(onmessage), () => postMessage('["unavailable"]'));
};`;

const SITE = new URL(".", location.href).href;
const BUILT_FILE = /^(assets|data|runtime)\/[0-9a-f]{12}\/\w[\w.+-]*$/;

/** Starts the script of this name, from among the site's assets. */
export function startConfined(name) {
  const worker = new Worker(`data:text/javascript,${encodeURIComponent(LAUNCHER)}`, { type: "module" });
  const { port1, port2 } = new MessageChannel();
  const asked = new Set(); // each file only once, so that a worker cannot keep the page busy
  port1.onmessage = async ({ data, ports: [reply] }) => {
    const [address, integrity] = Array.isArray(data) ? data.map((part) => String(part ?? "")) : [""];
    const isOurs = address.startsWith(SITE) && BUILT_FILE.test(address.slice(SITE.length));
    const isAllowed = isOurs && !asked.has(address) && asked.add(address);
    reply?.postMessage(isAllowed && (await fileAt(address, integrity)));
  };
  worker.postMessage(SITE + document.documentElement.dataset.assets + name, [port2]);
  return worker;
}

const fileAt = (address, integrity) =>
  fetch(address, { integrity })
    .then((response) => response.ok && response.arrayBuffer())
    .catch(() => false);
