// Starts Python, shows how far it has got, and notices when it fails. Nothing here has a time
// limit, because a slow connection is not a failure.
import { downloadRuntime, putStdlibBeforePackages } from "./boot/downloads.js";
import { fail } from "./boot/fail.js";
import { keepOffline } from "./boot/offline.js";
import { parsed } from "./boot/parsed.js";

const state = document.documentElement.dataset;

async function showProgress(percent) {
  await parsed;
  const note = document.getElementById("loading-note");
  note.querySelector("progress").value = percent / 100;
  if (percent === 100) note.querySelector("span").textContent = "Starting Python…";
}

async function start() {
  const endHandover = downloadRuntime(showProgress);
  // Importing PyScript sets it going, so all that it and Python rely on has to be here first.
  const interpreterScript = import(new URL(`${RUNTIME}pyodide.asm.js`, import.meta.url).href);
  await Promise.all([
    import("./page.js").then(({ ready }) => ready),
    Promise.all([import("./python.js"), interpreterScript]).then(([{ startEarly }]) => {
      startEarly().catch(fail("start"));
    }),
  ]);
  const { hooks } = await import("./pyscript.js");
  const finished = new Promise((resolve) => addEventListener("py:done", resolve, true));
  const loaded = new Promise((resolve) => hooks.main.onReady.add(resolve));
  addEventListener("unhandledrejection", onRejection);

  const { interpreter } = await loaded;
  interpreter._api.on_fatal = fail("crash");
  putStdlibBeforePackages(interpreter);
  endHandover();
  await finished;
  removeEventListener("unhandledrejection", onRejection);
  if (state.python !== "ready") return fail("start")();

  // The rest of the standard library. If it is lost now, whatever needs it asks again.
  const quietly = { messageCallback() {}, errorCallback: console.warn };
  await interpreter.loadPackage("stdlib", quietly).catch(console.warn);
  keepOffline();
}

// PyScript has no other way to say that Pyodide threw while loading.
const onRejection = () => fail("start")();

if (state.python === "loading") start().catch(fail("download"));
else if (state.python === "ready") parsed.then(keepOffline); // a page with no figures
