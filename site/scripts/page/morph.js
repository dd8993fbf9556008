// Puts a view's new markup in place of its old.
import { Idiomorph } from "idiomorph";
import { checkFocusSoon } from "./focus.js";

const CONTROLS = "a, button, details, input, select, textarea, [tabindex], [data-drag]";
const FIELDS = "input, option, textarea";
const TEXT_FIELDS = "textarea, [type=number], [type=text]";

/** `overruling` also replaces what the reader is typing, because the page has refused it. */
export function morph(element, html, overruling) {
  // A part marked data-steady does not shrink while it is busy, so the page below holds still.
  const height = "steady" in element.dataset && element.offsetHeight;
  // Merging keeps focus and a finger's grip. With no control to keep, replacing is quicker.
  if (element.querySelector(CONTROLS)) merge(element, html, overruling);
  else element.innerHTML = html;
  if (height !== false) element.style.minHeight = element.querySelector(".busy") ? `${height}px` : "";
}

function merge(element, html, overruling) {
  const focused = document.activeElement;
  const hadFocus = element.contains(focused);
  // What the reader is typing, and what they have unfolded, is theirs.
  function beforeAttributeUpdated(name, control) {
    const typing = control === focused && control.matches(TEXT_FIELDS) && !overruling;
    return name !== "open" && !(name === "value" && typing);
  }
  // What has not changed is passed over, unless it has a field, whose state the markup does not show.
  const hasField = (node) => node.matches?.(FIELDS) || node.querySelector?.(FIELDS);
  const beforeNodeMorphed = (old, fresh) => !old.isEqualNode(fresh) || Boolean(hasField(old));
  const callbacks = { beforeAttributeUpdated, beforeNodeMorphed };
  const asked = element.querySelector("[data-reveal]")?.dataset.reveal;
  Idiomorph.morph(element, html, { morphStyle: "innerHTML", callbacks });
  // A view asks for something to be scrolled into sight by changing its data-reveal.
  const wanted = element.querySelector("[data-reveal]");
  if (wanted && wanted.dataset.reveal !== asked) wanted.scrollIntoView({ block: "nearest" });
  if (hadFocus) checkFocusSoon();
}
