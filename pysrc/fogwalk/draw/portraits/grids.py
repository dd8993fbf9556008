"""A small table of numbers whose rows and columns have names, such as a passage's letters."""

import math
from collections.abc import Iterable

from ...ui.markup import Html, tag
from ...ui.numbers import fixed
from ..heat import shade
from .arrays import READABLE, Rows, role_of

VISIBLE = str.maketrans({" ": "·", "\n": "↵"})


def describe(
    caption: str, rows: Rows, down: Iterable[object], across: Iterable[object]
) -> tuple[str, Rows, list[str], list[str]]:
    numbers = [[float(x) for x in row[: 2 * READABLE[1]]] for row in rows[: READABLE[0]]]
    return caption, numbers, list(map(name_of, down)), list(map(name_of, across))


def name_of(thing: object) -> str:
    name = str(thing)
    return name.translate(VISIBLE) if len(name) == 1 else name[:30]


def draw(caption: str, rows: Rows, down: list[str], across: list[str]) -> Html:
    finite = [number for row in rows for number in row if math.isfinite(number)]
    most, places = max(map(abs, finite), default=0), 2 * any(x % 1 for x in finite)

    def cell(number: float) -> Html:
        strength = number / most if most and math.isfinite(number) else 0
        return tag(
            "td", fixed(number, places if number else 0), style=shade(strength, role_of(number))
        )

    head = across and tag("tr", tag("th"), [tag("th", name, scope="col") for name in across])
    body = [
        tag("tr", tag("th", name, scope="row"), map(cell, row))
        for name, row in zip(down, rows, strict=False)
    ]
    scrolling = {"tabindex": 0, "role": "group", "aria_label": "A table of numbers"}
    whole = tag(
        "div", tag("table", head, body, class_="numbers named"), class_="sheets", **scrolling
    )
    return tag("div", whole, tag("p", caption, class_="caption"), class_="portrait")
