// The IndexedDB database that holds every page's records, under [page, name].
import { openDB } from "idb";
import { itemOf } from "./whole-page.js";

// Raise this with any change that an older release would misread. Such a release then fails to
// open the store, and says so, instead of spoiling it.
const VERSION = 2;

export const FOLDER = new URL(".", location).pathname; // Copies of the site can share an origin.
export const NAME = `fogwalk ${FOLDER}`;

export const disk = new EventTarget(); // It fires "emptied" when the database is made anew.
let database, opening;

/** Do `work`, which must make all of its requests at once, in one transaction.
 * Browsers close idle connections, so this opens one as needed. */
export async function transact(mode, work) {
  let transaction;
  try {
    transaction = database.transaction("work", mode);
  } catch {
    opening ??= open().finally(() => (opening = undefined));
    transaction = (database = await opening).transaction("work", mode);
  }
  transaction.done.catch(() => {});
  try {
    const result = work(transaction.store);
    // Now, in case the page is about to go. A write would be lost, and WebKit would freeze a read
    // with its page, where it holds up every later write.
    transaction.commit();
    return (await Promise.all([result, transaction.done]))[0];
  } catch (error) {
    if (!transaction.error) try { transaction.abort(); } catch {} // unless it has ended by itself
    throw error;
  }
}

export async function entries(work, range) {
  const [keys, values] = await Promise.all([work.getAllKeys(range), work.getAll(range)]);
  return keys.map((key, index) => [key, values[index]]);
}

function open() {
  return openDB(NAME, VERSION, {
    upgrade(created, from, _, transaction) {
      if (from) return listSetAside(transaction.store);
      created.createObjectStore("work");
      disk.dispatchEvent(new Event("emptied"));
    },
    blocking: () => database.close(),
  });
}

/** Version 1 kept what Start afresh had set aside in a list for each page, the latest first. */
async function listSetAside(work) {
  const range = IDBKeyRange.bound(["set aside"], ["set aside", []]);
  for (const [[, page], sets] of await entries(work, range)) {
    sets.toReversed().forEach((set, order) => {
      const { id, records } = itemOf(set, Date.now() + order);
      for (const [name, record] of [...records, ["work/afresh", id]]) work.put(record, [page, name]);
    });
  }
  work.delete(range);
}
