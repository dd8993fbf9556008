"""The course's terms, site/glossary.toml, those that one page uses, and where each comes."""

import re
import tomllib
from collections.abc import Iterable, Sequence
from html import unescape
from typing import NamedTuple

from fogwalk.publish.files import site_folder
from fogwalk.publish.table import Entry

HEADING_OR_TERM = re.compile(
    r'<h[23] id="([^"]+)"[^>]* data-heading="([^"]*)"|popovertarget="(term-[^"]+)"'
)


class Term(NamedTuple):
    name: str
    means: str
    usual: Sequence[str] = ()  # what books call it

    @property
    def id(self) -> str:
        return "term-" + self.name.lower().replace(" ", "-")


class Mention(NamedTuple):
    part: str
    heading: str
    address: str


class Terms:
    """`earlier` are the pages that have been built so far, which the glossary links back to."""

    def __init__(self, earlier: Iterable[tuple[Entry, bytes]] = ()) -> None:
        table = tomllib.loads((site_folder() / "glossary.toml").read_text("utf-8"))
        self.all = [Term(name, **table[name]) for name in sorted(table, key=str.lower)]
        self.named = {name: term for term in self.all for name in (term.name, *term.usual)}
        self.earlier = earlier
        self.met: set[str] = set()

    def use(self, name: str) -> str:
        """Note that the page uses a term, by either name, and give the id of its definition."""
        if name not in self.named:
            raise LookupError(f"The glossary has no term “{name}”.")
        self.met.add(self.named[name].id)
        return self.named[name].id

    @property
    def used(self) -> list[Term]:
        return [term for term in self.all if term.id in self.met]

    def mentions(self) -> dict[str, list[Mention]]:
        """For each term's id, the section of each part that it first comes in."""
        found: dict[str, list[Mention]] = {term.id: [] for term in self.all}
        for entry, html in self.earlier:
            first: dict[str, Mention] = {}
            here = Mention(entry.kind if entry.number else entry.label, entry.title, entry.file)
            for anchor, title, term in HEADING_OR_TERM.findall(html.decode()):
                if term:
                    first.setdefault(term, here)
                else:
                    here = Mention(here.part, unescape(title), f"{entry.file}#{anchor}")
            for term, mention in first.items():
                found[term].append(mention)
        return found
