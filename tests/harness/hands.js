// What a script run by engines.py can do on a page. Places are CSS selectors.
const rest = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));
const frame = () => new Promise(requestAnimationFrame);
const state = document.documentElement.dataset;

async function until(holds, seconds = 120) {
  for (const end = Date.now() + 1000 * seconds; !holds(); await rest(30)) {
    if (Date.now() < end && state.python !== "failed") continue;
    const notes = [...document.querySelectorAll("[role=alert], .site-note")]
      .filter((each) => each.offsetHeight)
      .map((each) => each.innerText);
    throw new Error(`Never ${holds}, at ${location}. ${notes.filter(Boolean)}`);
  }
}

const text = (place) => document.querySelector(place).textContent.trim();
const readout = (place, name) => text(`${place} [data-readout=${name}]`);
const number = (place, name) => +readout(place, name).replaceAll(",", "").replace("−", "-");
const readouts = (place) =>
  [...document.querySelectorAll(`${place} [data-readout]`)].map((each) => each.textContent);

/** Until the page has read its data and opened its models, which it does between frames. */
async function idle() {
  const { afterFrame } = fogwalk;
  let worked = Date.now();
  fogwalk.afterFrame = (then) => {
    worked = Date.now();
    afterFrame(then);
  };
  await until(() => Date.now() > worked + 3000);
}

async function says(place, words, seconds) {
  await until(() => text(place).includes(words), seconds).catch(() => {
    throw new Error(`${place} never said “${words}”, at ${location}: ${text(place).slice(0, 500)}`);
  });
}

async function look(place) {
  document.querySelector(place).scrollIntoView({ block: "center" });
  await rest(400);
  for (let count = 0; count < 4; count++) await frame();
}

function control(place, name) {
  const all = [...document.querySelectorAll(`${place} :is(button, input, select, textarea)`)];
  const named = (each) => each.getAttribute("aria-label") ?? (each.labels[0] ?? each).textContent;
  return all.find((each) => named(each).trim() === name) ?? Promise.reject(new Error(`No ${name}`));
}

async function press(place, ...names) {
  for (const name of names) {
    (await control(place, name)).click();
    await frame();
  }
}

async function fill(place, name, value) {
  const field = await control(place, name);
  if (value instanceof File) {
    const chosen = new DataTransfer();
    chosen.items.add(value);
    field.files = chosen.files;
  } else field.value = value;
  for (const kind of ["input", "change"]) field.dispatchEvent(new Event(kind, { bubbles: true }));
  await frame();
}

function type(field, words) {
  field.value = words;
  field.dispatchEvent(new Event("input", { bubbles: true }));
}

/** Types into a cell and runs it. Gives its output, once that has these words. */
async function runCell(name, code, words) {
  const cell = `[data-cell=${name}]`;
  await look(cell);
  type(document.querySelector(`${cell} textarea`), code);
  await press(cell, "Run");
  await says(`${cell} [data-readout=output]`, words, 60).catch(({ message }) => {
    throw new Error(`${message} Its status: ${text(`${cell} [role=status]`)}`);
  });
  await until(() => !document.querySelector(`${cell} .busy`));
  return readout(cell, "output");
}

/** Presses Step until a read-out has counted so far. */
async function stepTo(place, count, name = "steps") {
  await look(place);
  for (let step = 1; step <= count; step++) {
    await press(place, "Step");
    await until(() => number(place, name) === step);
  }
  return settled(place);
}

async function loadModel() {
  await idle();
  await press("#model", "Load the model");
  await until(() => state.model === "ready" || text("#model [role=alert]"));
  return text("#model [role=alert]");
}

/** Gives the real model's whole reply. */
async function chat(message) {
  await look("#chat");
  await fill("#chat", "Message", message);
  await press("#chat", "Send");
  await says("#chat .source", "on your device", 280);
  await settled("#chat");
  return readout("#chat", "reply");
}

/** Points of the window that lie on an element, found as a pointer would find them. */
function spotsOn(place, apart = 4) {
  const [element, spots] = [document.querySelector(place), []];
  for (let y = 0; y < innerHeight; y += apart) {
    for (let x = 0; x < innerWidth; x += apart) {
      if (document.elementsFromPoint(x, y).includes(element)) spots.push([x, y]);
    }
  }
  return spots;
}

/** The part of an element that is in the window, as left, top, right and bottom. */
function box(place) {
  const { left, top, right, bottom } = document.querySelector(place).getBoundingClientRect();
  return [left, Math.max(top, 0), right, Math.min(bottom, innerHeight)].map(Math.round);
}

function listen() {
  window.problems = [];
  console.error = (...parts) => problems.push(parts.join(" "));
  addEventListener("error", ({ message }) => problems.push(message));
  addEventListener("unhandledrejection", ({ reason }) => problems.push(String(reason)));
}

/** A figure's read-outs, once they have stopped changing. */
async function settled(place) {
  for (let before; String(readouts(place)) !== before; await rest(700)) before = String(readouts(place));
  return readouts(place);
}
