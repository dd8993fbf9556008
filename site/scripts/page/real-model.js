// What browser/model.py needs of the reader's copy of the real model. Its worker does the rest.
import { howMuchIsStored, openStored, removeStored } from "../model/storage.js";

const site = new URL(".", location.href).href;
let held; // A private window of WebKit's empties a cache as soon as nobody holds it open.
let hasJustFetched = false;

/** A chosen folder's own files, or else those of the highest folder in it that holds a model. */
function filesOfModel(files) {
  const folderOf = (file) => file.webkitRelativePath.slice(0, -file.name.length);
  const [folder] = files.filter(({ name }) => name === "config.json").map(folderOf).sort((a, b) => a.length - b.length);
  return files.filter((file) => folderOf(file) === folder);
}

/** A worker that is made from a blob is bound by the page's content security policy. With a plain
 * `import`, Firefox would go past the service worker, and fail offline. */
function start() {
  const script = new URL(`${document.documentElement.dataset.assets}model-worker.js`, location.href);
  const launcher = `
    const early = [];
    onmessage = (event) => early.push(event);
    import(${JSON.stringify(script)}).then(() => early.forEach(onmessage), () => postMessage('["unavailable"]'));`;
  const worker = new Worker(URL.createObjectURL(new Blob([launcher], { type: "text/javascript" })), { type: "module" });
  worker.addEventListener("message", ({ data }) => (hasJustFetched = data === '["fetched"]'));
  return worker;
}

async function open(worker, folder) {
  if (!folder) held = await openStored(site).catch(() => held);
  worker.postMessage(["open", site, folder && filesOfModel(folder.files), hasJustFetched]);
}

export const realModel = {
  start,
  stored: () => howMuchIsStored(site),
  remove: () => removeStored(site).catch(() => false),
  open,
};
