"""What the steps' pictures share."""

from collections.abc import Iterable
from random import Random
from typing import Any

from ....cells.example import Names
from ....draw.portraits import grids

Picture = list[list[Any]]  # reports, as a cell's worker sends them
LINE = "to be or"


def grid(caption: str, rows: Any, down: Iterable[object], across: Iterable[object] = ()) -> Picture:
    numbers = rows if isinstance(rows, list) else rows.tolist()
    return [["grid", *grids.describe(caption, numbers, down, across)]]


def embedded(names: Names, width: int = 6) -> Any:
    """The rows of LINE, by the student's own tokenizer and embeddings."""
    tokenizer = names["Tokenizer"](LINE)
    embeddings = names["Embeddings"](len(tokenizer.letters), len(LINE), width, Random(0))
    return embeddings(tokenizer.encode(LINE))


def reach(function: Any, rows: Any) -> list[list[float]]:
    """For each row of the result, the share of its slope that goes to each row of the input."""
    shares = []
    for place in range(len(rows)):
        rows.grad = 0.0
        function(rows)[place, 0].backward()
        sizes = [sum(map(abs, row)) for row in rows.grad.tolist()]
        shares.append([size / (sum(sizes) or 1) for size in sizes])
    return shares
