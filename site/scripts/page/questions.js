// Try it sets a figure going, so that figure comes into view: the one that the question names in
// data-shows, or else the next on the page.
document.addEventListener("click", ({ target }) => {
  const question = target.closest?.(".question button")?.closest(".question");
  if (!question) return;
  const isLater = (figure) => question.compareDocumentPosition(figure) & Node.DOCUMENT_POSITION_FOLLOWING;
  const named = document.getElementById(question.dataset.shows);
  const figure = named ?? [...document.querySelectorAll("figure[id]")].find(isLater);
  const behavior = matchMedia("(prefers-reduced-motion)").matches ? "instant" : "smooth";
  const block = figure?.offsetHeight > innerHeight ? "start" : "nearest";
  figure?.scrollIntoView({ block, behavior });
});
