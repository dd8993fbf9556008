// Asks the service worker to keep the site, and says when it has. It never reloads the page.
const RETRY_MS = 30_000;
const NOTE_MS = 8_000;

const state = document.documentElement.dataset;

/** The browser's service workers, unless they are missing or blocked. */
function serviceWorkers() {
  try {
    return navigator.serviceWorker;
  } catch {
    return undefined;
  }
}

export const hasCopy = () => Boolean(serviceWorkers()?.controller);

// Storage is blocked or the connection is down. That costs only the offline copy.
const ignore = () => {};

function say(text) {
  const note = document.getElementById("offline-note");
  note.textContent = text;
  setTimeout(() => (note.textContent = ""), NOTE_MS);
}

export function keepOffline() {
  const workers = serviceWorkers();
  if (!workers || self !== top) return; // An embedded figure is not worth the whole site.
  let announced = hasCopy() ? state.version : undefined;
  let givenUp = false;
  workers.onmessage = ({ data: { version, noRoom } }) => {
    if (noRoom) {
      givenUp = true;
      return say("This browser has no room to save the site for use offline.");
    }
    state.offline = "ready";
    if (version === announced) return;
    say(
      announced
        ? "A newer version is saved. You will see it when you next open this page."
        : "Saved. The whole site now works offline.",
    );
    announced = version;
  };
  const greet = () =>
    workers.ready.then(({ active }) => active.postMessage({ version: state.version }), ignore);
  workers.oncontrollerchange = greet;
  greet();

  async function install() {
    if (givenUp) return;
    await workers
      .register("service-worker.js")
      .then((registration) => registration.update())
      .catch(ignore);
  }
  addEventListener("online", install);
  setInterval(() => state.offline || givenUp || install().then(greet), RETRY_MS);
  install();
}
