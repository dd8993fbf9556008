"""From a workbook of any kind to cells, through calamine, which is fetched on demand."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from datetime import date, time, timedelta
from io import BytesIO
from typing import Any

from ...ui.refusal import Refusal, quoted
from ...ui.slicing import Work
from .appearance import active_sheet, percent_cells
from .extent import MOST_CELLS, check_xls, check_xlsx_sheet, check_zipped, too_many_cells
from .sheet import PastLimit, Sheet, gather

ZIPPED, OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"


def is_workbook(content: bytes) -> bool:
    return content.startswith((ZIPPED, OLD_EXCEL))


def sheets_of(name: str, content: bytes, tab: str = "") -> Iterator[Work[Sheet]]:
    """The sheet called `tab`, or else each visible one, from the active one on. All are unread."""
    from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    (check_zipped if content.startswith(ZIPPED) else check_xls)(name, content)
    book = CalamineWorkbook.from_filelike(BytesIO(content))
    wanted = SheetTypeEnum.WorkSheet, SheetVisibleEnum.Visible
    shown = [
        n for n, about in enumerate(book.sheets_metadata) if (about.typ, about.visible) == wanted
    ]
    tabs = [book.sheet_names[index] for index in shown]
    active = active_sheet(content, book.sheet_names)
    for index in sorted(shown, key=lambda index: index != active):
        if tab in ("", book.sheet_names[index]):
            yield read_sheet(name, content, book, index, tabs)


def read_sheet(file: str, content: bytes, book: Any, index: int, tabs: list[str]) -> Work[Sheet]:
    tab = book.sheet_names[index]
    name = f"{file}, {tab}" if len(tabs) > 1 else file
    note = (yield from check_xlsx_sheet(name, content, index)) if content.startswith(ZIPPED) else ""
    yield True  # what follows cannot pause, so the page is drawn first
    cells = book.get_sheet_by_index(index, load_merged_cells=False)
    if cells.height * cells.width > 2 * MOST_CELLS:
        raise too_many_cells(name)
    rows = cells.iter_rows(preserve_errors=True) if cells.height else ()
    texts = row_texts(rows, cells.end[1] if cells.end else 0, percent_cells(name, content, index))
    sheet = yield from gather(name, enumerate(texts, 1))
    sheet.note = note
    if len(tabs) > 1:
        sheet.content, sheet.tabs, sheet.tab = content, tabs, tab
    return sheet


def row_texts(
    rows: Iterable[list[Any]], last_column: int, percents: Iterable[tuple[int, int]]
) -> Iterator[list[str]]:
    """A row may lack its empty first columns, so columns are counted back from the last."""
    in_percent = defaultdict(list)
    for top, left in percents:
        in_percent[top].append(left - last_column - 1)
    for top, row in enumerate(rows):
        texts = [f"{cell:.15g}" if type(cell) is float else cell_text(cell) for cell in row]
        for left in in_percent.get(top, ()):
            if -len(row) <= left < 0 and type(row[left]) in (int, float):
                texts[left] = f"{100 * row[left]:.15g}%"
        yield texts


def cell_text(cell: Any) -> str:
    return str(cell if isinstance(cell, str | int | date | time | timedelta) else cell.value)


def explain(name: str, error: BaseException) -> Refusal:
    if isinstance(error, PastLimit):
        return error
    if type(error).__name__ == "PasswordError":
        return Refusal(f"{quoted(name)} is locked with a password. Save a copy without one.")
    return Refusal(f"{quoted(name)} is not an xlsx, xls or ods workbook, or it is damaged.")
