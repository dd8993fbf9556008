"""An array as tables of its numbers, or as heat maps if there are too many to read."""

import math
from itertools import islice, product
from typing import Any

from ...engine import Array
from ...ui.markup import Html, tag
from ...ui.numbers import brief, fixed
from ..chart import svg
from ..heat import heat_map, shade

READABLE = 16, 10  # rows and columns
DRAWABLE = 64, 96
MOST_SHEETS = 4  # of an array with more than two axes

Rows = list[list[float]]


def describe(array: Array) -> tuple[list[int], list[tuple[str, Rows]], float, float]:
    """Its shape, its first sheets by name, and its lowest and highest finite numbers."""
    *stack, height, width = (1, *array.shape) if len(array.shape) == 1 else array.shape
    down, across = strides(height, width)
    numbers, sheets = array.numbers, []
    for sheet, place in enumerate(islice(product(*map(range, stack)), MOST_SHEETS)):
        starts = range(sheet * height * width, (sheet + 1) * height * width, down * width)
        rows = [list(numbers[start : start + width : across]) for start in starts]
        sheets.append((str(list(place)) if place else "", rows))
    finite = numbers if math.isfinite(sum(numbers)) else list(filter(math.isfinite, numbers))
    return list(array.shape), sheets, min(finite, default=0.0), max(finite, default=0.0)


def strides(height: int, width: int) -> tuple[int, int]:
    return math.ceil(height / DRAWABLE[0]), math.ceil(width / DRAWABLE[1])


def draw(shape: list[int], sheets: list[Any], lowest: float, highest: float) -> Html:
    *stack, height, width = (1, *shape) if len(shape) == 1 else shape
    is_readable, most = height <= READABLE[0] and width <= READABLE[1], max(-lowest, highest)
    drawn = [
        tag("div", name and tag("code", name), (table if is_readable else heat)(rows, most))
        for name, rows in sheets
    ]
    said = [f"An array of shape {tuple(shape)}."]
    if math.prod(stack) > len(sheets):
        said.append(f"These are the first {len(sheets)} of its {math.prod(stack):,} tables.")
    if not is_readable:
        said.append(f"It runs from {brief(lowest, 3)} to {brief(highest, 3)}.")
        said.append("Blue is above zero, pink is below, and zero is left empty.")
        if not all(math.isfinite(x) for _, rows in sheets for row in rows for x in row):
            said.append("So is any number that is infinite or undefined.")
    for stride, line in zip(strides(height, width), ("row", "column"), strict=True):
        said += [f"One {line} in {stride:,} is drawn."] * (stride > 1)
    scrolling = {"tabindex": 0, "role": "group", "aria_label": "The array’s numbers"}
    whole = tag("div", drawn, class_="sheets", **scrolling)
    return tag("div", whole, tag("p", " ".join(said), class_="caption"), class_="portrait")


def table(rows: Rows, most: float) -> Html:
    finite = [number for row in rows for number in row if math.isfinite(number)]
    has_fractions = any(number % 1 for number in finite)
    places = min(max(3 - math.floor(math.log10(most)), 1), 6) if has_fractions else 0

    def cell(number: float) -> Html:
        strength = number / most if most and math.isfinite(number) else 0
        is_lost = 0 < abs(number) < 10**-places  # in the places that suit the largest
        text = brief(number, 2) if is_lost else fixed(number, places)
        return tag("td", text, style=shade(strength, role_of(number)))

    return tag("table", [tag("tr", map(cell, row)) for row in rows], class_="numbers")


def role_of(number: float) -> str:
    return "weight" if number > 0 else "slope"


def heat(rows: Rows, most: float) -> Html:
    finite = [[number if math.isfinite(number) else 0 for number in row] for row in rows]
    height, width = len(rows), len(rows[0])
    side = min(16, 320 // height, 576 // width)  # pixels to a square
    style = f"width:{side * width}px;aspect-ratio:{width}/{height}"
    marks = svg(heat_map(finite, most, role_of(1), role_of(-1)))
    return tag("div", marks, class_="plot squares", style=style)
