"""One stage of a model, opened into sums that can be checked by hand. See styles/whole_model.css.

Numbers are rounded before they are multiplied or added, so that each line follows from the page.
"""

import math
from collections.abc import Iterable, Sequence
from functools import lru_cache
from heapq import nlargest
from typing import NamedTuple

from ..ui.markup import Child, Html, tag
from ..ui.numbers import bracketed, fixed
from ..ui.tables import row, table
from .chart import svg
from .heat import heat_map, heat_ring
from .tokens import percent

PLACES = 3
TERMS_SHOWN = 4
LONGEST_ROW = 64


def shown(number: float) -> str:
    return fixed(number, PLACES)


def vector(
    label: Child, numbers: Sequence[float], marked: int | None = None, pick: str | None = None
) -> Html:
    """Blue above zero, and orange below. A press calls `pick`, whose arguments go to `picked`."""
    height, width = shape_for(len(numbers))
    ring = None if marked is None else heat_ring(height, width, *divmod(marked, width))
    marks = svg(squares(tuple(numbers)), ring)
    plot = tag("div", marks, class_="plot", style=f"--rows:{height}", data_drag=pick)
    return tag("div", tag("span", label), plot, class_="vector")


def shape_for(count: int) -> tuple[int, int]:
    width = min(count, LONGEST_ROW)
    return math.ceil(count / width), width


def picked(count: int, left: float, top: float) -> int:
    """Which of a vector's numbers is at this spot."""
    height, width = shape_for(count)
    line, column = (min(max(int(x * n), 0), n - 1) for x, n in ((top, height), (left, width)))
    return min(line * width + column, count - 1)


@lru_cache(maxsize=32)  # most vectors stand still while a slider moves
def squares(numbers: tuple[float, ...]) -> Html:
    _, width = shape_for(len(numbers))
    rows = [numbers[start : start + width] for start in range(0, len(numbers), width)]
    return heat_map(rows, 1.2 * max(map(abs, numbers)), "class-1", "class-0")


class Sum(NamedTuple):
    """Two vectors, multiplied pair by pair and added up. `total` is the model's own result."""

    first: Sequence[float]
    second: Sequence[float]
    total: float
    bias: float | None = None

    def lines(self, every: bool, names: Sequence[Child] | None = None) -> list[Html]:
        """The largest terms and then the rest together, or `every` term. Both end in the bias."""
        pairs = [
            (round(x, PLACES), round(y, PLACES))
            for x, y in zip(self.first, self.second, strict=True)
        ]
        products = [round(x * y, PLACES) for x, y in pairs]
        count = len(pairs) if every or len(pairs) <= TERMS_SHOWN + 1 else TERMS_SHOWN
        listed = sorted(nlargest(count, range(len(pairs)), key=lambda n: abs(products[n])))
        lines = [
            row(names[n] if names else f"no. {n + 1}", times(*pairs[n]), shown(products[n]))
            for n in listed
        ]
        so_far = sum(products[n] for n in listed) + round(self.bias or 0, PLACES)
        rest = round(round(self.total, PLACES) - so_far, PLACES)
        if count < len(pairs):
            lines.append(line(f"the other {len(pairs) - count}", rest, "muted"))
        elif rest:
            lines.append(line("lost in rounding", rest, "muted"))
        return lines if self.bias is None else [*lines, line("bias", self.bias, "bias")]


def times(first: float, second: float) -> str:
    return f"{shown(first)} × {bracketed(shown(second))}"


def line(name: Child, number: float, class_: str | None = None) -> Html:
    name = tag("th", name, scope="row", colspan=2)
    return tag("tr", name, tag("td", shown(number)), class_=class_)


def addition(names: tuple[Child, Child, Child], before: float, after: float) -> list[Html]:
    """What is added is the difference of the rounded numbers, so that the column adds up."""
    added = round(after, PLACES) - round(before, PLACES)
    return [line(names[0], before), line(names[1], added), line(names[2], after, "total")]


def till(heads: Iterable[Child], *lines: Html) -> Html:
    drawn = table(heads, lines) if heads else tag("table", lines)
    return tag("div", drawn, class_="till", tabindex=0)  # a long one scrolls


def softmax_till(
    heads: tuple[Child, Child, Child], names: Sequence[Child], scores: Sequence[float], every: bool
) -> Html:
    """`heads` are the words for a candidate, its score and its result."""
    count = len(scores) if every else TERMS_SHOWN + 1
    listed = nlargest(count, range(len(scores)), key=scores.__getitem__)
    top = scores[listed[0]]
    powers = [math.exp(score - top) for score in scores]
    total, rest = sum(powers), sum(powers) - sum(powers[n] for n in listed)
    lines = [
        row(
            names[n],
            fixed(scores[n]),
            fixed(round(scores[n], 2) - round(top, 2)),
            fixed(powers[n]),
            percent(powers[n] / total),
        )
        for n in listed
    ]
    if others := len(scores) - len(listed):
        lines.append(
            row(f"{others} more", "", "", fixed(rest), percent(rest / total), class_="muted")
        )
    lines.append(row("in all", "", "", fixed(total), "100%", class_="total"))
    return till((*heads[:2], "gap", ["e", tag("sup", "gap")], heads[2]), *lines)
