// What browser/model.py needs of the reader's copy of the real model. Its worker does the rest.
import { howMuchIsStored, removeStored } from "../model/storage.js";

const site = new URL(".", location.href).href;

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
  return new Worker(URL.createObjectURL(new Blob([launcher], { type: "text/javascript" })), { type: "module" });
}

export const realModel = {
  start,
  stored: () => howMuchIsStored(site),
  remove: () => removeStored(site).catch(() => false),
  open: (worker, folder) => worker.postMessage(["open", site, folder && filesOfModel(folder.files)]),
};
