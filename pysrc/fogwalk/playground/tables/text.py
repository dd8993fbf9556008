"""From text to cells."""

import codecs
import csv
import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice

from ...language.texts import guess_encoding
from ...ui.refusal import Refusal, quoted
from ...ui.slicing import Work
from .numerals import is_number
from .sheet import MOST_COLUMNS, Sheet, check_size, gather

# A comma comes late, since it may be a decimal mark.
SEPARATORS = {"\t": "Tab", ";": "Semicolon", "|": "Bar", ",": "Comma", " ": "Spaces"}
ENCODINGS = {
    "utf-8": "UTF-8",
    "utf-16": "UTF-16",
    "cp1252": "Western",
    "cp1250": "Central European",
    "cp1251": "Cyrillic",
    "cp1253": "Greek",
    "cp1254": "Turkish",
    "cp1255": "Hebrew",
    "cp1256": "Arabic",
    "cp1257": "Baltic",
    "cp932": "Japanese",
    "cp949": "Korean",
    "gb18030": "Chinese, simplified",
    "big5": "Chinese, traditional",
    "mac-roman": "Western, Mac",
}
LONGEST_CELL = 200  # lines


def read_text_file(name: str, content: bytes) -> Work[Sheet]:
    if not content.strip():
        raise Refusal(f"{quoted(name)} is empty.")
    if not (encoding := guess_encoding(content)):
        raise Refusal(f"{quoted(name)} is not text. Open a CSV, TSV, xlsx, xls or ods file.")
    return read_bytes(name, content, codecs.lookup(encoding).name)


def read_text(name: str, text: str) -> Work[Sheet]:
    """Text that never was a file has no encoding to correct."""
    return read_bytes(name, text.encode(errors="replace"), "")


def read_bytes(name: str, content: bytes, encoding: str, separator: str = "") -> Work[Sheet]:
    check_size(name, len(content))
    text = content.decode(encoding or "utf-8", "replace").lstrip("\ufeff").rstrip("\x1a\0")
    if re.search(r"(?im)^@attribute\s", text[:20_000]):
        raise Refusal(f"{quoted(name)} is in Weka’s ARFF format. Save it from Weka as CSV.")
    lines = text.replace("\r\n", "\n").replace("\r", "\n").split("\n")
    try:
        separator = separator or find_separator(lines)
        sheet = yield from gather(name, split(lines, separator))
    except csv.Error as error:
        raise Refusal(f"{quoted(name)} cannot be read as a table: {error}.") from None
    sheet.separator, sheet.content, sheet.encoding = separator, content, encoding
    return sheet


def find_separator(lines: list[str]) -> str:
    """The one that cuts most of the first lines alike, and leaves the most numbers whole."""
    first = [line[:5000] for line in islice(filter(str.strip, lines), 60)]

    def merit(separator: str) -> tuple[int, int]:
        rows = [cells_of(line, separator) for line in first]
        widths = Counter(min(len(row), 50) for row in rows if len(row) > 1)
        width, count = max(widths.items(), key=lambda item: item[1], default=(0, 0))
        cells = (cell for row in rows if len(row) >= width for cell in row[:width])
        numbers = sum(is_number(cell) and not cell.endswith(",") for cell in cells)
        if separator == " " and numbers < 1.5 * count:  # only words with spaces between them
            return 0, min(count, 1)
        return (numbers if 3 * count > len(first) else 0), count

    return max(SEPARATORS, key=merit)


def cells_of(line: str, separator: str, quotes: bool = True) -> list[str]:
    if separator == " ":
        line = line.replace("\t", " ").strip()
    elif not (quotes and '"' in line):
        return line.split(separator, MOST_COLUMNS)
    return next(csv.reader([line], delimiter=separator, skipinitialspace=True))


def split(lines: list[str], separator: str) -> Iterator[tuple[int, list[str]]]:
    """Each row, with the number of its line.

    A quoted cell may run over several lines. A stray quote must not swallow the rows below it.
    """
    sample = [len(cells_of(line, separator)) for line in islice(filter(str.strip, lines), 60)]
    width, at = max(sample, key=sample.count, default=0), 0

    def is_whole(line: str) -> bool:
        return len(cells_of(line, separator, quotes=False)) >= width

    while at < len(lines):
        start, at = at, at + 1
        cells = cells_of(lines[start], separator)
        if lines[start].count('"') % 2:
            below = range(at, min(at + LONGEST_CELL, len(lines)))
            end = next((n for n in below if lines[n].count('"') % 2), None)
            if end and not (is_whole(lines[start]) and is_whole(lines[at])):
                cells, at = cells_of(" ".join(lines[start : end + 1]), separator), end + 1
            elif len(cells) != width:
                cells = cells_of(lines[start], separator, quotes=False)
        yield start + 1, cells
