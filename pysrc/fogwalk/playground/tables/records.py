"""Tables to and from what is stored: in My work, in a saved run, or by version 0.1.0."""

import json
from base64 import b64decode, b64encode
from contextlib import suppress
from itertools import chain
from typing import Any

from ...ui.refusal import Refusal
from ...ui.work import Files
from ..data.dataset import Data
from .columns import EXACT, NUMBERS
from .selection import Selection
from .sheet import Cells, Sheet
from .table import Table

VERSION = 1
ABOUT = "separator", "encoding", "note", "tabs", "tab"  # what a sheet knows of its file


def table_files(selection: Selection) -> Files:
    """The sheet is a file of its own, so that it is stored once, whatever is chosen about it."""
    sheet = selection.sheet
    if not sheet.record:
        fields = {name: getattr(sheet, name) for name in ABOUT}
        fields |= {"name": sheet.name, "lines": sheet.lines, "numbers": list(sheet.numbers)}
        sheet.record = json.dumps(fields | {"content": b64encode(sheet.content).decode()})
    choices = selection._asdict() | {"version": VERSION, "table": selection.table.header}
    choices |= {"let_in": sorted(selection.let_in), "put_out": sorted(selection.put_out)}
    return {"choices": json.dumps(choices), "sheet": sheet.record}


def table_in(files: Files, at_hand: Selection | None = None) -> Selection:
    try:
        packed = json.loads(files["choices"])
        wanted = files["sheet"], packed["table"]
        if at_hand and (at_hand.sheet.record, at_hand.table.header) == wanted:
            table = at_hand.table
        else:
            fields = json.loads(files["sheet"])
            sheet = Sheet(str(fields["name"]), fields["lines"], fields["numbers"])
            vars(sheet).update({name: fields[name] for name in ABOUT if name in fields})
            sheet.content, sheet.record = b64decode(fields["content"]), files["sheet"]
            table = Table(sheet, packed["table"])
        kinds, inputs, axes = (tuple(packed[name]) for name in ("kinds", "inputs", "axes"))
        lines = frozenset(packed["let_in"]), frozenset(packed["put_out"])
        selection = Selection(
            table, kinds, inputs, packed["target"], axes, *lines, packed["decimal_mark"]
        )
        require_whole(selection)
    except (LookupError, TypeError, ValueError, AttributeError):
        raise Refusal("This table is damaged, and cannot be opened.") from None
    return selection


def require_whole(selection: Selection) -> None:
    """It may be from anyone's file."""
    table, sheet = selection.table, selection.sheet
    texts = sheet.separator, sheet.encoding, sheet.note, sheet.tab, *sheet.tabs
    lines, columns = set(range(len(sheet.lines))), set(table.columns)
    if not (
        all(isinstance(text, str) for text in chain(texts, *sheet.lines))
        and all(type(n) is int for n in (*sheet.numbers, selection.target, *selection.inputs))
        and (len(sheet.numbers), len(selection.kinds)) == (len(lines), table.width)
        and selection.let_in | selection.put_out <= lines
        and {selection.target, *selection.inputs} <= columns
        and len({*selection.axes}) == min(2, len(selection.inputs)) > 0
    ):
        raise ValueError
    selection.data(selection.problem())


def with_header(name: str, names: Cells, rows: list[Cells], separator: str = "") -> Table:
    sheet = Sheet(name, [names, *rows], range(1, len(rows) + 2))
    sheet.separator = separator
    return Table(sheet, 0)


def as_table(data: Data) -> Selection:
    """The columns that a saved run used."""
    columns = *data.columns, data.target
    cells = [
        [words[int(x)] if words else f"{float(x)!r}{unit}" for x in values]
        for _, values, words, unit in columns
    ]
    names = [column.name for column in columns]
    table = with_header(f"{names[-1]}, from a saved run", names, list(zip(*cells, strict=True)))
    kinds = tuple(EXACT if column.categories else NUMBERS for column in columns)
    inputs = tuple(range(len(data.columns)))
    return Selection(table, kinds, inputs, len(inputs), data.axes, frozenset(table.oddities))


def giving(selection: Selection, data: Data) -> Selection | None:
    """The columns of a table that hold exactly `data`, if there are any."""
    with suppress(ValueError):  # no such column, or a refusal
        *inputs, target = (
            selection.table.names.index(c.name) for c in (*data.columns, data.target)
        )
        axes = tuple(inputs[axis] for axis in data.axes)
        other = selection._replace(inputs=tuple(inputs), target=target, axes=axes)
        found = other.data("classification" if data.classes else "regression")
        if (found.rows(), found.classes) == (data.rows(), data.classes):
            return other
    return None


def from_version_1(fields: list[Any], columns: list[int], decimal_mark: str) -> Selection:
    """It kept the rows under the header, all of them data, and used three of the columns."""
    table, (across, up, target) = with_header(*fields), columns
    axes, every_row = (across, up), frozenset(table.oddities)
    selection = Selection(
        table, table.kinds, axes, target, axes, every_row, frozenset(), decimal_mark
    )
    selection.data(selection.problem())
    return selection
