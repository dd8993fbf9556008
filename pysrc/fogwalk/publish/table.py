"""The table of pages, site/pages.toml."""

import tomllib
from collections.abc import Sequence
from typing import NamedTuple

from fogwalk.publish.files import site_folder


class Entry(NamedTuple):
    key: str
    file: str
    title: str
    description: str
    kind: str = ""
    after: str = ""
    label: str = ""
    program: str = ""
    data: Sequence[str] = ()

    @property
    def number(self) -> str:
        """Its place in the course, if it is a numbered part."""
        return self.kind.removeprefix("Part ") if self.kind.startswith("Part ") else ""


def entries() -> list[Entry]:
    table = tomllib.loads((site_folder() / "pages.toml").read_text("utf-8"))
    return [Entry(key, **line) for key, line in table.items()]
