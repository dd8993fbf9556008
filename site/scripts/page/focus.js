// A control that is redrawn away, hidden or disabled would leave the keyboard at the top of the
// page. The focus goes to the nearest one that is left.
const CONTROLS = "a[href], button, input, select, summary, textarea, [tabindex='0']";

let held, checking;

addEventListener("focusin", ({ target }) => {
  const around = [];
  for (let outer = target.parentElement; outer?.matches("body *"); outer = outer.parentElement) {
    around.push(outer);
  }
  held = { control: target, around };
});
addEventListener("pointerdown", () => (held = undefined), { capture: true });
addEventListener("focusout", checkFocusSoon);

/** After the frame is drawn, when asking what shows costs nothing. */
export function checkFocusSoon() {
  if (held) checking ??= setTimeout(check);
}

function check() {
  checking = undefined;
  if (!held || isUsable(held.control)) return;
  if (![held.control, document.body].includes(document.activeElement)) return;
  let inner = held.control;
  for (const outer of held.around.filter((each) => each.isConnected)) {
    const usable = [...outer.querySelectorAll(CONTROLS)].filter(isUsable);
    const twin = usable.find(({ dataset }) => dataset.action && dataset.action === held.control.dataset.action);
    const before = usable.findLast((each) => each.compareDocumentPosition(inner) === Node.DOCUMENT_POSITION_FOLLOWING);
    if (usable.length) return (twin ?? before ?? usable[0]).focus({ preventScroll: true });
    inner = outer;
  }
}

const isUsable = (control) =>
  !control.disabled && control.getClientRects().length > 0 && getComputedStyle(control).visibility === "visible";
