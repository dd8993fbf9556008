"""The reader's runs, tables and replaced drawings, in the store.

Each item is a record of its own, so that two tabs never write over each other's. Its first line is
a `Card`, which is all that a list needs. Large parts that never change, such as a table's cells,
are stored once, under the hash of their text.
"""

import json
from collections.abc import Sequence
from contextlib import suppress
from hashlib import sha256
from time import time
from typing import Any, NamedTuple

from ...draw.chart import Place
from ...ui.refusal import Refusal
from ...ui.store import Store

ITEMS, PARTS = "runs/item/", "runs/part/"
MOST = {"run": 8, "table": 5, "drawing": 4}  # of each kind, so that training never costs a table


class Card(NamedTuple):
    name: str  # its kind, a slash, and its own name
    label: str
    made: float
    used: float
    parts: Sequence[str] = ()
    curve: Sequence[Place] = ()

    @property
    def kind(self) -> str:
        return self.name.partition("/")[0]


class Shelf:
    def __init__(self, store: Store) -> None:
        self.store = store
        self.cards: dict[str, Card] = {}  # oldest first; replaced whole at each change
        for record in store.names(ITEMS):
            self.hear(record)

    def hear(self, record: str) -> None:
        """Catch up with one record. One that makes no sense is passed over."""
        name = record.removeprefix(ITEMS)
        cards = [card for card in self.cards.values() if card.name != name]
        with suppress(ValueError, TypeError):
            line = (self.store.text(ITEMS + name) or "").partition("\n")[0]
            label, made, used, parts, curve = json.loads(line)
            curve = [(float(age), float(loss)) for age, loss in curve]
            cards.append(Card(name, str(label), float(made), float(used), list(parts), curve))
        self.cards = {card.name: card for card in sorted(cards, key=lambda card: card.made)}

    def of_kind(self, kind: str) -> list[Card]:
        """The one that was used last comes last."""
        return sorted((c for c in self.cards.values() if c.kind == kind), key=lambda c: c.used)

    def put(
        self,
        name: str,
        label: str,
        content: object,
        parts: Sequence[str] = (),
        curve: Sequence[Place] = (),
    ) -> None:
        now = max([time(), *(card.used + 0.001 for card in self.cards.values())])
        made = self.cards[name].made if name in self.cards else now
        lines = json.dumps([label, made, now, parts, curve]), json.dumps(content)
        self.store.put(ITEMS + name, "\n".join(lines))
        self.hear(name)

    def get(self, name: str) -> Any:
        return self.parsed((self.store.text(ITEMS + name) or "").partition("\n")[2])

    def put_part(self, text: str) -> str:
        key = sha256(text.encode()).hexdigest()[:24]
        if not self.has_part(key):
            self.store.put(PARTS + key, text)
        return key

    def has_part(self, key: str) -> bool:
        return bool(self.store.names(PARTS + key))

    def get_part(self, key: str) -> Any:
        return self.parsed(self.store.text(PARTS + key) or "")

    def parsed(self, text: str) -> Any:
        try:
            return json.loads(text)
        except ValueError:
            raise Refusal("This is no longer stored in the browser.") from None

    def make_room(self, kind: str) -> None:
        """Drop the item of this kind that was used longest ago, if there is one too many."""
        oldest, *others = self.of_kind(kind)
        if len(others) >= MOST[kind]:
            self.store.put(ITEMS + oldest.name, None)
            self.hear(oldest.name)
            self.drop_parts(oldest.parts)

    def drop_parts(self, keys: Sequence[str]) -> None:
        """Those that no item needs any longer."""
        for key in set(keys).difference(*(card.parts for card in self.cards.values())):
            self.store.put(PARTS + key, None)
