"""One page's share of the whole site's store."""

import re

from ..ui.numbers import counted
from ..ui.refusal import quoted
from ..ui.store import Record, Store
from ..ui.work import LABELS, WORK, Card, Collection, Files, Label, label_from
from ..ui.work_file import records_of

PLACE, QUIZ = "place", "quiz/"
ITEM_ID = re.compile("[0-9a-f]{16}")


class Within(Store):
    """The records whose names start with `prefix`, under the rest of their names."""

    def __init__(self, whole: Store, prefix: str) -> None:
        self.whole, self.prefix = whole, prefix

    def get(self, name: str) -> Record | None:
        return self.whole.get(self.prefix + name)

    def put(self, name: str, record: Record | None) -> None:
        self.whole.put(self.prefix + name, record)

    def names(self, start: str = "") -> list[str]:
        return [name.removeprefix(self.prefix) for name in self.whole.names(self.prefix + start)]

    def size(self, start: str = "") -> int:
        return self.whole.size(self.prefix + start)


class Section:
    def __init__(self, whole: Store, owner: str, title: str, address: str) -> None:
        self.title, self.address = title, address
        self.store = Within(whole, f"{owner}:")
        self.work = Collection(self.store)

    def on_page(self) -> dict[str, Record]:
        """What the page would open with."""
        return on_page({name: self.store.get(name) or "" for name in self.store.names()})

    def records(self) -> dict[str, Record]:
        """All but what has been deleted."""
        records = self.on_page()
        for card in filter(self.work.is_whole, self.work.cards()):
            records |= records_of(self.work, card)
        return records

    def cards(self) -> list[Card]:
        return [self.described(card) for card in self.work.cards(deleted_too=True)]

    def described(self, card: Card) -> Card:
        """Start afresh works without Python, so its cards do not say what they hold."""
        if card.figure or not self.work.is_whole(card):
            return card
        return card._replace(label=card.label._replace(details=summary(self.work.files(card))))


def on_page(records: Files) -> dict[str, Record]:
    return {name: record for name, record in records.items() if not name.startswith(WORK)}


def figure_of(name: str) -> str:
    return name.removeprefix(LABELS).partition("/")[0]


def labels_in(records: Files) -> dict[str, Label]:
    found = {figure_of(x): label_from(records[x]) for x in records if x.startswith(LABELS)}
    return {figure: label for figure, label in found.items() if label}


def is_pointer(name: str, record: Record) -> bool:
    """Whether it only says which item a figure has in hand. That item is listed itself."""
    return name.endswith("/current") or (
        isinstance(record, str) and bool(ITEM_ID.fullmatch(record))
    )


def typed_in(records: Files) -> dict[str, str]:
    """What was typed in boxes. The figures' own records are JSON, or have no slash."""
    own = (name for name in records if "/" in name and not name.startswith((LABELS, QUIZ)))
    texts = {name: text for name in own if isinstance(text := records[name], str)}
    return {name: text for name, text in texts.items() if is_typed(name, text)}


def is_typed(name: str, text: str) -> bool:
    return bool(text.strip()) and not is_pointer(name, text) and text[0] not in "[{"


def in_brief(label: Label) -> str:
    return ": ".join(filter(None, [label.title, ", ".join(label.details)]))


def last_words(text: str) -> str:
    return quoted(text.strip().splitlines()[-1].strip(), 40)


def summary(records: Files) -> list[str]:
    """A few words on each thing that is on a page."""
    labels = labels_in(records)
    typed = {name: x for name, x in typed_in(records).items() if figure_of(name) not in labels}
    answers = sum(name.startswith(QUIZ) for name in records)
    changed = {figure_of(name) for name in records if not is_pointer(name, records[name])}
    others = changed - {*labels, *map(figure_of, [*typed, PLACE, QUIZ])}
    return [
        *map(in_brief, labels.values()),
        *map(last_words, typed.values()),
        *([f"Answers to {counted(answers, 'question')}"] if answers else []),
        *([f"Changes to {counted(len(others), 'figure')}"] if others else []),
    ]
