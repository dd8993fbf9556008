"""A file's cells as text, before anything is guessed about them."""

import re
from collections.abc import Iterable, Sequence
from unicodedata import normalize

from ...ui.refusal import Refusal, quoted
from ...ui.slicing import Work
from ..settings.schema import MOST_INPUTS, MOST_POINTS

MOST_BYTES = 10_000_000
MOST_LINES = MOST_POINTS + 100  # with titles, headers and footnotes
MOST_COLUMNS = 2 * MOST_INPUTS
UNSEEN = re.compile(r"\x1b\[[\d;]*m|[\0-\b\x0e-\x1b\x7f\u200b\ufeff]")

Cells = Sequence[str]


class PastLimit(Refusal):
    def __init__(self, name: str, limit: str) -> None:
        super().__init__(f"{quoted(name)} is over the limit of {limit}.")


def too_many_rows(name: str) -> PastLimit:
    return PastLimit(name, f"{MOST_POINTS:,} rows")


def check_size(name: str, size: int, most: int = MOST_BYTES) -> None:
    if size > most:
        raise PastLimit(name, f"{most // 10**6} MB")


class Sheet:
    """`lines` are the rows that have anything in them, and `numbers` their places in the file."""

    separator = ""  # none, if the numbers were stored as numbers
    content, encoding = b"", ""  # of a file that can be read another way
    tabs: Sequence[str] = ()  # the sheets of its workbook, if there are several
    tab = ""  # and which of them it is
    note = ""
    record: str | bytes = ""  # all of the above as it is stored, once it has been

    def __init__(self, name: str, lines: Sequence[Cells], numbers: Sequence[int]) -> None:
        self.name, self.lines, self.numbers = name, lines, numbers


def gather(name: str, rows: Iterable[tuple[int, Cells]]) -> Work[Sheet]:
    lines: list[Cells] = []
    numbers = []
    for number, row in rows:
        if any(cells := tidy_row(row)):
            while not cells[-1]:
                cells.pop()
            lines.append(cells)
            numbers.append(number)
        if len(lines) > MOST_LINES:
            raise too_many_rows(name)
        if len(cells) > MOST_COLUMNS and any(cells):
            raise PastLimit(name, f"{MOST_COLUMNS:,} columns")
        if number % 50 == 0:
            yield f"row {number:,}"
    if not lines:
        raise Refusal(f"{quoted(name)} has no rows of data.")
    return Sheet(name, lines, numbers)


def tidy_row(row: Cells) -> list[str]:
    """A file can hold a million cells, so a whole row is checked before any one of them."""
    line = "|".join(row)
    return list(map(str.strip if tidy(line) == line else tidy, row))


def tidy(cell: str) -> str:
    visible = cell if cell.isprintable() else UNSEEN.sub("", cell)
    return " ".join(normalize("NFC", visible).split())
