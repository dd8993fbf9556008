"""Measures a workbook before it is read.

The reader makes room for every cell between the first and the last, all at once. A sheet past the
limits, or one far cell, would use up the page's memory before anything could refuse it.
"""

import re
from collections.abc import Iterator
from io import BytesIO
from struct import unpack
from zipfile import ZipFile

from ...ui.refusal import Refusal, quoted
from ...ui.slicing import Work
from .sheet import MOST_LINES, PastLimit, too_many_rows

MOST_CELLS = 2_000_000
MOST_SHARED_BYTES, MOST_UNPACKED_BYTES = 50_000_000, 300_000_000
CHUNK = 2**20
FAR_COLUMN = re.compile(rb' r="([A-Z]{2,3})\d+"[^>/]*><(?!/)')
UNSAVED_FORMULA = re.compile(
    rb'<c r="(\w+)"(?![^>]*"str")[^>]*><f[^>]*>[^<]*</f>(?:<v ?/>|<v></v>)?</c>'
)
XLS_DIMENSIONS = re.compile(rb"\0\x02\x0e\0(.{12})\0\0", re.DOTALL)  # a record in each sheet
ODS_GAP = re.compile(
    rb'columns-repeated="\d{4,}"[^>]*/><[^>]*value-type|rows-repeated="\d{5,}"'
    rb"(?=(?:(?!</table:table>).){0,5000}value-type)"
)


def too_many_cells(name: str) -> PastLimit:
    return PastLimit(name, f"{MOST_CELLS:,} cells, counting the empty ones among them")


def chunks(name: str, book: ZipFile, path: str, row_end: bytes) -> Iterator[bytes]:
    """A part of the workbook, cut between rows."""
    with book.open(path) as part:
        rest = b""
        while chunk := part.read(CHUNK):
            if part.tell() > MOST_UNPACKED_BYTES:
                raise PastLimit(name, f"{MOST_UNPACKED_BYTES // 10**6} MB once it is unpacked")
            whole, end, rest = (rest[-CHUNK:] + chunk).rpartition(row_end)
            yield whole + end
        yield rest


def check_xls(name: str, content: bytes) -> None:
    for record in XLS_DIMENSIONS.findall(content):
        top, bottom, left, right = unpack("<IIHH", record)
        is_real = top < bottom <= 2**16 and left < right <= 2**8  # and not other bytes by chance
        if is_real and (bottom - top) * (right - left) > MOST_CELLS:
            raise too_many_cells(name)


def check_zipped(name: str, content: bytes) -> None:
    """An ods workbook's sheets are all read together, and so is an xlsx workbook's text."""
    book, cells = ZipFile(BytesIO(content)), 0
    if any(p.file_size > MOST_SHARED_BYTES for p in book.filelist if "sharedStrings" in p.filename):
        raise PastLimit(name, f"{MOST_SHARED_BYTES // 10**6} MB of text")
    if "content.xml" in book.namelist():
        for chunk in chunks(name, book, "content.xml", b"<table:table-row"):
            cells += chunk.count(b"office:value-type=")
            if cells > MOST_CELLS or ODS_GAP.search(chunk):
                raise too_many_cells(name)


def check_xlsx_sheet(name: str, content: bytes, index: int) -> Work[str]:
    """Gives a note on any formulas whose values were not saved."""
    book = ZipFile(BytesIO(content))
    if "xl/workbook.xml" not in book.namelist():
        return ""
    path, rows, cells = sheet_path(book, index), 0, 0
    for chunk in chunks(name, book, path, b"row>"):  # counting is quick, so it comes first
        cells += chunk.count(b"</c>") + chunk.count(b"</x:c>")
        rows += sum(b"c>" in row for row in chunk.split(b"row>"))  # some hold only formatting
        if rows > MOST_LINES:
            raise too_many_rows(name)
        if cells > MOST_CELLS:
            raise too_many_cells(name)
        yield f"{cells:,} cells"

    height, letters, unsaved = 0, {b"Z"}, []
    for chunk in chunks(name, book, path, b"row>"):
        letters.update(FAR_COLUMN.findall(chunk))
        last_cell = chunk.rfind(b' r="', 0, max(chunk.rfind(b"</c>"), chunk.rfind(b":c>"), 0))
        if place := re.match(rb' r="[A-Z]*(\d+)', chunk[last_cell : last_cell + 20]):
            height = int(place[1])
        unsaved += UNSAVED_FORMULA.findall(chunk) if b"</f>" in chunk else []
        yield f"checking row {height:,}"
    widest = max(letters, key=lambda column: (len(column), column))
    width = column_number(widest)
    if height * width > 2 * MOST_CELLS:
        where = f"column {widest.decode()}" if width > 26 else f"row {height:,}"
        raise Refusal(
            f"{quoted(name)} has a cell far from its table, in {where}. Delete that cell."
        )
    if not unsaved:
        return ""
    note = (
        f"{quoted(name)} has formulas with no saved values, as in {unsaved[0].decode()}. "
        "Open it in a spreadsheet program and save it again."
    )
    if 2 * len(unsaved) > height:
        raise Refusal(note)
    return note


def column_number(letters: bytes) -> int:
    """A is 1."""
    return sum((letter - 64) * 26**place for place, letter in enumerate(reversed(letters)))


def sheet_path(book: ZipFile, index: int) -> str:
    sheet = re.findall(r'<(?:\w+:)?sheet [^>]*:id="([^"]+)"', book.read("xl/workbook.xml").decode())
    links = re.findall("<[^>]*>", book.read("xl/_rels/workbook.xml.rels").decode())
    [link] = [link for link in links if f'Id="{sheet[index]}"' in link]
    [target] = re.findall('Target="([^"]+)"', link)
    return str(target[1:] if target.startswith("/") else f"xl/{target}")
