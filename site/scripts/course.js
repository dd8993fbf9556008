// Marks the reader's progress on the map of the course, from each part's own records.
import { entries, transact } from "./page/disk.js";

const keys = (page, start) => IDBKeyRange.bound([page, start], [page, `${start}\uffff`]);
const read = (page, start) => transact("readonly", (work) => entries(work, keys(page, start))).catch(() => []);

async function mark(stop) {
  const [page, headings] = [stop.dataset.stop, JSON.parse(stop.dataset.headings)];
  const [[[, record] = []], answers] = await Promise.all([read(page, "place"), read(page, "quiz/")]);
  const { id, title, time, furthest = id } = JSON.parse(record ?? "{}");
  const reached = headings.indexOf(furthest) + 1;
  if (!reached) return undefined;
  const share = reached / headings.length;
  stop.dataset.reached = share === 1 ? "end" : "";
  stop.style.setProperty("--read", share);
  for (const chapter of stop.querySelectorAll("[data-from]")) {
    chapter.classList.toggle("reached", headings.indexOf(chapter.dataset.from) < reached);
  }
  const answered = answers.length ? ` · ${answers.length} of its questions answered` : "";
  const far = share === 1 ? "You reached the end" : `You are ${Math.round(100 * share)}% of the way`;
  stop.querySelector(".progress").textContent = far + answered;
  return { time, href: `${stop.querySelector("h2 a").href}#${id}`, textContent: `Carry on from ${title}` };
}

async function markAll() {
  const places = await Promise.all([...document.querySelectorAll("[data-stop]")].map(mark));
  const [{ time, ...latest } = {}] = places.filter(Boolean).sort((a, b) => b.time - a.time);
  Object.assign(document.querySelector(".onward a"), latest);
}

markAll();
addEventListener("pageshow", ({ persisted }) => persisted && markAll());
