"""Where data comes from: a pattern, a public data set, or the reader's own drawing or table."""

import json
from collections.abc import Sequence
from contextlib import suppress
from typing import TYPE_CHECKING, Any

from ..ui.host import Host
from ..ui.refusal import Refusal
from ..ui.work import Card, Files
from .data.dataset import NO_DATA, Data, Dot, drawn, made_up
from .data.digits import read_digits
from .keeping.labels import drawing_label, table_label
from .learning.bench import Experiment
from .settings.schema import PUBLIC_DATA, Settings

if TYPE_CHECKING:  # most visits need no table, so that code is imported on demand
    from .tables.selection import Selection

DRAWING, LATEST_TABLE = "pen/drawing", "table/latest"


class Supply:
    def __init__(self, host: Host) -> None:
        self.host, self.work = host, host.work
        self.penguins: Selection | None = None
        self.digits: Data | None = None
        self.in_use: Selection | None = None  # this tab's table, once it has needed one
        self.table_draft = host.work.draft("table")
        self.erased_to: list[Dot] = []  # the drawing, if its last change only took points away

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

    async def run_in(self, document: dict[str, Any], files: Files) -> Experiment:
        """A saved run, with the table that it came from. `files` may hold that."""
        from .keeping.run_reader import needs_digits, read_run
        from .tables.records import table_in

        if needs_digits(document):
            await self.fetch("digits")
        run = read_run(document, self.digits)
        if run.settings.source == "penguins":
            await self.fetch("penguins")
            return run._replace(table=self.plan_for(run.settings).table)
        if run.settings.source != "table":
            return run
        table = table_in(files, self.in_use) if "sheet" in files else self.table_holding(run.data)
        chosen = run.settings.problem if table.problem() != run.settings.problem else ""
        return run._replace(table=table, settings=run.settings._replace(chosen_problem=chosen))

    # The drawing. It is read afresh for each change, so that what another tab drew is never lost.

    @property
    def drawing(self) -> list[Dot]:
        return read_dots(self.host.store.text(DRAWING) or "[]")

    def set_drawing(self, dots: Sequence[Dot]) -> None:
        """If that takes any point away, the old one is put aside: once, for a spell of erasing."""
        old = self.drawing
        is_erasing = bool(dots) and set(dots) < set(old)
        if not set(old) <= set(dots) and not (is_erasing and old == self.erased_to):
            self.put_drawing_aside(old)
        self.erased_to = list(dots) if is_erasing else []
        self.host.store.put(DRAWING, json.dumps(dots) if dots else None)

    def put_drawing_aside(self, dots: Sequence[Dot], made: float = 0.0) -> None:
        self.work.put_aside("pen", drawing_label(dots), {"points": json.dumps(dots)}, made)

    # Tables. Each is an item of My work, with the choices that were last made about it.

    @property
    def latest_table(self) -> Card | None:
        card = self.work.everything.get(self.host.store.text(LATEST_TABLE) or "")
        return card if card and not card.deleted else None

    @property
    def table(self) -> "Selection | None":
        from .tables.records import table_in

        if not self.in_use and (card := self.latest_table):
            with suppress(Refusal):
                self.in_use = table_in(self.work.files(card))
                self.table_draft.take_up(card)
        return self.in_use

    def set_table(self, table: "Selection", is_correction: bool = False) -> None:
        """Only a correction of the table in use is saved over it."""
        from .tables.records import table_files

        if is_correction and self.table_draft.card:
            card = self.save_table(table)
        else:
            self.table_draft.take_up(None)
            card = self.work.put_aside("table", table_label(table), table_files(table))
            self.table_draft.take_up(card)
        self.in_use = table
        self.host.store.put(LATEST_TABLE, card.id)

    def save_table(self, table: "Selection") -> Card:
        from .tables.records import table_files

        return self.table_draft.save(table_label(table), table_files(table))

    def table_holding(self, data: Data) -> "Selection":
        """A saved run holds only the columns that it used, so prefer their whole table."""
        from .tables.records import as_table, giving

        return (self.table and giving(self.table, data)) or as_table(data)


def read_dots(text: str | bytes) -> list[Dot]:
    """A record that makes no sense is passed over."""
    with suppress(ValueError, TypeError):
        dots = [(float(x), float(y), float(label)) for x, y, label in json.loads(text)]
        return [dot for dot in dots if abs(dot[0]) + abs(dot[1]) < 1000 and dot[2] in range(6)]
    return []
