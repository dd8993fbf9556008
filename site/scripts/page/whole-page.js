// All that is on a page, as one item of My work (see ui/work.py). It is JavaScript so that Start
// afresh works even when a record keeps Python from starting.
const LONGEST_TYPING = 2000; // characters: a longer record is numbers, which nobody typed

export const isOnPage = (name) => !name.startsWith("work/");

/** The records that store these [name, record] pairs as an item. */
export function itemOf(onPage, now = Date.now()) {
  const id = [...crypto.getRandomValues(new Uint32Array(2))].map((n) => n.toString(16)).join("");
  const files = Object.fromEntries(onPage.map(([name], index) => [name, `${id}-${index}-`]));
  const effort = onPage.reduce((sum, [name, record]) => sum + effortOf(name, record), 0);
  const label = { title: "Everything on the page", effort };
  const card = { version: 1, figure: "", label, files, made: now / 1e3, changed: now / 1e3, deleted: 0 };
  const records = onPage.map(([name, record]) => [`work/file/${files[name]}`, record]);
  return { id, records: [...records, [`work/card/${id}`, JSON.stringify(card)]] };
}

/** The other way. It gives nothing unless the store has such an item. */
export function pageIn(store, id) {
  const card = parsed(store.get(`work/card/${id}`));
  if (card?.figure !== "" || card.deleted) return undefined;
  return Object.entries(card.files).map(([name, key]) => [name, store.get(`work/file/${key}`)]);
}

function effortOf(name, record) {
  if (name.startsWith("label/")) return Number(parsed(record)?.effort) || 0;
  return name.includes("/") ? Math.min(record.length, LONGEST_TYPING) / 2 : 1;
}

function parsed(record) {
  try {
    return JSON.parse(record);
  } catch {
    return undefined;
  }
}
