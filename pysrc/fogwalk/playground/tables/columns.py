"""One column's cells, read as numbers or as words."""

from array import array
from collections import Counter
from collections.abc import Sequence
from typing import Any, NamedTuple
from unicodedata import normalize

from ..data.dataset import Column
from .header import mostly_numbers
from .numerals import MISSING, is_missing, is_number, read_number, read_numbers, without_unit
from .sheet import Cells

NUMBERS, WORDS, EXACT = "numbers", "words", "exact"
KINDS = {NUMBERS: "Numbers", WORDS: "Words", EXACT: "Words, exactly"}
BLANK = "(missing)"


class Parsed(NamedTuple):
    values: Sequence[Any]  # for each line of the sheet: a float, a word, or None
    gaps: frozenset[int]  # the lines with None
    guess: tuple[str, str] | None = None  # a cell whose decimal mark is in doubt, and the mark


def usual_kind(sample: Cells, cells: Cells) -> str:
    """As plain words, "Yes" is "yes", and "NA" or "-" is missing. Some columns need exactness."""
    if mostly_numbers(without_unit(sample)):
        return NUMBERS
    written = set(cells) - {""}
    words = {word for word in written if not is_missing(word)}
    folded = {word.casefold() for word in words}
    among_codes = "NA" in written and words and all(w.isupper() and len(w) > 1 for w in words)
    only_case_differs = len(folded) == 1 < len(words)
    return EXACT if among_codes or only_case_differs or {"+", "-"} <= written else WORDS


def with_gaps(values: Sequence[Any], guess: tuple[str, str] | None = None) -> Parsed:
    gaps = [n for n, value in enumerate(values) if value is None] if None in values else []
    return Parsed(values, frozenset(gaps), guess)


def parse_numbers(cells: Cells, start: int, mark: str, guessed: bool) -> Parsed:
    doubtful = guessed and next((c for c in cells[start:] if {*c} & {*".,"} and is_number(c)), "")
    values = [*read_numbers(cells[:start], mark), *read_numbers(cells[start:], mark)]
    return with_gaps(values, (doubtful, mark) if doubtful else None)


def parse_words(cells: Cells, kind: str) -> Parsed:
    """Words that differ only in case or width take their commonest spelling."""
    if kind == EXACT:
        return with_gaps([cell or None for cell in cells])
    spellings: dict[str, str | None] = dict.fromkeys(MISSING)
    words = {
        cell: spellings.setdefault(normalize("NFKC", cell).casefold(), cell)
        for cell, _ in Counter(cells).most_common()
    }
    return with_gaps(list(map(words.__getitem__, cells)))


def as_numbers(name: str, values: Sequence[Any]) -> Column:
    """A gap in a row that was let in gets the column's median."""
    if None in values:
        known = sorted(value for value in values if value is not None) or [0.0]
        values = [known[len(known) // 2] if value is None else value for value in values]
    return Column(name, array("d", values))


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
