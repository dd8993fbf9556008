// Offers a returning reader their place, a fresh start, and the way back from one.
import { bringBack, canBringBack, hasWork, startAfresh } from "./afresh.js";
import { store } from "./store.js";

addEventListener("click", ({ target }) => {
  if (target.closest?.("[data-afresh]")) startAfresh();
  if (target.closest?.("[data-bring-back]")) bringBack();
});

export async function welcomeBack() {
  const strip = document.querySelector(".welcome");
  if (!strip) return;
  strip.querySelector("[data-afresh]").hidden = !hasWork();
  strip.querySelector("[data-bring-back]").hidden = !canBringBack();
  const place = await latestPlace();
  const link = strip.querySelector("a");
  if (place && link) Object.assign(link, { ...place, hidden: false });
}

/** The place on this page. The front page offers the latest in the whole course. */
async function latestPlace() {
  const all = [...document.querySelectorAll("#site-menu [data-page]")];
  const here = all.filter((link) => link.ariaCurrent);
  const placeOn = async (link) => {
    const { id, title, time } = JSON.parse((await store.borrow(link.dataset.page, "place")) ?? "{}");
    const [page, part] = link.ariaCurrent ? ["", ""] : [link.href, `${link.dataset.name}: `];
    return id && { time, href: `${page}#${id}`, textContent: `Carry on from ${part}${title}` };
  };
  const places = await Promise.all((here[0] === all[0] ? all : here).map(placeOn));
  const [{ time, ...link } = {}] = places.filter(Boolean).sort((a, b) => b.time - a.time);
  return time && link;
}
