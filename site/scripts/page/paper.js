// While the page prints, a figure that the reader has not used shows the result that the build
// worked out for it: see publish/paper.py. One that they have used prints as they left it.
import { store } from "./store.js";

const used = new WeakSet();
const swapped = new Map();

for (const type of ["pointerdown", "input", "click"]) {
  document.addEventListener(type, ({ target }) => used.add(target.closest?.("figure") ?? document));
}

const hasRecords = (name) => store.get(name) || store.names(`${name}/`).length;

function showResults() {
  if (swapped.size) return;
  for (const figure of document.querySelectorAll("[data-paper]")) {
    const results = document.getElementById(`paper-${figure.dataset.paper}`);
    if (used.has(figure) || results.dataset.kept.split(" ").some(hasRecords)) continue;
    for (const result of results.content.children) {
      for (const slot of figure.querySelectorAll(`[data-part="${result.dataset.slot}"]`)) {
        const copy = slot.cloneNode();
        copy.removeAttribute("data-slot"); // or Python, drawing for paper too, would paint over it
        if (slot.matches("canvas")) copy.style = result.content.textContent;
        else copy.append(document.importNode(result.content, true));
        swapped.set(copy, slot);
        slot.replaceWith(copy);
      }
    }
  }
}

function putBack() {
  for (const [copy, slot] of swapped) copy.replaceWith(slot);
  swapped.clear();
}

addEventListener("beforeprint", showResults);
addEventListener("afterprint", putBack);
matchMedia("print").addEventListener("change", ({ matches }) => (matches ? showResults() : putBack()));
