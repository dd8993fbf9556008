"""Which columns of a table to start with, and why the others are passed over."""

import re
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from ...ui.numbers import counted
from ...ui.refusal import Refusal, quoted
from ...ui.slicing import Work
from ..settings.schema import MOST_CLASSES, MOST_INPUTS
from .columns import NUMBERS
from .header import find_header
from .selection import TARGET_NAME, Selection, wrong_count
from .sheet import Sheet
from .table import Table

RECORD_NAME = re.compile(
    r"(?i:index|rows?|rownames|#|unnamed: ?0|notes?|comments?|(id|date)[ _].*"
    r"|(.*[ _.-])?(id|no|nr|number|date|datum|timestamp)\.?)|.*[a-z](Id|ID|No|Date)"
)
DATE = re.compile(r"\d{1,4}([-/.])\d\d?\1\d{1,4}\b.*")
SERIAL_DATES = range(36_526, 51_136)  # the years 2000 to 2039, as a spreadsheet counts days
TEN_YEARS = 3653
MOST_WORDS = 50
AFFORDABLE = 0.1  # the share of the rows that the inputs may cost between them


class Guesses(NamedTuple):
    target: int
    passed_over: dict[int, str]  # columns that start unticked, with the reason
    note: str  # on a column that would have been the target


def select_columns(sheet: Sheet, header: int | None = None) -> Work[Selection]:
    table = Table(sheet, find_header(sheet) if header is None else header)
    if len(table.columns) < 2 or len(table.body) < 2:
        size = f"{counted(len(table.body), 'row')} of {counted(len(table.columns), 'column')}"
        raise Refusal(
            f"{quoted(sheet.name)} has {size}. A table needs two rows, with a column to learn from "
            "and one to predict, separated by commas, semicolons, tabs or spaces."
        )
    for place, column in enumerate(table.columns, 1):
        table.parsed(column, table.kinds[column])
        yield f"column {place:,} of {len(table.columns):,}"
    guesses = guesses_about(table)
    others = [column for column in table.columns if column != guesses.target]
    inputs = {column for column in others if column not in guesses.passed_over}
    selection = Selection(table, table.kinds, (), guesses.target, ())
    numeric = [column for column in others if table.kinds[column] == NUMBERS]
    selection = selection.with_inputs(inputs or set(numeric[:MOST_INPUTS] or others[:1]))
    selection.data(selection.problem())  # refuses a table that cannot be learned from
    return selection


@lru_cache(maxsize=2)
def guesses_about(table: Table) -> Guesses:
    rows = [line for line in table.body if line not in table.oddities]
    parsed = {column: table.parsed(column, table.kinds[column]) for column in table.columns}
    gaps = {column: parsed[column].gaps.intersection(rows) for column in parsed}
    variety = {}
    for column, (values, *_) in parsed.items():
        some = (
            rows[:200] if table.kinds[column] == NUMBERS and len(set(values[:200])) > 30 else rows
        )
        variety[column] = len(set(map(values.__getitem__, some)) - {None})

    def fault_as_target(column: int) -> str:
        name, many = table.names[column], variety[column] > MOST_CLASSES
        if 2 * len(gaps[column]) > len(rows):
            return f"{quoted(name)} is mostly empty."
        wrong = variety[column] < 2 or (many and table.kinds[column] != NUMBERS)
        return wrong_count(name, variety[column]) if wrong else ""

    last_first = [c for c in table.columns[::-1] if not RECORD_NAME.fullmatch(table.names[c])]
    named = [c for c in table.columns if is_named_as_target(table, c)]
    order = [*(c for c in named if c == table.columns[-1]), *named, *last_first, *table.columns]
    target = next((column for column in order if not fault_as_target(column)), None)
    if target is None:
        raise Refusal(fault_as_target(order[0]))
    note = "" if target == order[0] else f"{fault_as_target(order[0])} So it is not the target."

    passed_over, lost, room = {}, set(gaps[target]), MOST_INPUTS
    most_lost = len(lost) + max(2, AFFORDABLE * len(rows))
    for column in sorted(set(table.columns) - {target}, key=lambda c: (len(gaps[c]), c)):
        words = variety[column] if table.kinds[column] != NUMBERS else 0
        if variety[column] < 2:
            passed_over[column] = "never changes" if variety[column] else "is empty"
        elif is_bookkeeping(table, column, rows):
            passed_over[column] = "looks like an ID, a date or a note"
        elif words > min(MOST_WORDS, max(2, len(rows) / 2)):
            passed_over[column] = f"has {words:,} different words"
        elif len(lost | gaps[column]) > most_lost:
            passed_over[column] = f"has gaps in {counted(len(gaps[column]), 'row')}"
        elif (cost := words if words > 2 else 1) > room:
            passed_over[column] = f"is past the limit of {MOST_INPUTS:,} inputs"
        else:
            lost, room = lost | gaps[column], room - cost
    return Guesses(target, passed_over, note)


def is_named_as_target(table: Table, column: int) -> bool:
    """A rating in numbers is as often an input."""
    name = table.names[column]
    is_verdict = name.lower() == "rating" and table.kinds[column] != NUMBERS
    return is_verdict or bool(TARGET_NAME.fullmatch(name))


def is_bookkeeping(table: Table, column: int, rows: list[int]) -> bool:
    """An ID, a row number or a date says which record this is, and measures nothing."""
    name, cells = table.names[column], [table.cells[column][line] for line in rows[:60]]
    is_unnamed_index = name == "column 1" and table.header >= 0 and not table.headings[column]
    is_date = table.kinds[column] != NUMBERS and all(map(DATE.fullmatch, filter(None, cells)))
    if RECORD_NAME.fullmatch(name) or is_unnamed_index or is_date:
        return True
    if len(cells) < 4 or not all(cell.isdecimal() and len(cell) < 20 for cell in cells):
        return False
    numbers = [int(cell) for cell in cells]
    span = max(numbers) - min(numbers)
    counts_up = all(a < b for a, b in pairwise(numbers)) and span < 2 * len(numbers)
    return counts_up or (all(number in SERIAL_DATES for number in numbers) and span < TEN_YEARS)
