"""The reader's work on one page, as named records. This one is in memory; a browser's lasts.

A record's name is a figure's name, alone or followed by "/" and more. Each write replaces one
record whole, so what two tabs may both add to, such as a list of runs, takes a record an item.
"""

from collections.abc import Mapping

Record = str | bytes


class Store:
    def __init__(self, records: Mapping[str, Record] | None = None) -> None:
        self.records = dict(records or {})

    def get(self, name: str) -> Record | None:
        return self.records.get(name)

    def put(self, name: str, record: Record | None) -> None:
        """None removes it."""
        if record is None:
            self.records.pop(name, None)
        else:
            self.records[name] = record

    def names(self, start: str = "") -> list[str]:
        return sorted(name for name in self.records if name.startswith(start))

    def size(self, start: str = "") -> int:
        """Of all the records whose names start so, in bytes or characters."""
        return sum(len(self.records[name]) for name in self.names(start))

    async def borrow(self, page: str, name: str) -> Record | None:
        """A record of another page's."""
        return None

    async def borrow_all(self, start: str) -> list[tuple[str, Record | None]]:
        """With its page, each record of any other page whose name starts so. Ours may be there."""
        return []

    def text(self, name: str) -> str | None:
        record = self.get(name)
        return record if isinstance(record, str) else None

    def typed(self, name: str, first: str) -> str:
        """What a text box holds, which is its `first` text until the reader changes that."""
        text = self.text(name)
        return first if text is None else text
