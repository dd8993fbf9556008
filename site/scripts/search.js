// Narrows the glossary to what is typed: terms that have it in a name, or else in their meaning.
const box = document.querySelector("#search input");
const status = document.querySelector("#search [role=status]");
const terms = [...document.querySelectorAll("#glossary > div")];

// "Feed forward", "feedforward" and "logits" all find their terms, and so does "regularisation".
const plain = (text) => text.toLowerCase().replace(/[^\p{L}\p{N}|]/gu, "").replaceAll("z", "s");
const singular = (text) => text.replace(/(?<=...)(ices|ies|es|(?<!s)s)$/, "");

function search() {
  const sought = singular(plain(box.value));
  const having = (textOf) => terms.filter((term) => plain(textOf(term)).includes(sought));
  const named = having((term) => term.dataset.names);
  const found = named.length ? named : having((term) => term.querySelector("dd").textContent);
  for (const term of terms) term.hidden = !found.includes(term);
  const count = `${found.length || "None"} of ${terms.length} terms`;
  status.textContent = !sought ? "" : named.length ? `${count}.` : `No term has that name. ${count} ${found.length > 1 ? "mention" : "mentions"} it.`;
}

box.addEventListener("input", search);
search();
