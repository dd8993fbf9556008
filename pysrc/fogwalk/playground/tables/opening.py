"""From a file to the columns to start with."""

from ...ui.refusal import Refusal, quoted
from ...ui.slicing import Work
from .defaults import select_columns
from .selection import Selection
from .sheet import PastLimit
from .text import read_bytes, read_text, read_text_file
from .workbooks import OLD_EXCEL, explain, is_workbook, sheets_of


def libraries_for(content: bytes) -> list[str]:
    if content.startswith(OLD_EXCEL):
        return ["python-calamine", "xlrd"]
    return ["python-calamine" if is_workbook(content) else "chardet"]


def open_file(name: str, content: bytes) -> Work[Selection]:
    if is_workbook(content):
        return (yield from open_workbook(name, content))
    return (yield from select_columns((yield from read_text_file(name, content))))


def open_text(text: str) -> Work[Selection]:
    return (yield from select_columns((yield from read_text("Pasted cells", text))))


def reopen(old: Selection, encoding: str, separator: str) -> Work[Selection]:
    """Read a text another way. The reader's choices stay if its rows and columns do."""
    sheet = yield from read_bytes(old.sheet.name, old.sheet.content, encoding, separator)
    if list(map(len, sheet.lines)) == list(map(len, old.sheet.lines)):
        return old.on(sheet)
    return (yield from select_columns(sheet))


def open_tab(old: Selection, tab: str) -> Work[Selection]:
    """Another sheet of the same workbook."""
    sheet = old.sheet
    return open_workbook(sheet.name.removesuffix(f", {sheet.tab}"), sheet.content, tab)


def open_workbook(name: str, content: bytes, tab: str = "") -> Work[Selection]:
    """The sheet called `tab`. With none, the active one, or the first that holds a table."""
    refusals = []
    try:
        for reading in sheets_of(name, content, tab):
            try:
                return (yield from select_columns((yield from reading)))
            except PastLimit:
                raise
            except Refusal as refusal:
                refusals.append(refusal)
    except Exception as error:  # a damaged workbook can fail anywhere in its libraries
        raise explain(name, error) from error
    raise refusals[0] if refusals else Refusal(f"{quoted(name)} has no visible sheet.")
