"""The markup of a table's panel."""

import math
from collections.abc import Mapping, Sequence

from ...ui import tables
from ...ui.controls import button, field, menu, select
from ...ui.markup import Child, Html, join, tag
from ...ui.numbers import brief, counted
from ...ui.refusal import quoted, shortened
from ..data.names import short_names
from ..tables.columns import KINDS, NUMBERS
from ..tables.defaults import guesses_about
from ..tables.header import NO_HEADER
from ..tables.numerals import read_number
from ..tables.selection import Selection
from ..tables.text import ENCODINGS, SEPARATORS
from .base import scroller

AT_A_TIME = {"columns": 16, "rows": 4, "left out": 4}
HEADER_CHOICES, MOST_NOTES = 30, 4
MARKS = {".": "Point: 1,234.5", ",": "Comma: 1.234,5"}


class Preview:
    def __init__(self, selection: Selection, starts: Mapping[str, int], problem: Child) -> None:
        self.selection, self.starts, self.problem = selection, starts, problem
        self.table, self.sheet = selection.table, selection.sheet
        self.names = short_names(tuple(self.table.names), 32)
        self.in_use, self.left_out = selection.account()

    def whole(self) -> Html:
        return join(
            tag("h2", shortened(self.sheet.name, 60)),
            tag("p", " ".join(self.notes()), role="status"),
            tag("div", self.tabs(), class_="fields") if self.sheet.tabs else None,
            tag("div", self.target(), self.problem, class_="fields"),
            tag("div", self.axes(), class_="fields"),
            self.columns(),
            self.rows(),
            self.rows_left_out(),
            tag("div", self.reading(), class_="fields reading"),
        )

    def notes(self) -> list[str]:
        selection, guesses = self.selection, guesses_about(self.table)
        notes = [f"{counted(len(self.in_use), 'row')} in use"]
        notes[0] += f", and {len(self.left_out)} left out." if self.left_out else "."
        if any(selection.parsed(c).gaps & selection.let_in for c in selection.inputs):
            notes.append("In rows that you let in, a missing number is its column’s median.")
        noted = [c for c in (selection.target, *selection.inputs) if selection.parsed(c).note]
        noted.sort(key=lambda column: selection.kinds[column] != NUMBERS)
        notes += [f"{quoted(self.names[c])} {selection.parsed(c).note}" for c in noted[:MOST_NOTES]]
        if doubt := self.doubt():
            cell, mark = doubt
            meant = brief(read_number(cell, mark) or 0.0, 15)
            notes.append(f"{quoted(cell)} is ambiguous, and was read as {meant}.")
            notes.append("If that is wrong, change the decimal mark.")
        if not self.sheet.encoding.startswith(("utf", "ascii")) and self.sheet.encoding:
            notes.append(f"Its encoding was read as {self.encodings()[self.sheet.encoding]}.")
            notes.append("If letters look wrong, change that below.")
        if selection.target == guesses.target:
            notes.append(guesses.note)
        return list(filter(None, [*notes, self.sheet.note]))

    def encodings(self) -> dict[str, str]:
        """The usual ones, and any other that was guessed."""
        used = self.sheet.encoding
        return ENCODINGS | {used: ENCODINGS.get(used, used.upper())}

    def doubt(self) -> tuple[str, str] | None:
        used = *self.selection.inputs, self.selection.target
        return next(filter(None, (self.selection.parsed(column).guess for column in used)), None)

    def tabs(self) -> Html:
        tabs = {tab: shortened(tab, 32) for tab in self.sheet.tabs}
        return select("Sheet", "table.choose_sheet", tabs, self.sheet.tab)

    def target(self) -> Html:
        every = {str(column): self.names[column] for column in self.table.columns}
        return select("Target", "table.choose_target", every, str(self.selection.target))

    def axes(self) -> list[Html]:
        inputs = {str(column): self.names[column] for column in self.selection.inputs}
        return [
            select(("Across", "Up")[axis], f"table.choose_axis:{axis}", inputs, str(column))
            for axis, column in enumerate(self.selection.axes)
        ]

    def columns(self) -> Html:
        items = list(map(self.column, self.some("columns", self.table.columns)))
        return join(
            tag("ul", items, class_="columns", aria_label="Columns"),
            self.pager("columns", len(self.table.columns)),
        )

    def column(self, column: int) -> Html:
        selection, name = self.selection, short_names(tuple(self.table.names), 90)[column]
        is_target, used = column == selection.target, column in selection.inputs
        tick = field(
            "checkbox", f"table.use_column:{column}", checked=used or is_target, disabled=is_target
        )
        why = guesses_about(self.table).passed_over.get(column)
        role = "target" if is_target else "input" if used else f"unused: {why}" if why else "unused"
        label = tag("label", tick, tag("span", name), class_="tick")
        return tag(
            "li", label, tag("small", role, class_=is_target and "loss"), self.kind_menu(column)
        )

    def rows(self) -> Html:
        selection, table = self.selection, self.table
        columns, lines = self.some("columns", table.columns), self.some("rows", table.body)
        used, names = {*selection.inputs, selection.target}, short_names(tuple(table.names), 18)
        cells = [short_names(tuple(table.cells[c][n] for n in lines), 24) for c in columns]
        heads = "Row", *(names[column] for column in columns)
        body = [
            tag(
                "tr",
                tag("th", self.row_tick(line), scope="row"),
                [
                    tag("td", texts[place], class_=None if column in used else "muted")
                    for column, texts in zip(columns, cells, strict=True)
                ],
                class_="out" if line in self.left_out else None,
            )
            for place, line in enumerate(lines)
        ]
        grid = tables.table(heads, body)
        return join(scroller("The table’s rows", grid), self.pager("rows", len(table.body)))

    def kind_menu(self, column: int) -> Html:
        chosen, place = self.selection.kinds[column], self.table.columns.index(column) + 1
        return menu(f"Kind of column {place}", f"table.choose_kind:{column}", KINDS, chosen)

    def row_tick(self, line: int) -> Html:
        number, used = self.sheet.numbers[line], line not in self.left_out
        tick = field(
            "checkbox", f"table.use_row:{line}", checked=used, aria_label=f"Use row {number}"
        )
        return tag("label", tick, str(number), class_="tick")

    def rows_left_out(self) -> Html | None:
        if not self.left_out:
            return None
        items = []
        for line in self.some("left out", list(self.left_out)):
            number = self.sheet.numbers[line]
            cells = shortened(" | ".join(self.sheet.lines[line][:30]), 70)
            words = tag("span", f"Row {number} {self.left_out[line]}.", tag("small", cells))
            can_be_used = line not in self.selection.parsed(self.selection.target).gaps
            let_in = button("Let in", f"table.use_row:{line}", aria_label=f"Let in row {number}")
            items.append(tag("li", words, let_in if can_be_used else None))
        summary = tag("summary", f"{counted(len(self.left_out), 'row')} left out")
        return tag(
            "details",
            summary,
            tag("ul", items),
            self.pager("left out", len(self.left_out)),
            open=True,
        )

    def reading(self) -> list[Html]:
        sheet, header = self.sheet, self.table.header
        lines = sorted({*range(min(HEADER_CHOICES, len(sheet.lines) - 2)), header} - {NO_HEADER})
        headers = {
            str(n): f"{sheet.numbers[n]}: {shortened(', '.join(sheet.lines[n][:9]), 36)}"
            for n in lines
        }
        menus = [
            select(
                "Header row",
                "table.choose_header",
                {str(NO_HEADER): "None", **headers},
                str(header),
            )
        ]
        if sheet.encoding:
            encodings = self.encodings()
            menus.append(select("Encoding", "table.choose_encoding", encodings, sheet.encoding))
        if sheet.content and not sheet.tabs:
            menus.append(select("Separator", "table.choose_separator", SEPARATORS, sheet.separator))
        if doubt := self.doubt():
            menus.append(select("Decimal mark", "table.choose_decimal_mark", MARKS, doubt[1]))
        return menus

    def start(self, name: str, count: int) -> int:
        size = AT_A_TIME[name]
        return min(self.starts.get(name, 0), (count - 1) // size * size)

    def some(self, name: str, items: Sequence[int]) -> Sequence[int]:
        return items[self.start(name, len(items)) :][: AT_A_TIME[name]]

    def pager(self, name: str, count: int) -> Html | None:
        """It goes round, so the last rows are one click from the first."""
        size, start = AT_A_TIME[name], self.start(name, count)
        if count <= size:
            return None
        whole = math.ceil(count / size) * size
        back, on = (
            button(
                sign,
                f"table.turn:{name}",
                value=(start + step) % whole,
                aria_label=f"{word} {name}",
            )
            for sign, word, step in (("‹", "Previous", -size), ("›", "Next", size))
        )
        words = f"{start + 1:,}–{min(start + size, count):,} of {count:,} {name}"
        return tag("div", back, on, tag("span", words, class_="number"), class_="row pager")
