// A browser moves a slider as soon as a finger lands on it, even if the finger goes on to scroll.
// So a touch counts only once it has gone sideways, or been lifted.
const SIDEWAYS = 8; // pixels

let touch;

export const isUndecided = (slider) => touch?.slider === slider;

addEventListener("pointerdown", ({ target, pointerType, clientX, clientY }) => {
  const isFinger = pointerType !== "mouse" && target.type === "range";
  touch = isFinger ? { slider: target, value: target.value, clientX, clientY } : undefined;
}, { capture: true });

addEventListener("pointermove", ({ clientX, clientY }) => {
  if (!touch) return;
  const [across, down] = [clientX - touch.clientX, clientY - touch.clientY].map(Math.abs);
  if (across > SIDEWAYS && across > down) count();
});
addEventListener("pointerup", () => touch && count());

// The page has begun to scroll. The browser may still move the slider until the finger lifts.
addEventListener("pointercancel", putBack);
for (const end of ["touchend", "touchcancel"]) {
  addEventListener(end, () => {
    putBack();
    touch = undefined;
  });
}

function putBack() {
  if (touch) touch.slider.value = touch.value;
}

function count() {
  const { slider, value } = touch;
  touch = undefined;
  if (slider.value !== value) slider.dispatchEvent(new Event("input", { bubbles: true }));
}
