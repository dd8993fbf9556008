// Asks the service worker to keep the site, and says when it has. It never reloads the page.
const RETRY_MS = 30_000;
const NOTE_MS = 8_000;

const state = document.documentElement.dataset;

export const openedFromCopy = () => performance.getEntriesByType("navigation")[0]?.workerStart > 0;

function say(text) {
  const note = document.getElementById("offline-note");
  note.textContent = text;
  setTimeout(() => (note.textContent = ""), NOTE_MS);
}

export async function keepOffline() {
  try {
    await register(navigator.serviceWorker);
  } catch {
    // Storage or service workers are blocked. That costs only the offline copy.
  }
}

async function register(workers) {
  let announced = openedFromCopy() ? state.version : undefined;
  workers.onmessage = ({ data: { version } }) => {
    state.offline = "ready";
    if (version === announced) return;
    say(
      announced
        ? "A newer version is saved. You will see it when you next open this page."
        : "Saved. The whole site now works offline.",
    );
    announced = version;
  };
  const greet = async () => (await workers.ready).active.postMessage({ version: state.version });
  workers.oncontrollerchange = greet;
  greet();

  const install = () =>
    workers
      .register("service-worker.js")
      .then((registration) => registration.update())
      .catch(() => {}); // There is no connection. The next try may find one.
  addEventListener("online", install);
  setInterval(() => state.offline || install().then(greet), RETRY_MS);
  await install();
}
