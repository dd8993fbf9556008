"""The list of the reader's work, as every page draws it."""

from collections import Counter
from collections.abc import Collection, Sequence
from time import localtime, strftime

from .controls import button
from .markup import Child, Html, join, tag
from .work import Card

LISTER = "my_work"  # the figure that takes a list's actions, on every page


def work_list(
    cards: Sequence[Card], in_hand: Collection[str] = (), lister: str = LISTER, prefix: str = ""
) -> Html:
    """Give it the deleted cards too: they keep their rows, so a double click finds nothing new.

    `in_hand` are ids. The buttons call the figure `lister`, with `prefix` and then a card's id.
    """
    alike = Counter(card.figure for card in cards)
    said = Counter((card.figure, detail) for card in cards for detail in set(card.label.details))
    rows = []
    for card in cards:
        telling = [x for x in card.label.details if said[card.figure, x] < alike[card.figure]]
        controls = buttons(card, lister, prefix + card.id, card.id in in_hand)
        rows.append(row(card, telling, controls, id=f"work-{prefix}{card.id}"))
    return tag("ul", rows, class_="work-list") if rows else Html()


def row(card: Card, telling: Sequence[str], controls: Child, id: str | None = None) -> Html:
    """The `telling` details, which set it apart from its neighbours, stand out."""
    details = [tag("b" if x in telling else "span", x) for x in card.label.details]
    words = tag(
        "div",
        tag("span", card.label.title, class_="title"),
        tag("span", [join(" ", detail) for detail in details], class_="details", translate="no"),
        tag("time", " Deleted" if card.deleted else f" {when(card.changed)}"),
    )
    return tag("li", words, tag("div", controls), id=id, class_="deleted" if card.deleted else None)


def buttons(card: Card, lister: str, value: str, is_in_hand: bool) -> list[Html]:
    def control(words: str, action: str, **more: object) -> Html:
        name = f"{words}: {', '.join([card.label.title, *card.label.details])}"
        return button(words, f"{lister}.{action}", value=value, aria_label=name, **more)

    if card.deleted:
        return [control("Undo", "undelete")]
    if is_in_hand:
        return [
            control("In use", "bring_back", aria_disabled=True),
            control("Download", "download"),
        ]
    return [
        control("Bring back", "bring_back"),
        control("Download", "download"),
        control("Delete", "delete"),
    ]


def when(seconds: float) -> str:
    return strftime("%d %b %Y, %H:%M:%S", localtime(seconds)).lstrip("0")
