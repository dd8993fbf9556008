"""Every choice about a table, guessed or made by the reader, and the data that follows."""

import re
from functools import lru_cache
from typing import NamedTuple

from ...ui.refusal import Refusal, quoted
from ..data.dataset import Column, Data
from ..learning.encoder import input_count
from ..settings.schema import MOST_CLASSES, MOST_INPUTS, MOST_POINTS
from .columns import NUMBERS, Parsed, as_categories, as_numbers
from .numerals import is_missing
from .sheet import Sheet, too_many_rows
from .table import Table

TARGET_NAME = re.compile(
    r"(?i)(target|label|class|species|outcome|survived|diagnosis)([ _.]?(label|name|class))?"
)


class Account(NamedTuple):
    """Each line of the sheet but its header is in one of these."""

    in_use: list[int]
    left_out: dict[int, str]  # with the reason


class Selection(NamedTuple):
    table: Table
    kinds: tuple[str, ...]
    inputs: tuple[int, ...]
    target: int
    axes: tuple[int, ...]
    let_in: frozenset[int] = frozenset()
    put_out: frozenset[int] = frozenset()
    decimal_mark: str = ""

    @property
    def sheet(self) -> Sheet:
        return self.table.sheet

    def on(self, sheet: Sheet) -> "Selection":
        return self._replace(table=Table(sheet, self.table.header))

    def parsed(self, column: int) -> Parsed:
        return self.table.parsed(column, self.kinds[column], self.decimal_mark)

    @property
    def mark_in_use(self) -> str:
        return "," if any(self.parsed(column).mark == "," for column in self.inputs) else "."

    def account(self) -> Account:
        return account_of(self._replace(axes=()))

    # Corrections

    def with_inputs(self, inputs: set[int]) -> "Selection":
        """The picture keeps its axes if it can, and otherwise prefers numbers."""
        if not inputs:
            raise Refusal("A network needs at least one input. Tick another column first.")
        spares = sorted(inputs - set(self.axes), key=lambda c: (self.kinds[c] != NUMBERS, c))
        axes = [c if c in inputs else spares.pop(0) for c in self.axes if c in inputs or spares]
        return self._replace(inputs=tuple(sorted(inputs)), axes=(*axes, *spares)[:2])

    def with_target(self, column: int) -> "Selection":
        """If it was an input, the old target takes its place."""
        inputs = {self.target if c == column else c for c in self.inputs}
        return self._replace(target=column).with_inputs(inputs)

    def with_axis(self, axis: int, column: int) -> "Selection":
        """If it is on the other axis, the two swap."""
        used = self.with_inputs({*self.inputs, column})
        old = used.axes[min(axis, len(used.axes) - 1)]
        return used._replace(axes=tuple({old: column, column: old}.get(c, c) for c in used.axes))

    def with_kind(self, column: int, kind: str) -> "Selection":
        return self._replace(kinds=(*self.kinds[:column], kind, *self.kinds[column + 1 :]))

    def with_line(self, line: int, used: bool) -> "Selection":
        if not used:
            return self._replace(let_in=self.let_in - {line}, put_out=self.put_out | {line})
        if line in self.parsed(self.target).gaps:
            name = quoted(self.table.names[self.target])
            raise Refusal(f"Row {self.sheet.numbers[line]} has no {name} to learn.")
        return self._replace(let_in=self.let_in | {line}, put_out=self.put_out - {line})

    # The data

    def problem(self, chosen: str = "") -> str:
        """The one that was chosen, if the target allows it."""
        if self.kinds[self.target] != NUMBERS:
            return "classification"
        values, lines = self.parsed(self.target).values, self.account().in_use
        answers = {values[line] for line in lines}
        if chosen == "regression" or not 2 <= len(answers) <= MOST_CLASSES:
            return "regression"
        if (
            chosen
            or len(answers) == 2
            or are_labels(answers, len(lines), self.table.names[self.target])
        ):
            return "classification"
        return "regression"

    def data(self, problem: str) -> Data:
        columns, target = columns_of(self._replace(axes=()), problem)
        return Data(columns, target, tuple(map(self.inputs.index, self.axes)))


def are_labels(answers: set[float], rows: int, name: str) -> bool:
    """A few whole numbers that repeat are classes. More must be named so, or be 0 to 9."""
    if len(answers) > rows // 2 or any(answer % 1 for answer in answers):
        return False
    few = len(answers) <= 6 and max(answers) - min(answers) < MOST_CLASSES
    return few or bool(TARGET_NAME.fullmatch(name)) or answers == set(range(10))


@lru_cache(maxsize=2)
def account_of(selection: Selection) -> Account:
    table, left_out = selection.table, dict(selection.table.oddities)
    for column in (selection.target, *selection.inputs):
        name = quoted(table.names[column], 80)
        for line in selection.parsed(column).gaps.difference(left_out, [table.header]):
            cell = table.cells[column][line]
            why = f"has {quoted(cell)} for {name}" if cell else f"has no {name}"
            left_out[line] = why if is_missing(cell) else f"{why}, which is not a number"
    for line in selection.let_in - selection.parsed(selection.target).gaps:
        left_out.pop(line, None)
    left_out |= dict.fromkeys(selection.put_out, "was left out by you")
    lines = (n for n in range(len(table.sheet.lines)) if n != table.header)
    return Account([n for n in lines if n not in left_out], dict(sorted(left_out.items())))


@lru_cache(maxsize=2)
def columns_of(selection: Selection, problem: str) -> tuple[tuple[Column, ...], Column]:
    (lines, left_out), names = selection.account(), selection.table.names
    if len(lines) > MOST_POINTS:
        raise too_many_rows(selection.sheet.name)
    if len(lines) < 2:
        whys = [f" Row {selection.sheet.numbers[n]} {why}." for n, why in left_out.items()]
        raise Refusal(f"That leaves fewer than two rows to learn from.{''.join(whys[-1:])}")

    def read(column: int, words: bool) -> Column:
        parsed, name = selection.parsed(column), names[column]
        values = list(map(parsed.values.__getitem__, lines))
        return as_categories(name, values) if words else as_numbers(name, values, parsed.unit)

    name = quoted(names[selection.target])
    if problem == "regression" and selection.kinds[selection.target] != NUMBERS:
        raise Refusal(f"Regression predicts a number, but {name} holds words.")
    target = read(selection.target, problem != "regression")
    if problem != "regression" and not 2 <= len(target.categories) <= MOST_CLASSES:
        raise Refusal(wrong_count(names[selection.target], len(target.categories)))
    columns = tuple(read(column, selection.kinds[column] != NUMBERS) for column in selection.inputs)
    if (count := sum(map(input_count, columns))) > MOST_INPUTS:
        raise Refusal(
            f"That makes {count:,} inputs, and the limit is {MOST_INPUTS:,}. "
            "A column of words takes one for each word."
        )
    return columns, target


def wrong_count(name: str, classes: int) -> str:
    if classes < 2:
        return f"{quoted(name)} has only one class, so there is nothing to tell apart."
    return f"{quoted(name)} has {classes:,} classes, and the limit is {MOST_CLASSES}."
