"""A table as it was read: every guess on show, and a control to correct each."""

from typing import TYPE_CHECKING

from ...ui.figure import action, view
from ...ui.markup import Html
from ...ui.refusal import Refusal
from ...ui.work import Card, Files, Label
from ..keeping.labels import table_label
from ..keeping.runs import is_overwritten
from ..lab import Lab
from .base import LabFigure, stamped
from .exchange import Exchange

if TYPE_CHECKING:
    from ..tables.selection import Selection


class TableChoices(LabFigure):
    still = True

    def __init__(self, lab: Lab, exchange: Exchange) -> None:
        super().__init__(lab)
        self.exchange = exchange
        self.starts: dict[str, int] = {}  # where each long list is being shown from
        self.shown: tuple[object, Html] = None, Html()
        self.sheet: object = None

    @property
    def selection(self) -> "Selection":
        if self.lab.bench.plan.table is None:
            raise Refusal("There is no table in use.")
        return self.lab.bench.plan.table

    def subject(self) -> object:
        selection = self.lab.bench.plan.table
        return selection and (id(selection.table), selection.target)

    def flush(self) -> None:
        supply = self.lab.supply
        if supply.in_use and is_overwritten(supply.table_draft):
            supply.save_table(supply.in_use)

    def work_label(self) -> Label | None:
        return self.lab.supply.in_use and table_label(self.lab.supply.in_use)

    def take_back(self, card: Card, files: Files) -> None:
        from ..tables.records import table_in

        self.lab.use_table(table_in(files, self.lab.supply.in_use), is_earlier=True)
        self.lab.mind_the_link()

    @action
    def choose_axis(self, axis: str, column: str) -> None:
        self.lab.use_table(self.selection.with_axis(int(axis), int(column)))

    @action
    def choose_target(self, column: str) -> None:
        self.lab.use_table(self.selection.with_target(int(column)))

    @action
    def use_column(self, column: str, used: bool) -> None:
        inputs = set(self.selection.inputs) - {int(column)}
        self.lab.use_table(self.selection.with_inputs(inputs | {int(column)} if used else inputs))

    @action
    def choose_kind(self, column: str, kind: str) -> None:
        self.lab.use_table(self.selection.with_kind(int(column), kind))

    @action
    def use_row(self, line: str, used: bool = True) -> None:
        self.lab.use_table(self.selection.with_line(int(line), used))

    @action
    def choose_decimal_mark(self, mark: str) -> None:
        self.lab.use_table(self.selection._replace(decimal_mark=mark))

    @action
    async def choose_sheet(self, tab: str) -> None:
        from ..tables.opening import libraries_for, open_tab

        old = self.selection
        libraries = libraries_for(old.sheet.content)
        await self.exchange.read_table(tab, lambda: open_tab(old, tab), *libraries)

    @action
    async def choose_header(self, line: str) -> None:
        from ..tables.defaults import select_columns

        sheet = self.selection.sheet
        await self.exchange.read_table(sheet.name, lambda: select_columns(sheet, int(line)))

    @action
    async def choose_encoding(self, encoding: str) -> None:
        await self.read_again(encoding, self.selection.sheet.separator)

    @action
    async def choose_separator(self, separator: str) -> None:
        await self.read_again(self.selection.sheet.encoding, separator)

    async def read_again(self, encoding: str, separator: str) -> None:
        from ..tables.opening import reopen

        old = self.selection
        await self.exchange.read_table(
            old.sheet.name, lambda: reopen(old, encoding, separator), "stdlib"
        )

    @action
    def turn(self, name: str, start: str) -> None:
        self.starts[name] = int(start)

    @view
    @stamped
    def panel(self) -> Html:
        selection = self.lab.bench.plan.table
        if selection is None:
            return Html()
        from .preview import Preview

        if selection.sheet is not self.sheet:
            self.sheet, self.starts = selection.sheet, {}
        problem = self.control("problem") if self.lab.settings.source == "table" else None
        if self.shown[0] != (state := (selection, dict(self.starts), problem)):
            self.shown = state, Preview(*state).whole()
        return self.shown[1]
