// Start afresh, and the way back. Each puts what is on the page aside in My work first.
import { isLooking, store } from "./store.js";
import { isOnPage, itemOf, pageIn } from "./whole-page.js";

const LATEST = "work/afresh"; // the item that Bring my work back offers

const onPage = () => store.names().filter(isOnPage).map((name) => [name, store.get(name)]);
const isWork = ([name]) => name !== "place" && !name.startsWith("label/"); // which only describes work

export const hasWork = () => onPage().length > 0;
export const canBringBack = () => Boolean(pageIn(store, store.get(LATEST)));

export const startAfresh = () => replacePage([], (aside) => aside ?? store.get(LATEST));

/** With no item of a whole page by this id, it does nothing, and gives false. */
export function bringBack(id = store.get(LATEST)) {
  const records = pageIn(store, id);
  if (records) replacePage(records, () => undefined);
  return Boolean(records);
}

async function replacePage(records, offered) {
  if (isLooking) return [...onPage().map(([name]) => [name]), ...records].forEach((x) => store.put(...x));
  dispatchEvent(new Event("page-replaced")); // Python stores what it has in hand
  const now = onPage();
  const aside = now.some(isWork) ? (keptAlready(now.filter(isWork)) ?? itemOf(now)) : { records: [] };
  const cleared = now.map(([name]) => [name, undefined]);
  const changes = [...aside.records, ...cleared, ...records, [LATEST, offered(aside.id)]];
  if (!(await store.leaveWith(changes))) return;
  history.scrollRestoration = "manual";
  history.replaceState(null, "", location.pathname);
  location.reload();
}

function keptAlready(records) {
  const isSame = (id) => {
    const kept = pageIn(store, id)?.filter(isWork);
    const whole = new Map(kept);
    return kept?.length === records.length && records.every(([name, record]) => whole.get(name) === record);
  };
  const id = store.names("work/card/").map((name) => name.split("/").pop()).find(isSame);
  return id && { id, records: [] };
}
