// Turns DOM events into calls of Python actions. It is JavaScript because it has to listen
// before Python has loaded, and keep what it hears until then.
//
//   data-action  button: (value, if it has one)     checkbox: (checked)     slider: (number)
//                file input: (file, or folder)      any other field: (text)
//   data-drag    (phase, left, top, value), as fractions of the enclosing .plot;
//                the phase is "start", "move", "end" or "cancel"
//   data-keys    (right, up, value) for an arrow key, each −1, 0 or 1
//   data-point   (value) on hover or focus, and ("") on leaving
//   data-pick    (value) for a click on what is too small for a button; give it a keyboard path too
//   data-commit  (text) from a text field, once the reader has finished with it
//   data-pasted  (text) from a box that only takes a paste, for touch screens, and is then emptied
//   data-submit  () for Ctrl+Enter or Cmd+Enter anywhere inside, or Enter in a text box of one line
//   data-focus   () when anything inside gets the focus
//
// These are for the whole page, and stand on one element of it:
//   data-drop    (file) dropped anywhere       data-paste   (text) pasted outside a field
//   data-drops   (file) for each of several dropped anywhere, or for one dropped on this element
//   data-link    (text) when the address changes after “#”
//
// Drag, keys, point and pick take their value from data-value.
// A slider that has one passes it on too.
// A button with data-toggles takes a double click as one.

import { boxInWindow } from "./alone.js";
import { isUndecided } from "./sliders.js";

let waiting = [];
let send = (...call) => void waiting.push(call);

export const act = (...call) => send(...call);

// A Reset that is still waiting for Python was not meant for what has been typed since.
on("input", "keep", (_, record) => {
  waiting = waiting.filter(([action]) => !action.startsWith(`${record.split("/")[0]}.`));
});

function on(type, attribute, handle) {
  document.addEventListener(type, (event) => {
    const element = event.target.closest?.(`[data-${attribute}]`);
    if (element) handle(element, element.dataset[attribute], event);
  });
}

let firstClicked;

/** The rest of a double click must not switch a button back, or press what has taken its place. */
function isStray(button, action, clicks) {
  if (clicks < 2) firstClicked = action;
  return clicks > 1 && (action !== firstClicked || "toggles" in button.dataset);
}

on("click", "action", (element, action, { detail: clicks }) => {
  // A radio reports clicks, not changes, so that picking the same one again counts.
  if (!element.matches("button, [type=radio]")) return;
  if (element.matches("button") && isStray(element, action, clicks)) return;
  if (element.hasAttribute("value")) send(action, element.value);
  else send(action);
});

on("input", "action", (element, action) => {
  if (element.type === "checkbox") send(action, element.checked);
  else if (element.type === "range") {
    if (isUndecided(element)) return;
    const { value } = element.dataset;
    send(action, element.valueAsNumber, ...(value === undefined ? [] : [value]));
  } else if (element.type === "file") {
    const files = [...element.files];
    if (!element.webkitdirectory) for (const file of files) send(action, file);
    else if (files.length) send(action, { name: "", size: 0, files });
    element.value = ""; // or the same file could not be opened twice
  } else if (element.type !== "radio") send(action, element.value);
});

on("click", "pick", (element, action, { target }) => {
  const picked = target.closest("[data-value]"); // the element itself, or any inside it
  if (picked) send(action, picked.dataset.value);
});

on("change", "commit", (element, action) => send(action, element.value));

on("input", "pasted", (element, action) => {
  if (!element.value.trim().includes("\n")) return;
  send(action, element.value);
  element.value = "";
});

on("pointerdown", "drag", (element, action, start) => {
  if (start.button !== 0) return;
  const plot = element.closest(".plot"); // it outlives the handle, which may be redrawn
  const value = element.dataset.value ?? "";
  const dragging = new AbortController();
  const report = (phase) => (event) => {
    if (event.pointerId !== start.pointerId) return;
    const { left, top, width, height } = boxInWindow(plot);
    send(action, phase, (event.clientX - left) / width, (event.clientY - top) / height, value);
    if (phase === "end" || phase === "cancel") dragging.abort();
  };
  plot.setPointerCapture(start.pointerId);
  const phases = { pointermove: "move", pointerup: "end", pointercancel: "cancel" };
  for (const [type, phase] of Object.entries(phases)) {
    plot.addEventListener(type, report(phase), { signal: dragging.signal });
  }
  report("start")(start);
});

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };
on("keydown", "keys", (element, action, event) => {
  if (!(event.key in ARROWS) || event.altKey || event.metaKey) return;
  event.preventDefault();
  send(action, ...ARROWS[event.key], element.dataset.value ?? "");
});

on("keydown", "submit", (element, action, event) => {
  const submits = event.ctrlKey || event.metaKey || event.target.type === "text";
  if (event.key !== "Enter" || event.isComposing || !submits) return;
  event.preventDefault();
  if (!event.repeat) send(action);
});

for (const type of ["pointerover", "focusin"]) {
  on(type, "point", (element, action) => send(action, element.dataset.value));
}
for (const type of ["pointerout", "focusout"]) {
  on(type, "point", (element, action) => send(action, ""));
}

on("focusin", "focus", (element, action) => send(action));

const pageAction = (attribute) => document.querySelector(`[data-${attribute}]`)?.dataset[attribute];

addEventListener("hashchange", () => pageAction("link") && send(pageAction("link"), location.hash));

addEventListener("dragover", (event) => {
  if (pageAction("drop") && event.dataTransfer.types.includes("Files")) event.preventDefault();
});

addEventListener("drop", (event) => {
  if (!pageAction("drop") || !event.dataTransfer.files.length) return;
  event.preventDefault();
  const { files } = event.dataTransfer;
  const place = files.length > 1 ? document.querySelector("[data-drops]") : event.target.closest?.("[data-drops]");
  if (!place) return send(pageAction("drop"), files[0]);
  for (const file of files) send(place.dataset.drops, file);
  place.scrollIntoView({ block: "nearest" });
});

addEventListener("paste", (event) => {
  const [text, [file]] = [event.clipboardData.getData("text/plain"), event.clipboardData.files];
  // A field takes what fits in it.
  const fields = `textarea, [contenteditable]${text.trim().includes("\n") ? "" : ", [type=text], [type=number]"}`;
  if (!pageAction("paste") || event.target.closest?.(fields)) return;
  event.preventDefault();
  // A spreadsheet also offers a picture of its cells, so text comes first.
  if (text) send(pageAction("paste"), text);
  else if (file && pageAction("drop")) send(pageAction("drop"), file);
});

export function attach(python) {
  send = python;
  for (const call of waiting.splice(0)) python(...call);
}
