"""Draws each page's work: the reader's own, or that of a file which they are only looking at."""

from ..ui.controls import button
from ..ui.markup import Html, tag
from ..ui.refusal import quoted, shortened
from ..ui.work import MOST_BYTES, Files
from ..ui.work_list import row, work_list
from .sections import Section, figure_of, in_brief, labels_in, last_words, summary, typed_in

LONGEST_SHOWN = 20_000  # characters


def own(key: str, section: Section) -> Html:
    cards, now = section.cards(), on_the_page(section, "Open the page", section.address, {})
    if not (cards or now):
        return Html()
    items = work_list(cards, lister="portfolio", prefix=f"{key}:")
    return tag("section", heading(section), room(section), now, items, id=f"on-{key}")


def looked_at(owner: str, section: Section) -> Html:
    address, rows = f"{section.address}?looking", []
    for card in section.cards():
        controls = (
            tag("a", "Open", href=f"{address}&work={card.id}", class_="button"),
            button("Download", "portfolio.download", value=f"{owner}:{card.id}"),
        )
        rows.append(row(card, (), controls))
    now = on_the_page(section, "Open as they left it", address, typing(section.on_page()))
    if not (rows or now):
        return Html()
    return tag("section", heading(section), now, rows and tag("ul", rows, class_="work-list"))


def heading(section: Section) -> Html:
    return tag("h3", section.title)


def on_the_page(section: Section, words: str, address: str, folds: dict[str, list[str]]) -> Html:
    """A line that is among the `folds` opens, to show those texts."""
    things = dict.fromkeys(summary(section.on_page()))
    if not things:
        return Html()
    lines = [tag("li", unfolding(x, folds[x]) if x in folds else x) for x in things]
    listed = tag("ul", lines, translate="no")
    link = tag("a", words, href=address, class_="button", aria_label=f"{words}: {section.title}")
    return tag("div", tag("div", tag("b", "On the page now"), listed), link, class_="now")


def unfolding(line: str, texts: list[str]) -> Html:
    shown = [tag("pre", shortened(text, LONGEST_SHOWN), tabindex=0) for text in texts]
    return tag("details", tag("summary", line), shown)


def typing(records: Files) -> dict[str, list[str]]:
    """What was typed, under the line of the summary that speaks of it."""
    labels = labels_in(records)
    folds: dict[str, list[str]] = {}
    for name, text in typed_in(records).items():
        label = labels.get(figure_of(name))
        folds.setdefault(in_brief(label) if label else last_words(text), []).append(text)
    return folds


def room(section: Section) -> Html:
    work = section.work
    if work.size < MOST_BYTES / 100:
        return Html()
    used = f"{work.size / 1e6:.0f} of {MOST_BYTES / 1e6:.0f} MB used."
    if card := work.next_to_go():
        name = ", ".join([card.label.title, *card.label.details])
        return tag("p", f"{used} The first to make way will be {quoted(name, 120)}.", class_="full")
    return tag("p", used, class_="room")
