"""One column's cells, read as numbers or as words."""

from array import array
from collections import Counter
from collections.abc import Sequence
from math import fsum
from typing import Any, NamedTuple
from unicodedata import normalize

from ...ui.numbers import brief
from ...ui.refusal import quoted
from ..data.dataset import Column
from .header import mostly_numbers
from .numerals import (
    MISSING,
    has_percent_sign,
    is_missing,
    is_number,
    read_number,
    read_numbers,
    unit_of,
    without_unit,
)
from .sheet import Cells

NUMBERS, WORDS, EXACT = "numbers", "words", "exact"
KINDS = {NUMBERS: "Numbers", WORDS: "Words", EXACT: "Words, exactly"}
BLANK = "(missing)"
STOPS = ".,;:! "  # at the end of a word, they make no difference


class Parsed(NamedTuple):
    values: Sequence[Any]  # for each line of the sheet: a float, a word, or None
    gaps: frozenset[int]  # the lines with None
    guess: tuple[str, str] | None = None  # a cell whose decimal mark is in doubt, and the mark
    mark: str = "."
    unit: str = ""
    note: str = ""  # on cells that were not taken just as they were written


def usual_kind(sample: Cells, cells: Cells) -> str:
    """As plain words, "Yes" is "yes", and "NA" or "-" is missing. Some columns need exactness."""
    if mostly_numbers(without_unit(sample, unit_of(sample))):
        return NUMBERS
    written = set(cells) - {""}
    words = {word for word in written if not is_missing(word)}
    among_codes = "NA" in written and words and all(w.isupper() and len(w) > 1 for w in words)
    only_case_differs = len({word.casefold() for word in words}) == 1 < len(words)
    return EXACT if among_codes or only_case_differs or {"+", "-"} <= written else WORDS


def with_gaps(values: Sequence[Any]) -> Parsed:
    gaps = [n for n, value in enumerate(values) if value is None] if None in values else []
    return Parsed(values, frozenset(gaps))


def parse_numbers(cells: Cells, start: int, mark: str, guessed: bool, unit: str) -> Parsed:
    doubtful = guessed and next((c for c in cells[start:] if {*c} & {*".,"} and is_number(c)), "")
    values = [*read_numbers(cells[:start], mark), *read_numbers(cells[start:], mark)]
    guess = (doubtful, mark) if doubtful else None
    parsed = with_gaps(values)._replace(guess=guess, mark=mark, unit=unit)
    return in_percent(parsed, cells, start) if has_percent_sign("".join(cells[start:])) else parsed


def in_percent(parsed: Parsed, cells: Cells, start: int) -> Parsed:
    """Beside 72%, both 71 and 0.71 mean 71%."""
    values = list(parsed.values)
    lines = [n for n in range(start, len(cells)) if n not in parsed.gaps]
    signed = [n for n in lines if has_percent_sign(cells[n])]
    bare = sorted({*lines} - {*signed})
    if not (signed and bare):
        return parsed._replace(unit="%") if signed else parsed
    if max(abs(values[n]) for n in bare) <= 1 < fsum(abs(values[n]) for n in signed) / len(signed):
        for n in bare:
            values[n] = float(f"{100 * values[n]:.15g}")
    note = (
        f"mixes percentages, such as {quoted(cells[signed[0]])}, with plain numbers: "
        f"{quoted(cells[bare[0]])} was read as {brief(values[bare[0]])}%."
    )
    return parsed._replace(values=values, unit="%", note=note)


def folded(word: str) -> str:
    return normalize("NFKC", word).casefold().rstrip(STOPS)


def parse_words(cells: Cells, kind: str) -> Parsed:
    """Words that differ only in case, width or a last full stop take their commonest spelling."""
    if kind == EXACT:
        return with_gaps([cell or None for cell in cells])
    spellings: dict[str, str | None] = dict.fromkeys(map(folded, MISSING))
    counts = Counter(cells)
    best_first = sorted(counts, key=lambda cell: (cell != cell.rstrip(STOPS), -counts[cell]))
    words = {cell: spellings.setdefault(folded(cell), cell) for cell in best_first}
    respelt = [(cell, word) for cell, word in words.items() if word not in (cell, None)]
    notes = [f"has {quoted(a)}, which was read as {quoted(b or '')}." for a, b in respelt[:1]]
    return with_gaps(list(map(words.__getitem__, cells)))._replace(note="".join(notes))


def as_numbers(name: str, values: Sequence[Any], unit: str) -> Column:
    """A gap in a row that was let in gets the column's median."""
    if None in values:
        known = sorted(value for value in values if value is not None) or [0.0]
        values = [known[len(known) // 2] if value is None else value for value in values]
    return Column(name, array("d", values), unit=unit)


def as_categories(name: str, values: Sequence[Any]) -> Column:
    def word(value: Any) -> str:
        return BLANK if value is None else value if isinstance(value, str) else f"{value:.15g}"

    def rank(value: Any) -> tuple[bool, float, str, str]:
        text = word(value)
        number = read_number(text, ".") if len(order) <= 100 else None
        return number is None, number or 0.0, text.casefold(), text

    order = list(set(values))
    places = {value: place for place, value in enumerate(sorted(order, key=rank))}
    return Column(name, array("d", map(places.__getitem__, values)), tuple(map(word, places)))
