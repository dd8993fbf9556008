// A view asks for something to be scrolled into sight by changing its data-reveal.
new MutationObserver((changes) => {
  for (const { target, oldValue } of changes) {
    if (target.dataset.reveal !== oldValue) target.scrollIntoView({ block: "nearest" });
  }
}).observe(document, { subtree: true, attributeFilter: ["data-reveal"], attributeOldValue: true });
