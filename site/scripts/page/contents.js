// Marks the heading that the reader has reached, in the contents and in the bar that follows them
// down the page, and keeps it as their place.
import { store } from "./store.js";

const READING_LINE = 0.3; // of the window's height
const SETTLED_MS = 8000; // on an earlier heading, before it counts as their place

const MENUS = { KeyM: "site-menu", KeyC: "contents-menu" };

addEventListener("keydown", (event) => {
  const { altKey, ctrlKey, code, target } = event;
  // On a Mac, Alt and a letter types another letter.
  const isTyping = target.isContentEditable || target.matches?.("textarea, [type=text], [type=search]");
  const menu = altKey && !ctrlKey && !isTyping && document.getElementById(MENUS[code]);
  if (!menu) return;
  event.preventDefault();
  menu.togglePopover();
});

export function showWhereYouAre() {
  const bar = document.querySelector(".where");
  if (!bar) return;
  const links = [...document.querySelectorAll(".contents ol a")];
  const headings = [...document.querySelectorAll("[data-heading]")];
  const indexOf = (id) => headings.findIndex((heading) => heading.id === id);
  let reached, settling;

  /** Going back up, as to the menu, passes headings that the reader is not reading. */
  function notePlace(heading, settled) {
    const { id, furthest = id } = JSON.parse(store.get("place") ?? "{}");
    const isBeyond = (other) => indexOf(heading.id) >= indexOf(other);
    if (!settled && !isBeyond(id)) return void (settling = setTimeout(notePlace, SETTLED_MS, heading, true));
    const place = { id: heading.id, title: heading.dataset.heading, time: Date.now() };
    store.remember("place", JSON.stringify({ ...place, furthest: isBeyond(furthest) ? heading.id : furthest }));
  }

  function look() {
    const passed = ({ top }) => top < READING_LINE * innerHeight;
    const candidates = scrollY ? headings : []; // Measuring them would lay out the whole page.
    const heading = candidates.findLast((each) => passed(each.getBoundingClientRect()));
    if (heading === reached) return;
    reached = heading;
    clearTimeout(settling);
    bar.hidden = !heading;
    const before = headings.slice(0, headings.indexOf(heading) + 1);
    const chapter = before.findLast((each) => each.matches("h2")) ?? heading;
    for (const link of links) {
      link.ariaCurrent = [heading?.id, chapter?.id].includes(link.hash.slice(1)) ? "location" : null;
    }
    if (!heading) return;
    bar.querySelector("[data-where]").textContent = chapter.textContent;
    bar.style.setProperty("--read", before.length / headings.length);
    notePlace(heading);
  }

  // The margin stretches the watched area far upward, so a jump past a heading is seen too.
  const rootMargin = `1000000px 0px ${100 * (READING_LINE - 1)}% 0px`;
  const watcher = new IntersectionObserver(look, { rootMargin });
  for (const heading of headings) watcher.observe(heading);
  const menu = document.getElementById("contents-menu");
  menu.addEventListener("toggle", ({ newState }) => {
    const marked = [...menu.querySelectorAll("[aria-current]")].pop() ?? menu.querySelector("a");
    if (newState === "open") marked.focus();
  });
  menu.addEventListener("click", ({ target }) => target.closest("a") && menu.hidePopover());
}
