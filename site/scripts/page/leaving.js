// A browser may drop a write that is on its way when the page goes. So a link waits for the disk.
import { store } from "./store.js";

const LONGEST_WAIT_MS = 3000; // A store that hangs must not hold the reader here.

function replacesPage(link, event) {
  const opensElsewhere = event.ctrlKey || event.metaKey || event.shiftKey || event.altKey || link.target;
  const isThisPage = link.href.split("#")[0] === location.href.split("#")[0];
  return !(event.defaultPrevented || opensElsewhere || isThisPage || link.hasAttribute("download"));
}

addEventListener("click", async (event) => {
  const link = event.target.closest?.("a[href]");
  if (!(link instanceof HTMLAnchorElement && replacesPage(link, event))) return;
  dispatchEvent(new Event("page-replaced")); // Python stores what it has in hand
  if (!store.saves.size) return;
  event.preventDefault();
  await Promise.race([Promise.all(store.saves), new Promise((go) => setTimeout(go, LONGEST_WAIT_MS))]);
  location.assign(link.href);
});
