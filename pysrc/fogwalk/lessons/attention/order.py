"""One lookup reads the same words in two orders. Its mix is drawn as a walk, a leg to a word."""

import math
from itertools import accumulate, permutations, starmap
from statistics import fmean
from typing import Any

from ...draw.chart import Chart, Place, Scale, svg
from ...draw.tokens import chip, chips
from ...engine import Value, softmax
from ...engine.arrays import numbers_of
from ...ui.controls import checkbox
from ...ui.figure import Figure, action, view
from ...ui.markup import Html, join, tag
from ...ui.numbers import fixed
from .stories import hue

# All set by hand. A word's vector is both its key and its value.
EMBEDDINGS = {"red": (-1, 5), "fox": (4, 0), "green": (4, -4), "hen": (2, 4)}
PLACES = (1, 1), (2, -1), (2, 1), (-1, 0)
QUERY = 0.2, 0.1
TOLD, *ORDERS = permutations(EMBEDDINGS)
SWAPPED = ORDERS.index(("green", "fox", "red", "hen"))
STRIDE = 7  # shares no factor with the count of orders, so that every one comes up
CHARTS = {  # by whether there are places, which make every walk longer
    False: Chart(Scale(-1.0, 3.4), Scale(-1.3, 2.3)),
    True: Chart(Scale(-0.9, 5.1), Scale(-1.5, 3.4)),
}


def walk(words: tuple[str, ...], with_places: bool) -> list[Place]:
    """From zero, each word adds its share of its value. The last corner is the mix."""
    vectors = Value([EMBEDDINGS[word] for word in words]) + Value(PLACES) * float(with_places)
    legs = vectors.swap() * softmax(Value([QUERY]) @ vectors.swap())
    across, up = numbers_of(legs.data)[: len(words)], numbers_of(legs.data)[len(words) :]
    return list(zip(accumulate(across, initial=0.0), accumulate(up, initial=0.0), strict=True))


def mix_of(words: tuple[str, ...], with_places: bool) -> str:
    return ", ".join(map(fixed, walk(words, with_places)[-1]))


def leg(chart: Chart, word: str, start: Place, end: Place, crowd: Place) -> Html:
    """An arrow, named on the side that is away from the `crowd`."""
    angle = math.atan2(end[1] - start[1], end[0] - start[0])
    x, y = (start[0] + end[0]) / 2, (start[1] + end[1]) / 2
    across, up = -math.sin(angle), math.cos(angle)
    side = 1 if across * (x - crowd[0]) + up * (y - crowd[1]) > 0 else -1
    away = {"dx": round(side * across * (8 + 3 * len(word))), "dy": round(4 - side * up * 13)}
    left, top = chart.percent(*end)
    tip = tag("polygon", points="1,0 -10,-5 -10,5", transform=f"rotate({-math.degrees(angle):.0f})")
    return tag(
        "g",
        chart.line([start, end], "leg"),
        tag("svg", tip, x=f"{left}%", y=f"{top}%"),
        chart.text(x, y, word, **away, class_="halo"),
        class_=f"word {word}",
    )


class Order(Figure):
    turn, with_places = SWAPPED, False

    def keep(self) -> object:
        return [self.turn, self.with_places]

    def restore(self, kept: Any) -> None:
        self.turn, self.with_places = int(kept[0]) % len(ORDERS), bool(kept[1])

    @action
    def shuffle(self) -> None:
        self.turn = (self.turn + STRIDE) % len(ORDERS)

    @action
    def add_places(self, checked: bool) -> None:
        self.with_places = checked

    @view
    def switch(self) -> Html:
        return checkbox("Add places", "order.add_places", self.with_places)

    def reading(self, words: tuple[str, ...]) -> Html:
        corners, first = walk(words, self.with_places), walk(TOLD, self.with_places)
        chart = CHARTS[self.with_places]

        def arrow(n: int, word: str) -> Html:
            across, up = zip(*corners[max(n - 1, 0) : n + 3], strict=True)
            return leg(chart, word, corners[n], corners[n + 1], (fmean(across), fmean(up)))

        marks = svg(
            chart.line(first, "dashed muted thin") if words != TOLD else None,
            chart.dot(*first[-1], "goal", 9),
            chart.dot(0, 0, "muted", 3),
            starmap(arrow, enumerate(words)),
        )
        return tag(
            "div",
            chips(chip(word, class_=hue(word)) for word in words),
            tag("div", marks, class_="plot", translate="no"),
            tag("p", "mix ", tag("b", mix_of(words, self.with_places)), class_="value"),
        )

    @view
    def readings(self) -> Html:
        return join(self.reading(TOLD), self.reading(ORDERS[self.turn]))

    @view
    def status(self) -> str:
        order, places = ORDERS[self.turn], self.with_places
        same = mix_of(TOLD, places) == mix_of(order, places)
        ending = "the same" if same else "a different"
        return f"{'With' if places else 'Without'} places, “{' '.join(order)}” gives {ending} mix."
