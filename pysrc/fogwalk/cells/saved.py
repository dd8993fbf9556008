"""A cell's edits, as they are stored in the browser."""

import json
from collections.abc import Callable
from typing import NamedTuple

VERSION = 1


class Edit(NamedTuple):
    code: str | None = None  # None follows the example, even when a new release changes it
    earlier: str | None = None  # what Undo brings back


class Shelf(NamedTuple):
    """The place where one cell's record is kept. `write` says whether it could."""

    read: Callable[[], str | None] = lambda: None
    write: Callable[[str], bool] = lambda record: False

    def load(self) -> Edit:
        match self._record():
            case {"version": 1, "code": str() | None as code, "earlier": str() | None as earlier}:
                return Edit(code, earlier)
        return Edit()

    def save(self, edit: Edit) -> bool:
        match self._record():
            case {"version": int(version)} if version > VERSION:
                return False  # a later release wrote it, and this one cannot tell what it holds
        return self.write(json.dumps({"version": VERSION, **edit._asdict()}))

    def _record(self) -> object:
        try:
            return json.loads(self.read() or "null")
        except ValueError:
            return None
