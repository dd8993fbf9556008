// With ?figure=ID in the address, a page shows only that element, as large as the window allows.
// guard.js has already marked the page, so that the rest never shows.
const MARGIN = 32; // pixels
const SMALLEST = 0.7;

const root = document.documentElement;

export function showAlone() {
  const figure = document.getElementById(root.dataset.alone);
  if (!figure?.closest("main")) return void delete root.dataset.alone;
  figure.closest("details")?.setAttribute("open", "");
  for (let kept = figure; kept !== document.body; kept = kept.parentElement) {
    kept.classList.add(kept === figure ? "alone" : "around-alone");
    const others = [...kept.parentElement.children].filter((other) => other !== kept);
    for (const other of others) other.hidden ||= !other.matches(".site-notes, [popover]");
  }
  for (const link of figure.querySelectorAll("a[href]")) {
    // What it leads to is not here. These are attributes, since it may be a link of SVG's.
    link.setAttribute("href", Object.assign(new URL(link.getAttribute("href"), location), { search: "" }));
    link.setAttribute("target", "_blank");
  }
  const notes = document.querySelector(".site-notes");
  const fit = () => scaleTo(figure, innerHeight - notes.offsetHeight);
  addEventListener("resize", fit);
  new ResizeObserver(() => requestAnimationFrame(fit)).observe(notes);
  document.fonts.ready.then(fit);
  fit();
}

function scaleTo(figure, room) {
  figure.style.zoom = figure.style.width = "";
  const { width, height } = figure.getBoundingClientRect();
  const zoom = Math.min((root.clientWidth - MARGIN) / width, (room - MARGIN) / height);
  // A phone scrolls instead: its text is as small as it may be.
  if (innerWidth >= 560) Object.assign(figure.style, { width: `${width}px`, zoom: Math.max(zoom, SMALLEST) });
}

/** Where an element is in the window. WebKit measures a zoomed one as if it were not. */
export function boxInWindow(element) {
  const { left, top, width, height } = element.getBoundingClientRect();
  const zoom = "currentCSSZoom" in element ? 1 : Number(element.closest(".alone")?.style.zoom) || 1;
  const [x, y] = [(left + scrollX) * zoom - scrollX, (top + scrollY) * zoom - scrollY];
  return new DOMRect(x, y, width * zoom, height * zoom);
}
