"""The reader's own files, as the page lends them to a cell and keeps those that it writes.

A cell cannot reach the store. It gets a copy of each file whose name stands in quotes in its code.
"""

import json
import re
from binascii import a2b_base64
from collections.abc import Iterator, Mapping
from contextlib import suppress

from ..ui.figure import Figure
from ..ui.host import Host
from ..ui.refusal import quoted
from ..ui.store import Store
from ..ui.work import CARDS, FILES, Card, Files, Label, card_in

KEEPER = "cell_files"  # the figure whose items they are
MOST_BYTES, MOST_FILES = 20_000_000, 100  # that are kept from one run
TEXT, NOTES = "text", "notes"  # among the files of a GPT of part 4
QUOTED = re.compile(r"""(?<=["'])(?:\./)?([^"'/\n]+)(?=["'/])""")


async def lent(store: Store, code: str) -> dict[str, bytes]:
    """Where several items have one name, the newest is lent."""
    wanted = set(QUOTED.findall(code))
    files: dict[str, bytes] = {}
    for page, card in await cards_everywhere(store) if wanted else []:
        for name, paths in offers(card, await file_of(store, page, card, NOTES)):
            if name in wanted and all(map(is_inside, paths)):
                wanted.remove(name)
                files |= {path: await file_of(store, page, card, paths[path]) for path in paths}
    return files


async def cards_everywhere(store: Store) -> list[tuple[str, Card]]:
    """With their pages, newest first."""
    own = [("", store.get(name)) for name in store.names(CARDS)]  # some may not be on the disk
    cards = [(page, card_in("", record)) for page, record in own + await store.borrow_all(CARDS)]
    kept = [(page, card) for page, card in cards if card and card.files and not card.deleted]
    return sorted(kept, key=lambda pair: -pair[1].changed)


async def file_of(store: Store, page: str, card: Card, file: str) -> bytes:
    if file not in card.files:
        return b""
    key = FILES + card.files[file]
    content = (await store.borrow(page, key) if page else store.get(key)) or b""
    return content.encode("utf-8", "replace") if isinstance(content, str) else content


def offers(card: Card, notes: bytes) -> Iterator[tuple[str, Mapping[str, str]]]:
    """Each name that a cell can open, with the paths under it and the item's file for each."""
    first = next(iter(card.files))
    if card.figure == KEEPER:
        yield first.partition("/")[0], {path: path for path in card.files}
    elif name := card.label.saves_as:
        yield name, {name: first}
    if TEXT in card.files:
        with suppress(ValueError, TypeError, LookupError):
            name = str(json.loads(notes)["name"])
            yield name, {name: TEXT}


def is_inside(path: str) -> bool:
    return path.isprintable() and len(path) < 200 and not {"", ".", ".."} & set(path.split("/"))


class Written:
    """The files that one run sends back, a piece at a time."""

    def __init__(self) -> None:
        self.files: dict[str, bytearray] = {}

    def add(self, path: str, piece: str) -> None:
        self.files.setdefault(path, bytearray()).extend(a2b_base64(piece))
        size = sum(map(len, self.files.values()))
        if not is_inside(path) or size > MOST_BYTES or len(self.files) > MOST_FILES:
            raise ValueError("That cannot be kept.")

    def keep(self, host: Host, seconds: float) -> list[str]:
        """Each file or folder becomes an item, beside any older one. Gives their names."""
        items: dict[str, dict[str, bytes]] = {}
        for path, content in self.files.items():
            items.setdefault(path.partition("/")[0], {})[path] = bytes(content)
        for name, files in items.items():
            size = f"{sum(map(len, files.values())):,} bytes"
            label = Label(
                f"{quoted(name, 60)}, from a cell", [size], seconds, name * (name in files)
            )
            renew(host, host.work.put_aside(KEEPER, label, files))
        return list(items)


def renew(host: Host, card: Card) -> None:
    host.work.write(card._replace(changed=host.work.now()))


class Keeper(Figure):
    """To bring a file back is to make it the one that cells open."""

    def __init__(self, host: Host) -> None:
        self.host = host

    def take_back(self, card: Card, files: Files) -> None:
        renew(self.host, card)
