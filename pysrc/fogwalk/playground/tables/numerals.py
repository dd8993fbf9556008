"""Numbers as people and their spreadsheets write them."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import suppress
from unicodedata import normalize

MISSING = {"", *r"? - -- – — . na n/a n.a. #n/a #nv nan null \n".split()}  # noqa: SIM905
LARGEST, SMALLEST = 1e30, 1e-100
PLAIN = re.compile(r"-?[0-9]+")
NOT_PLAIN = {mark: re.compile(f"[^-0-9\n{mark}]") for mark in ".,"}
DECORATION = re.compile(r"^[$€£¥₹] ?|(?<=^-)[$€£¥₹] ?| ?[$€£¥₹]$|^'")
UNIT = r"((?:[^\W\d]|°)[^\d ]{0,7})"
WITH_UNIT, NAMED_UNIT = re.compile(rf"[-−]?[\d.,]*\d ?{UNIT}"), re.compile(rf"\({UNIT}\)$")
GROUPING = {".": "[ '’,]", ",": "[ '’.]"}  # between thousands, for each decimal mark
NUMBER = {
    mark: re.compile(
        rf"[-+]?((\d+|[1-9]\d{{0,2}}([{groups} '’]\d{{2,3}})*[{groups} '’]\d{{3}})([{mark}]\d*)?"
        rf"|[{mark}]\d+)([eE][-+]?\d+)?"
    )
    for mark, groups in (".,", ",.")
}


def is_missing(cell: str) -> bool:
    return cell.lower() in MISSING


def read_number(cell: str, mark: str) -> float | None:
    """The number in a cell whose decimal mark is `mark`, or None if there is none. 80% is 80."""
    if not PLAIN.fullmatch(cell):
        if cell.startswith("(") and cell.endswith(")"):  # an accountant's minus
            cell = f"-{cell[1:-1]}"
        elif cell.endswith("-"):  # and another
            cell = f"-{cell[:-1]}"
        cell = normalize("NFKC", cell).replace("−", "-").replace("–", "-")
        cell = DECORATION.sub("", cell).removesuffix("%").rstrip()
        if not NUMBER[mark].fullmatch(cell):
            return None
        cell = re.sub(GROUPING[mark], "", cell).replace(",", ".")
    number = float(cell)
    return None if abs(number) > LARGEST else number if abs(number) > SMALLEST else 0.0


def read_numbers(cells: Sequence[str], mark: str) -> Sequence[float | None]:
    """Most columns are plain throughout, and can be read all at once."""
    text = "\n".join(cells)
    if not NOT_PLAIN[mark].search(text):
        with suppress(ValueError):
            numbers = list(map(float, text.replace(",", ".").split("\n")))
            if max(map(abs, numbers)) <= LARGEST:
                return numbers
    known = {cell: read_number(cell, mark) for cell in set(cells)}
    return list(map(known.__getitem__, cells))


def unit_of(cells: Sequence[str], heading: str = "") -> str:
    """It is "kg" if nearly all the cells are like "70 kg", or the heading ends in "(kg)"."""
    some = [cell for cell in cells[:: len(cells) // 60 + 1] if not is_missing(cell)]
    seen = Counter(found[1] for cell in some if (found := WITH_UNIT.fullmatch(cell)))
    units = [unit for unit in seen if seen[unit] > 0.8 * len(some)] or NAMED_UNIT.findall(heading)
    return units[0] if units else ""


def without_unit(cells: Sequence[str], unit: str) -> Sequence[str]:
    """A cell in another unit is then not a number."""
    return [cell.removesuffix(unit).rstrip() for cell in cells] if unit else cells


def has_percent_sign(text: str) -> bool:
    return "%" in text or "％" in text


def is_number(cell: str) -> bool:
    return read_number(cell, ".") is not None or read_number(cell, ",") is not None


def evident_mark(cells: Iterable[str]) -> str | None:
    """The decimal mark that most cells call for: "1,5" a comma, and "1,500" neither."""
    lead = 0
    for cell in cells:
        if "." in cell or "," in cell:
            lead += (read_number(cell, ".") is not None) - (read_number(cell, ",") is not None)
            if abs(lead) > 20:
                break
    return None if lead == 0 else "." if lead > 0 else ","
