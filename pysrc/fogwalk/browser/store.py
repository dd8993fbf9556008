"""The reader's work, as site/scripts/page/store.js keeps it."""

import json
from typing import Any

import js
from pyodide.ffi import to_js

from ..ui.store import Record, Store


class BrowserStore(Store):
    def get(self, name: str) -> Record | None:
        return to_python(js.fogwalk.store.get(name))

    def put(self, name: str, record: Record | None) -> None:
        if isinstance(record, str) and not record.isascii():
            # Pyodide hands over any other text a character at a time, which is a second for a book.
            js.fogwalk.store.putEscaped(name, json.dumps(record))
        else:
            js.fogwalk.store.put(name, to_js(record))

    def names(self, start: str = "") -> list[str]:
        return sorted(js.fogwalk.store.names(start))

    def size(self, start: str = "") -> int:
        return int(js.fogwalk.store.size(start))

    async def borrow(self, page: str, name: str) -> Record | None:
        return to_python(await js.fogwalk.store.borrow(page, name))

    async def borrow_all(self, start: str) -> list[tuple[str, Record | None]]:
        found = await js.fogwalk.store.borrowAll(start)
        return [(page, to_python(record)) for page, record in found]


def to_python(record: Any) -> Record | None:
    converted: Record | None = record.to_bytes() if hasattr(record, "to_bytes") else record
    return converted
