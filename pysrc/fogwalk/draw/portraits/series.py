"""A list of numbers, thinned out and drawn as a curve."""

import math
import re

from ...engine import Value
from ...ui.markup import Child, Html, tag
from ...ui.numbers import brief
from ..chart import Chart, Place, svg
from ..curves import frame, spread_evenly

FEW = 20  # more losses than this are only drawn, and not printed too


def numbers_in(last: object) -> list[float]:
    """The numbers in `last` if it is a list of several, and otherwise none."""
    if not isinstance(last, list) or len(last) < 2:
        return []
    numbers = [item.data if isinstance(item, Value) else item for item in last]
    fits = all(isinstance(n, float) or (type(n) is int and abs(n) < 1e300) for n in numbers)
    return numbers if fits else []


def speaks_of_losses(line: str) -> bool:
    """Unless `fit` made the list, only the code can tell: it is a name such as `losses`."""
    return bool(re.fullmatch(r"(\w+_)?loss(es)?(_\w+)?", line))


def describe(numbers: list[float]) -> tuple[list[Place], int, float, float]:
    return spread_evenly(numbers), len(numbers), numbers[0], numbers[-1]


def draw(losses: bool, places: list[Place], count: int, first: float, last: float) -> Html:
    chart = frame([(places, "")])
    if not losses:
        chart = Chart(chart.across._replace(label="place in the list"), chart.up._replace(label=""))
    return plot(
        svg(chart.axes(4, 3), chart.line(places, "loss" if losses else "")),
        summary(losses, count, first, last),
    )


def plot(marks: Html, *caption: Child) -> Html:
    chart = tag("div", tag("div", marks, class_="plot"), class_="chart")
    return tag("div", chart, tag("p", *caption, class_="caption"))


def summary(losses: bool, count: int, first: float, last: float) -> str:
    if not losses:
        return f"{count:,} numbers: the first is {brief(first)}, and the last is {brief(last)}."
    end = f"to {brief(last, 3)}" if math.isfinite(last) else "until it runs out of numbers"
    return f"Over {count:,} steps the loss goes from {brief(first, 3)} {end}."
