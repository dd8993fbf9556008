"""How a workbook looked when it was saved, which calamine does not say."""

import re
from collections.abc import Iterator
from html import unescape
from io import BytesIO, StringIO
from zipfile import ZipFile

from .extent import chunks, column_number, sheet_path

XLS_WINDOW = re.compile(rb"=\0\x12\0.{10}(..)", re.DOTALL)  # the record that has the active tab
XLSX_PERCENT_FORMATS = "9", "10"  # those that are built in
LITERAL = re.compile(r'"[^"]*"|\[[^]]*]|[\\_*].')  # in a number format, a % here scales nothing


def active_sheet(content: bytes, names: list[str]) -> int:
    """The one that was in front."""
    if not content.startswith(b"PK"):
        window = XLS_WINDOW.search(content)
        return int.from_bytes(window[1], "little") if window else 0
    book = ZipFile(BytesIO(content))
    if ods := re.search(r'"ActiveTable"[^>]*>([^<]*)', part(book, "settings.xml")):
        return names.index(unescape(ods[1])) if unescape(ods[1]) in names else 0
    xlsx = re.search(r'activeTab="(\d+)"', part(book, "xl/workbook.xml"))
    return int(xlsx[1]) if xlsx else 0


def percent_cells(name: str, content: bytes, index: int) -> Iterator[tuple[int, int]]:
    """The row and column, from 0, of each cell that shows its 0.8 as 80%."""
    if not content.startswith(b"PK"):
        return in_xls(content, index)
    book = ZipFile(BytesIO(content))
    return (in_ods if "content.xml" in book.namelist() else in_xlsx)(name, book, index)


def is_percent(number_format: str) -> bool:
    return "%" in LITERAL.sub("", number_format)


def in_xls(content: bytes, index: int) -> Iterator[tuple[int, int]]:
    from xlrd import open_workbook

    book = open_workbook(
        file_contents=content,
        formatting_info=True,
        on_demand=True,
        ragged_rows=True,
        ignore_workbook_corruption=True,  # calamine has already read it
        logfile=StringIO(),
    )
    styles = {
        style.xf_index
        for style in book.xf_list
        if not style.is_style and is_percent(book.format_map[style.format_key].format_str or "")
    }
    if styles:  # xlrd reads a sheet far more slowly than calamine
        sheet = book.sheet_by_index(index)
        for top in range(sheet.nrows):
            columns = range(sheet.row_len(top))
            yield from ((top, left) for left in columns if sheet.cell_xf_index(top, left) in styles)


def in_xlsx(name: str, book: ZipFile, index: int) -> Iterator[tuple[int, int]]:
    sheet_styles, percent = part(book, "xl/styles.xml"), {*XLSX_PERCENT_FORMATS}
    for element in re.findall(r'numFmt(?: +\w+="[^"]*")+', sheet_styles):
        about = dict(re.findall(r'(\w+)="([^"]*)"', element))
        if is_percent(unescape(about.get("formatCode", ""))):
            percent.add(about["numFmtId"])
    listed = "".join(re.findall(r"(?s)cellXfs.*cellXfs", sheet_styles))
    formats = re.findall(r'xf [^>]*numFmtId="(\d+)"', listed)
    if styles := "|".join(str(n) for n, format_ in enumerate(formats) if format_ in percent):
        cell = re.compile(rf'c r="([A-Z]+)(\d+)"[^>]* s="(?:{styles})"[^>/]*>'.encode())
        for chunk in chunks(name, book, sheet_path(book, index), b"row>"):
            yield from ((int(row) - 1, column_number(at) - 1) for at, row in cell.findall(chunk))


def in_ods(name: str, book: ZipFile, index: int) -> Iterator[tuple[int, int]]:
    """A row or a cell is written once, with how often it is repeated."""
    whole = b"".join(chunks(name, book, "content.xml", b"<table:table-row"))
    sheet, rows = whole.split(b"<table:table ")[index + 1], range(0)
    for row in re.split(rb"<table:table-row\b(?!-)", sheet)[1:] if b"percentage" in sheet else ():
        rows, columns = after(rows, row.partition(b">")[0]), range(0)
        for cell in re.findall(rb"<table:(?:covered-)?table-cell([^>]*)", row):
            columns = after(columns, cell)
            if b'"percentage"' in cell:
                yield from ((top, left) for top in rows for left in columns)


def after(places: range, attributes: bytes) -> range:
    repeated = re.search(rb'-repeated="(\d+)"', attributes)
    return range(places.stop, places.stop + (int(repeated[1]) if repeated else 1))


def part(book: ZipFile, path: str) -> str:
    """The start of a part of the workbook that is small, if it is there at all."""
    return (
        book.open(path).read(5_000_000).decode(errors="ignore") if path in book.namelist() else ""
    )
