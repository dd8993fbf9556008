// The reader's work on this page: named records of text or bytes.
//
// They are all read at the start, so that reading never waits. Each write goes to the disk at once
// and to every other tab. It is JavaScript because it has to work before Python does.
import { FOLDER, NAME, disk, entries, transact } from "./disk.js";
import { migrate } from "./migrate.js";

const PAGE = document.documentElement.dataset.page;
const IS_EVERY_PAGE = PAGE === "work"; // Its records are the whole site's, named "page:name".

/** Whether the page shows someone else's work file, and so keeps nothing. */
export const isLooking = !IS_EVERY_PAGE && new URLSearchParams(location.search).has("looking");

const ownerOf = (page) => (isLooking ? `looking ${page}` : page);
const RANGE = IS_EVERY_PAGE ? null : IDBKeyRange.bound([ownerOf(PAGE)], [ownerOf(PAGE), []]);
const keyOf = (name) => (IS_EVERY_PAGE ? name.split(/:(.*)/s, 2) : [ownerOf(PAGE), name]);
const nameOf = ([page, name]) => (IS_EVERY_PAGE ? `${page}:${name}` : name);

const records = new Map();
const unsaved = new Set();
const writing = new Map(); // how many writes of each record are on their way
const [watchers, listeners] = [[], []];
const otherTabs = new BroadcastChannel(NAME);
let leaving, keeping;

export const store = {
  saves: new Set(), // promises of those that are on their way to the disk
  get: (name) => records.get(name),
  names: (start = "") => [...records.keys()].filter((name) => name.startsWith(start)),
  size: (start) => store.names(start).reduce((sum, name) => sum + records.get(name).length, 0),

  /** `undefined` removes the record. Resolves to whether the disk has the change. */
  put(name, record) {
    if (leaving) return;
    change(name, record);
    unsaved.add(name);
    keeping ??= self === top && !isLooking && navigator.storage?.persist?.().catch(() => {});
    const saved = save();
    store.saves.add(saved);
    return saved.finally(() => store.saves.delete(saved));
  },

  putEscaped: (name, json) => store.put(name, JSON.parse(json)),

  /** Like `put`, for what is not worth a warning if it cannot be kept. */
  remember(name, record) {
    if (leaving) return;
    change(name, record);
    write([[name, record]]).catch(() => {});
  },

  /** Make all of these changes or none, as the page's last. Resolves to whether they were made. */
  async leaveWith(changes) {
    if (leaving) return false;
    leaving = true;
    try {
      await write([...[...unsaved].map((name) => [name, records.get(name)]), ...changes]);
    } catch (failure) {
      leaving = false;
      warn(`${causeOf(failure)} So the page has been left as it is.`);
    }
    return leaving;
  },

  /** `watch` is told the name of every record that changes, and `listen` only of those announced:
   * the ones that Python did not write itself. */
  watch: (watcher) => void watchers.push(watcher),
  listen: (listener) => void listeners.push(listener),
  announce: (name) => listeners.forEach((listener) => listener(name)),

  borrow: (page, name) =>
    transact("readonly", (work) => work.get([ownerOf(page), name])).catch(() => undefined),

  /** As [page, record], each record of any page whose name starts so. */
  async borrowAll(start) {
    const keys = await transact("readonly", (work) => work.getAllKeys()).catch(() => []);
    const isOurs = (owner) => owner === ownerOf(owner.replace(/^looking /, ""));
    const pages = keys
      .filter(([owner, name]) => isOurs(owner) && name.startsWith(start))
      .map(([owner, name]) => [owner.replace(/^looking /, ""), name]);
    return Promise.all(pages.map(async ([page, name]) => [page, await store.borrow(page, name)]));
  },

  async open() {
    otherTabs.onmessage = ({ data: keys }) => {
      const ours = keys.filter((key) => RANGE?.includes(key) ?? true);
      if (ours.length && !isLooking) read(ours.map(nameOf));
    };
    // A tab that the browser has put to sleep misses messages.
    addEventListener("pageshow", ({ persisted }) => persisted && read());
    document.addEventListener("resume", () => read());
    disk.addEventListener("emptied", () => {
      for (const name of records.keys()) unsaved.add(name);
      if (unsaved.size) setTimeout(save);
    });
    await read();
    if (!isLooking) await migrate(store, PAGE, FOLDER);
  },
};

function change(name, record) {
  if (record === undefined) records.delete(name);
  else records.set(name, record);
  for (const watcher of watchers) watcher(name);
}

/** Catch up with the disk: on some records, or on all. What this tab has yet to save stays. */
async function read(names) {
  const before = new Map(records);
  const some = (work) => Promise.all(names.map(async (name) => [keyOf(name), await work.get(keyOf(name))]));
  const listed = await transact("readonly", names ? some : (work) => entries(work, RANGE)).catch(() => {});
  if (!listed) return;
  const found = new Map(listed.map(([key, record]) => [nameOf(key), record]));
  const changed = [...new Set([...found.keys(), ...(names ?? records.keys())])].filter((name) => {
    const writtenHere = unsaved.has(name) || writing.get(name) || records.get(name) !== before.get(name);
    return !writtenHere && found.get(name) !== records.get(name);
  });
  for (const name of changed) change(name, found.get(name));
  for (const name of changed) store.announce(name);
}

/** What one turn of the page changes is written together, so an item is never half saved. */
let saving;
function save() {
  return (saving ??= Promise.resolve().then(async () => {
    const changes = [...unsaved].map((name) => [name, records.get(name)]);
    unsaved.clear();
    saving = undefined;
    const failure = await write(changes).catch((error) => writeSmallOnes(changes).then(() => error));
    if (failure) warn(`${causeOf(failure)} Your latest changes will be lost when you leave this page.`);
    else if (!unsaved.size) warn("");
    return !failure;
  }));
}

/** A model that does not fit must not hold up the reader's typing. */
async function writeSmallOnes(changes) {
  const isItem = ([name]) => /(^|:)work\//.test(name);
  const others = changes.filter((each) => !isItem(each) && each[1] !== undefined);
  const current = others.filter(([name, record]) => records.get(name) === record);
  const written = await write(current).then(() => current, () => []);
  for (const each of changes) if (!written.includes(each)) unsaved.add(each[0]);
}

async function write(changes) {
  if (isLooking || !changes.length) return;
  const count = (by) => changes.forEach(([name]) => writing.set(name, (writing.get(name) ?? 0) + by));
  const one = (work, [name, record]) =>
    record === undefined ? work.delete(keyOf(name)) : work.put(record, keyOf(name));
  count(1);
  await transact("readwrite", (work) => Promise.all(changes.map((each) => one(work, each)))).finally(() => count(-1));
  otherTabs.postMessage(changes.map(([name]) => keyOf(name)));
}

function causeOf(failure) {
  if (failure.name === "QuotaExceededError") return "This browser has no room left for your work.";
  if (failure.name === "VersionError") return "This tab is not saving your work: a newer version of the site has taken over.";
  return "This browser is not saving your work.";
}

function warn(words) {
  const note = document.getElementById("keeping-note");
  if (!note || note.textContent === words) return;
  note.role = words ? "alert" : null;
  note.textContent = words;
}
