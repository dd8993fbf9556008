"""My work: all that the reader made on a page and has put aside. docs/my-work.md has the rules.

An item is a card, which is all that a list needs, and some named files. A file is stored under its
hash and never changes, so items can share one, and a card always describes the files that it names.
"""

import json
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from hashlib import sha256
from os import urandom
from time import time
from typing import Any, NamedTuple

from .refusal import Refusal
from .store import Record, Store

VERSION = 1
WORK, CARDS, FILES = "work/", "work/card/", "work/file/"
LABELS = "label/"  # of what each figure holds now, which is not an item
MOST_BYTES = 100_000_000  # for each page, so that training a GPT never costs a table
NEARLY_FULL = 0.8
DAYS_DELETED = 30  # that a deleted item can still be had back

Files = Mapping[str, Record]


class Label(NamedTuple):
    """What a list says of some work."""

    title: str  # what it is: "A GPT of the plays"
    details: Sequence[str] = ()  # what might set it apart: "1,200 steps", "loss 1.63"
    effort: float = 0.0  # about how many seconds it would take to make again
    saves_as: str = ""  # the name to download its first file under, if that is any use alone
    extra: Any = None  # plain data that its figure wants without opening it, such as a curve

    def record(self) -> str:
        return json.dumps(self._asdict())


class Card(NamedTuple):
    id: str
    figure: str  # the one that takes it back; with none, it is all that was on the page
    label: Label
    files: Mapping[str, str]  # the key that each is stored under
    made: float
    changed: float
    deleted: float = 0.0

    def record(self) -> str:
        fields = self._asdict() | {"version": VERSION, "label": self.label._asdict()}
        del fields["id"]
        return json.dumps(fields)


def label_in(fields: Any) -> Label:
    title, details, effort, saves_as, extra = Label(**fields)
    return Label(str(title), [str(x) for x in details], finite(effort), str(saves_as), extra)


def label_from(record: Record | None) -> Label | None:
    """None if the record is damaged."""
    with suppress(ValueError, TypeError, RecursionError):
        return label_in(json.loads(record or ""))
    return None


def card_in(id: str, record: Record | None) -> Card | None:
    """None if the record is damaged, or of a later version."""
    with suppress(ValueError, TypeError, LookupError, AttributeError, RecursionError):
        fields = json.loads(record or "")
        files = {name: str(key) for name, key in fields["files"].items()}
        times = [finite(fields[when]) for when in ("made", "changed", "deleted")]
        if fields["version"] == VERSION:
            return Card(id, str(fields["figure"]), label_in(fields["label"]), files, *times)
    return None


def finite(number: Any) -> float:
    if not 0 <= number < 1e11:
        raise ValueError("Not a time.")
    return float(number)


def key_of(content: Record) -> str:
    if isinstance(content, str):
        content = b"text:" + content.encode("utf-8", "surrogatepass")
    return sha256(content).hexdigest()[:24]


class Collection:
    """The items of one page."""

    def __init__(self, store: Store) -> None:
        self.store = store
        self.on_change: Callable[[Card], None] = lambda card: None
        self.drafts: list[Draft] = []
        self.known: dict[str, Card] | None = None  # read when first wanted

    @property
    def everything(self) -> dict[str, Card]:
        if self.known is None:
            ids = [name.removeprefix(CARDS) for name in self.store.names(CARDS)]
            read = (card_in(id, self.store.get(CARDS + id)) for id in ids)
            self.known = {card.id: card for card in read if card}
        return self.known

    def cards(self, figure: str | None = None, deleted_too: bool = False) -> list[Card]:
        """Those of one figure, or all. The newest comes first, and no change moves one."""
        own = (card for card in self.everything.values() if figure in (None, card.figure))
        listed = (card for card in own if deleted_too or not card.deleted)
        return sorted(listed, key=lambda card: (-card.made, card.id))

    def card(self, id: str) -> Card:
        if id not in self.everything:
            raise Refusal("That is no longer stored in this browser.")
        return self.everything[id]

    def peek(self, card: Card, name: str) -> Record | None:
        return self.store.get(f"{FILES}{card.files.get(name)}")

    def is_whole(self, card: Card) -> bool:
        return {FILES + key for key in card.files.values()} <= set(self.store.names(FILES))

    def file(self, card: Card, name: str) -> Record:
        content = self.peek(card, name)
        if content is None:
            raise Refusal("A part of that is no longer stored in this browser.")
        return content

    def files(self, card: Card) -> dict[str, Record]:
        return {name: self.file(card, name) for name in card.files}

    def put_aside(self, figure: str, label: Label, files: Files, made: float = 0.0) -> Card:
        """Keep a copy that nothing will change. The same work twice is kept once."""
        keys = {name: key_of(content) for name, content in files.items()}
        for card in self.cards(figure, deleted_too=True):
            if card.files == keys and not any(card == draft.card for draft in self.drafts):
                return self.undelete(card.id) if card.deleted else card
        made = made or self.now()
        return self.write(Card(urandom(8).hex(), figure, label, keys, made, made), files)

    def draft(self, figure: str) -> "Draft":
        self.drafts.append(draft := Draft(self, figure))
        return draft

    def delete(self, id: str) -> Card:
        return self.write(self.card(id)._replace(deleted=time()))

    def undelete(self, id: str) -> Card:
        return self.write(self.card(id)._replace(deleted=0.0))

    def erase(self, card: Card) -> None:
        """For good."""
        self.store.put(CARDS + card.id, None)
        del self.everything[card.id]
        self.release(card.files.values())
        self.on_change(card)

    def hear(self, name: str) -> None:
        """Catch up with a record that another tab has changed."""
        if name.startswith(CARDS):
            id = name.removeprefix(CARDS)
            old, new = self.everything.pop(id, None), card_in(id, self.store.get(name))
            if new:
                self.everything[id] = new
            if changed := new or old:
                self.on_change(changed)

    def write(self, card: Card, files: Files | None = None) -> Card:
        """The files go first, so a tab that closes meanwhile leaves the old card true."""
        stored = set(self.store.names(FILES))
        for name, content in (files or {}).items():
            if FILES + card.files[name] not in stored:
                self.store.put(FILES + card.files[name], content)
        old = self.everything.get(card.id)
        card = self.everything[card.id] = card_in(card.id, card.record()) or card  # as it will read
        self.store.put(CARDS + card.id, card.record())
        self.release(old.files.values() if old else ())
        if files:
            self.make_room(spared=card)
        self.on_change(card)
        return card

    def release(self, keys: Iterable[str]) -> None:
        """Remove those of these files that no card names."""
        for key in set(keys).difference(*(c.files.values() for c in self.everything.values())):
            self.store.put(FILES + key, None)

    def now(self) -> float:
        """A browser's clock is coarse, and no two items are made at one time."""
        return max([time(), *(card.made + 0.001 for card in self.everything.values())])

    # The bound

    @property
    def size(self) -> int:
        return self.store.size(WORK)

    def size_of(self, card: Card) -> int:
        return sum(self.store.size(FILES + key) for key in card.files.values())

    def least_work_first(self) -> list[Card]:
        """The order in which items make way. What is in hand never does."""
        in_hand = {draft.card.id for draft in self.drafts if draft.card}
        spare = (card for card in self.everything.values() if card.id not in in_hand)
        return sorted(spare, key=lambda card: (not card.deleted, card.label.effort, card.changed))

    def next_to_go(self) -> Card | None:
        """Once room is short."""
        if self.size < NEARLY_FULL * MOST_BYTES:
            return None
        return next((card for card in self.least_work_first() if not card.deleted), None)

    def make_room(self, spared: Card) -> None:
        long_ago = time() - DAYS_DELETED * 24 * 3600
        for card in self.least_work_first():
            if 0 < card.deleted < long_ago or (card != spared and self.size > MOST_BYTES):
                self.erase(card)
            elif not card.deleted and card != spared:
                break


class Draft:
    """Work in hand that is saved again as it grows, such as a model in training.

    It only ever writes over what it last wrote or took up. So two tabs that carry on from one item
    end with one each.
    """

    def __init__(self, collection: Collection, figure: str) -> None:
        self.collection, self.figure = collection, figure
        self.card: Card | None = None
        self.hashed: dict[
            str, tuple[Record, str]
        ] = {}  # the files of the last save, with their keys

    def take_up(self, card: Card | None) -> None:
        """Carry on from this item, or with none start a new one. The last stays as it is."""
        self.card = card

    def save(self, label: Label, files: Files) -> Card:
        collection, old = self.collection, self.card
        self.hashed = {name: self.with_key(name, content) for name, content in files.items()}
        keys = {name: key for name, (_, key) in self.hashed.items()}
        now = collection.now()
        card = Card(urandom(8).hex(), self.figure, label, keys, now, now)
        if old and collection.everything.get(old.id) == old:
            card = card._replace(id=old.id, made=old.made)
        self.card = collection.write(card, files)
        return self.card

    def with_key(self, name: str, content: Record) -> tuple[Record, str]:
        """A large text that is the very object of last time is not hashed again."""
        known = self.hashed.get(name)
        return known if known and known[0] is content else (content, key_of(content))
