"""A sheet under one choice of header: its columns, and the lines that do not look like data."""

import math
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import chain, zip_longest

from ...ui.refusal import quoted
from .columns import NUMBERS, Parsed, parse_numbers, parse_words, usual_kind
from .header import count_filled, headings, is_comment, sample_of
from .numerals import evident_mark, is_number, unit_of, without_unit
from .sheet import Cells, Sheet

SUMMING = r"(sub|grand)?-?(totals?|sum|summe|gesamt|overall|averages?|avg|means?|mittelwert|median)"
SUMMARY = re.compile(  # such as "Max", "Class average (n = 24)" or "Total for 2024"
    rf"(?i)(count|min(imum)?|max(imum)?|std|sd|st ?dev"
    rf"|(?!above|below)(\w+ ){{0,2}}{SUMMING}( (of|for|over|across|per) .*)?)[.:]?( ?\(.*\))?[.:]?"
)
LAST_LINES = 12  # where summaries are looked for


class Table:
    """Lines and columns are counted as in the sheet. `columns` are those with anything in them."""

    def __init__(self, sheet: Sheet, header: int) -> None:
        self.sheet, self.header = sheet, header
        self.body = range(header + 1, len(sheet.lines))
        self.headings = list(headings(sheet, header)) if header >= 0 else []
        widths = Counter(map(len, sheet.lines[header + 1 :]))
        common = [width for width, count in widths.items() if 5 * count >= len(self.body)]
        width = max(common if sheet.separator and common else widths, default=0)
        if sheet.separator and self.headings[:1] != [""] and 1 < len(self.headings) == width - 1:
            first = [sheet.lines[n][0] for n in self.body]
            if len(set(first)) == len(first) and widths[width] > 0.9 * len(first):
                self.headings.insert(0, "")  # R gives its row names no heading
        self.width = max(width, len(self.headings))
        cut = (line[: self.width] for line in sheet.lines)
        self.cells: list[Cells] = list(zip_longest(*cut, fillvalue=""))
        self.cells += [[""] * len(sheet.lines)] * (self.width - len(self.cells))
        self.headings += [""] * (self.width - len(self.headings))
        self.columns = [
            n for n, c in enumerate(self.cells) if self.headings[n] or any(c[header + 1 :])
        ]
        self.known: dict[tuple[int, str, str], Parsed] = {}

    @cached_property
    def names(self) -> list[str]:
        """A gap in the header takes the heading above it, as under a merged cell."""
        place = {column: n for n, column in enumerate(self.columns, 1)}
        tiered = self.header > 0 and count_filled(self.sheet.lines[self.header - 1]) > 1
        above = [cells[self.header - 1] if tiered else "" for cells in self.cells]
        return distinct(
            heading or above[n] or f"column {place.get(n, '')}"
            for n, heading in enumerate(self.headings)
        )

    @cached_property
    def sample(self) -> list[Cells]:
        """Some cells of each column."""
        lines = sample_of([self.sheet.lines[n] for n in self.body])
        return [[line[n] if n < len(line) else "" for line in lines] for n in range(self.width)]

    @cached_property
    def kinds(self) -> tuple[str, ...]:
        start = self.body.start
        return tuple(usual_kind(s, c[start:]) for s, c in zip(self.sample, self.cells, strict=True))

    @cached_property
    def usual_mark(self) -> str | None:
        """The decimal mark, going by the whole table and by what kind of file it is."""
        numeric = [s for s, kind in zip(self.sample, self.kinds, strict=True) if kind == NUMBERS]
        evident = evident_mark(chain.from_iterable(numeric))
        return evident or ("." if self.sheet.separator in (",", "") else None)

    def parsed(self, column: int, kind: str, chosen_mark: str = "") -> Parsed:
        key, cells = (column, kind, chosen_mark), self.cells[column]
        if key not in self.known and kind == NUMBERS:
            unit = unit_of(cells[self.body.start :], self.headings[column])
            body = without_unit(cells[self.body.start :], unit)
            cells = [*cells[: self.body.start], *body]
            mark = evident_mark(body) or self.usual_mark
            guess = chosen_mark or ("," if self.sheet.separator == ";" else ".")
            self.known[key] = parse_numbers(cells, self.body.start, mark or guess, not mark, unit)
        elif key not in self.known:
            self.known[key] = parse_words(cells, kind)
        return self.known[key]

    @cached_property
    def oddities(self) -> dict[int, str]:
        """Why each line that is not a row of data is not, whichever columns are used."""
        lines, found = self.sheet.lines, dict.fromkeys(range(self.header), "is above the header")
        for n in self.body:
            line = lines[n]
            if self.header >= 0 and line == lines[self.header]:
                found[n] = "repeats the header"
            elif len(self.columns) > 2 and count_filled(line) < 3 and is_note(line):
                found[n] = "is a note"
            elif len(line) > self.width:
                found[n] = f"has more cells than the table’s {self.width} columns"
        for n in self.body[-LAST_LINES:]:
            if why := self.summary_at(n, found):
                found[n] = why
        return found

    @cached_property
    def naming(self) -> set[int]:
        """The columns that give each row a name of its own."""
        worded = (c for c in self.columns if self.kinds[c] != NUMBERS)
        return {c for c in worded if len(set(self.sample[c])) > 0.9 * len(self.sample[c])}

    def summary_at(self, n: int, odd: dict[int, str]) -> str:
        """A word that heads several lines is a class, even if it is "Average"."""
        filled = [c for c, cell in enumerate(self.sheet.lines[n][: self.width]) if cell]
        if n in odd or not filled:
            return ""
        places = [c for c in filled if c == filled[0] or c in self.naming]
        column = next((c for c in places if not is_number(self.cells[c][n])), filled[0])
        label = self.cells[column][n]
        is_alone = self.cells[column].count(label) == 1
        if is_alone and SUMMARY.fullmatch(label):
            return f"looks like a summary: {quoted(label)}"
        numeric = [c for c in self.columns if self.kinds[c] == NUMBERS and self.cells[c][n]][:4]
        above = [line for line in range(self.body.start, n) if line not in odd]
        columns = [self.parsed(column, NUMBERS).values for column in numeric]
        if not (columns and len(above) > 3):
            return ""
        if all(is_sum(values, above, n) for values in columns):
            return "is the sum of the rows above"
        # "Mean score" may be a summary, and "Mean Girls" a film. Their numbers tell.
        if is_alone and re.search(rf"(?i)\b{SUMMING}\b", label):
            fitting = sum(is_sum(v, above, n) or is_mean(v, above, n) for v in columns)
            return f"looks like a summary: {quoted(label)}" if 2 * fitting > len(columns) else ""
        return ""


def is_note(line: Cells) -> bool:
    return is_comment(line) or (count_filled(line) == 1 and not line[-1][-1].isdigit())


def is_sum(values: Sequence[float | str | None], above: Sequence[int], line: int) -> bool:
    numbers = [value for n in above if isinstance(value := values[n], float) and value]
    last = values[line]
    return (
        len(numbers) > 3
        and isinstance(last, float)
        and math.isclose(sum(numbers), last, rel_tol=1e-4)
    )


def is_mean(values: Sequence[float | str | None], above: Sequence[int], line: int) -> bool:
    numbers, last = [value for n in above if isinstance(value := values[n], float)], values[line]
    return isinstance(last, float) and math.isclose(sum(numbers), last * len(numbers), rel_tol=0.02)


def distinct(names: Iterable[str]) -> list[str]:
    seen: Counter[str] = Counter()
    result = []
    for name in names:
        seen[name] += 1
        result.append(name if seen[name] == 1 else f"{name} ({seen[name]})")
    return result
