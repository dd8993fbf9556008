// What a page does by itself, before Python has loaded or if it never does, and the few services
// that Python calls on as `js.fogwalk`.
import { showAlone } from "./page/alone.js";
import { startConfined } from "./page/confined.js";
import { showWhereYouAre } from "./page/contents.js";
import { startWorkerPool } from "./page/worker-pool.js";
import { attach } from "./page/events.js";
import { download, fetchData, readPicture } from "./page/files.js";
import { morph } from "./page/morph.js";
import { realModel } from "./page/real-model.js";
import { isLooking, store } from "./page/store.js";
import { keepFields, loadEditorOnSight } from "./page/kept-fields.js";
import { bringBackWanted } from "./page/wanted.js";
import { welcomeBack } from "./page/welcome.js";
import "./page/leaving.js";
import "./page/paper.js";
import "./page/questions.js";
import { parsed } from "./boot/parsed.js";

/** A hidden tab draws no frames and rations timers, so work there waits only for a message. */
function afterFrame(then) {
  const { port1, port2 } = new MessageChannel();
  const go = () => port2.postMessage(null);
  port1.onmessage = () => {
    port1.close();
    document.removeEventListener("visibilitychange", go);
    then();
  };
  document.addEventListener("visibilitychange", go);
  if (document.hidden) go();
  else requestAnimationFrame(go);
}

globalThis.fogwalk = { afterFrame, attach, download, fetchData, morph, readPicture, realModel, startConfined, startWorkerPool, store };

const isAlone = () => "alone" in document.documentElement.dataset;
parsed.then(() => isAlone() && showAlone());

export const ready = Promise.all([parsed, store.open()]).then(() => {
  keepFields();
  loadEditorOnSight();
  bringBackWanted();
  document.getElementById("looking-note").hidden = !isLooking;
  if (isAlone()) return;
  if (!isLooking) welcomeBack();
  showWhereYouAre();
});
