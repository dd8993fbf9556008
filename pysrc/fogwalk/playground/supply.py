"""Where data comes from: a pattern, a public data set, or the reader's own drawing or table."""

import json
from collections.abc import Sequence
from contextlib import suppress
from typing import TYPE_CHECKING, Any

from ..ui.host import Host
from ..ui.numbers import counted
from ..ui.refusal import Refusal, quoted
from .data.dataset import NO_DATA, Data, Dot, drawn, made_up
from .data.digits import read_digits
from .keeping.shelf import Shelf
from .learning.bench import Experiment
from .settings.schema import PUBLIC_DATA, Settings

if TYPE_CHECKING:  # most visits need no table, so that code is imported on demand
    from .tables.selection import Selection

DRAWING = "pen/drawing"


class Supply:
    def __init__(self, host: Host, shelf: Shelf) -> None:
        self.host, self.shelf = host, shelf
        self.penguins: Selection | None = None
        self.digits: Data | None = None
        self.in_use: Selection | None = None  # this tab's table, once it has needed one
        self.table_name = ""  # and its name on the shelf

    def plan_for(self, settings: Settings, table: "Selection | None" = None) -> Experiment:
        """Data that has not come yet has no points."""
        source = settings.source
        if source == "penguins" and self.penguins:
            from .tables.penguins import as_asked

            table, settings = (
                as_asked(self.penguins, settings),
                settings._replace(chosen_problem=""),
            )
        else:
            table = (table or self.table) if source == "table" else None
        if table:
            problem = table.problem(settings.chosen_problem)
            settings = settings._replace(problem=problem, class_data=source, number_data=source)
            return Experiment(settings, table.data(problem), table)
        if source == "digits" and self.digits:
            return Experiment(settings, self.digits)
        if source == "table" or source in PUBLIC_DATA:
            return Experiment(settings, NO_DATA)
        return Experiment(settings, drawn(self.drawing) if source == "drawn" else made_up(settings))

    async def fetch(self, source: str) -> None:
        if source == "digits" and not self.digits:
            self.digits = read_digits(await self.host.fetch("digits.zlib"))
        elif source == "penguins" and not self.penguins:
            from .tables.penguins import read_penguins

            self.penguins = read_penguins(await self.host.fetch("penguins.csv"))

    def link_to_penguins(self, table: "Selection", settings: Settings) -> Settings | None:
        """The settings that give this table, if it is the penguins and any do."""
        from .tables.penguins import asking_for

        in_use = settings.source == "penguins" and self.penguins
        return asking_for(table, in_use, settings) if in_use else None

    # The drawing. It is read afresh for each change, so that what another tab drew is never lost.

    @property
    def drawing(self) -> list[Dot]:
        return read_dots(self.host.store.text(DRAWING) or "[]")

    def set_drawing(self, dots: Sequence[Dot]) -> None:
        self.host.store.put(DRAWING, json.dumps(dots) if dots else None)

    def adopt_drawing(self, dots: Sequence[Dot]) -> None:
        """Make these the reader's own. Any others that they had go on the shelf."""
        if not set(self.drawing) <= set(dots):
            self.shelve_drawing(self.drawing)
            self.shelf.make_room("drawing")
        self.set_drawing(dots)

    def shelve_drawing(self, dots: Sequence[Dot]) -> None:
        key = self.shelf.put_part(json.dumps(dots))
        self.shelf.put(f"drawing/{key}", f"Your drawing, {counted(len(dots), 'point')}", key, [key])

    def shelved_drawing(self, name: str) -> list[Dot]:
        return read_dots(json.dumps(self.shelf.get_part(self.shelf.get(name))))

    # Tables. Each is an item on the shelf, with the choices that were last made about it.

    @property
    def has_table(self) -> bool:
        return bool(self.in_use or self.shelf.of_kind("table"))

    @property
    def table(self) -> "Selection | None":
        if not self.in_use and (cards := self.shelf.of_kind("table")):
            with suppress(Refusal):
                self.in_use, self.table_name = self.shelved_table(cards[-1].name), cards[-1].name
        return self.in_use

    def set_table(self, table: "Selection", evicting: bool = True) -> None:
        packed = self.pack_table(table)
        self.in_use, self.table_name = table, f"table/{packed['sheet']}"
        size = counted(len(table.table.body), "row"), counted(len(table.table.columns), "column")
        label = f"Your table {quoted(table.sheet.name)}, {' of '.join(size)}"
        is_new = self.table_name not in self.shelf.cards
        self.shelf.put(self.table_name, label, packed, [packed["sheet"]])
        if is_new and evicting:
            self.shelf.make_room("table")

    def shelved_table(self, name: str) -> "Selection":
        return self.unpack_table(self.shelf.get(name))

    def pack_table(self, table: "Selection") -> dict[str, Any]:
        from .tables.records import pack

        return pack(table, self.shelf)

    def unpack_table(self, packed: dict[str, Any]) -> "Selection":
        from .tables.records import unpack

        return unpack(packed, self.shelf, self.in_use)

    def table_holding(self, data: Data) -> "Selection":
        """A saved run holds only the columns that it used, so prefer their whole table."""
        from .tables.records import as_table, giving

        return (self.table and giving(self.table, data)) or as_table(data)


def read_dots(text: str) -> list[Dot]:
    """A record that makes no sense is passed over."""
    with suppress(ValueError, TypeError):
        dots = [(float(x), float(y), float(label)) for x, y, label in json.loads(text)]
        return [dot for dot in dots if abs(dot[0]) + abs(dot[1]) < 1000 and dot[2] in range(6)]
    return []
