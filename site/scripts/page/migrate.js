// Moves what version 0.1.0 kept in localStorage and sessionStorage into the store. An old record
// is removed only once the disk has the new one.
const MOVES = { learning: moveCells, playground: movePlayground };

export async function migrate(store, page, folder) {
  for (const [owner, move] of Object.entries(MOVES)) {
    const records = page === "work" ? within(store, `${owner}:`) : page === owner && store;
    // Storage may be blocked, or a record damaged. Either way it stays where it is.
    if (records) await move(records, folder).catch(() => {});
  }
}

/** One page's share of the store of work.html, which holds every page's records. */
const within = (store, prefix) => ({
  get: (name) => store.get(prefix + name),
  put: (name, record) => store.put(prefix + name, record),
});

async function moveCells(store, folder) {
  const start = `fogwalk ${folder} cell `;
  const move = async (key) => {
    const { version, code, earlier } = JSON.parse(localStorage[key]);
    if (version !== 1) return;
    const cell = `${key.slice(start.length)}_cell`;
    const [newer, listed] = [store.get(`${cell}/code`), store.get(`${cell}/earlier`) ?? "[]"];
    const current = newer ?? code ?? undefined;
    const others = [code, earlier, ...JSON.parse(listed)].filter((text) => text && text !== current);
    const saved = await Promise.all([
      store.put(`${cell}/code`, current),
      store.put(`${cell}/earlier`, JSON.stringify([...new Set(others)])),
    ]);
    if (saved.every(Boolean)) localStorage.removeItem(key);
  };
  await Promise.allSettled(Object.keys(localStorage).filter((key) => key.startsWith(start)).map(move));
}

/** The pieces go in as they are, under "files/version 1/", and Python takes them from there. */
async function movePlayground(store, folder) {
  const move = (piece, text) => store.put(`files/version 1/${piece}/${Math.random()}`, text);
  for (const piece of ["drawing", "table", "runs"]) {
    const key = `fogwalk.playground.1.${piece}`;
    if (key in sessionStorage && (await move(piece, sessionStorage[key]))) delete sessionStorage[key];
  }
  // Every copy of the site on this origin shared this one, so it stays, and is marked as taken.
  const [drawing, taken] = [localStorage["fogwalk.playground.1.drawing"], `fogwalk ${folder} drawing`];
  if (drawing && drawing !== localStorage[taken] && (await move("drawing", drawing))) {
    localStorage[taken] = drawing;
  }
}
