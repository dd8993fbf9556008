"""One lookup, small enough to draw: a query of two numbers, three keys, and colours for values."""

import math
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Any

from ...draw.chart import Chart, Place, Scale, svg
from ...engine import Value
from ...engine.arrays import numbers_of
from ...engine.layers import softmax
from ...ui.controls import button, slider
from ...ui.figure import Colour, Figure, Palette, Pixels, action, aside, picture, view
from ...ui.markup import Html, join, tag
from ...ui.numbers import bracketed, brief, fixed
from ...ui.tables import row, table
from ..question import Experiment, Finding
from .marks import percents_of, said

KEYS = {"fox": (2, 1), "hen": (-2, 1), "owl": (1, -2)}
VALUES = {"red": (90, 20, 20), "green": (10, 70, 30), "blue": (20, 40, 90)}  # percent of light
REACH, FIELD = 2.5, 24
CHART = Chart(Scale(-REACH, REACH), Scale(-REACH, REACH))
SHORT, LONG = (0.3, 0.6), (0.9, 1.8)


def shares_for(queries: Sequence[Place]) -> Value:
    return softmax(Value(queries) @ Value(list(KEYS.values())).swap())


@lru_cache(maxsize=1)  # several views ask
def percents_for(query: Place) -> list[float]:
    return percents_of(numbers_of(shares_for([query]).data))


@lru_cache(maxsize=2)
def field(paper: Colour) -> Pixels:
    """The mix that a query would get at each spot, as a wash."""
    middles = [(n + 0.5) / FIELD for n in range(FIELD)]
    queries = [CHART.place(left, top) for top in middles for left in middles]
    mixes = shares_for(queries) @ Value(list(VALUES.values()))
    light = bytes(map(round, numbers_of((mixes * 2.55 * 0.3 + Value(paper) * 0.7).data)))
    rgba = b"".join(light[at : at + 3] + b"\xff" for at in range(0, len(light), 3))
    return Pixels(FIELD, FIELD, rgba)


def css(light: Iterable[float]) -> str:
    return "rgb({:.0f}% {:.0f}% {:.0f}%)".format(*light)


def swatch(light: Iterable[float]) -> Html:
    return tag("i", class_="swatch", style=f"background:{css(light)}")


def key_marks(animal: str, light: Iterable[float], percent: float) -> Html:
    """A line to the key, with a dot of the value's colour that grows with its share."""
    key, radius = KEYS[animal], round(4 + 1.7 * percent**0.5)
    dot = tag("g", CHART.dot(*key, "ringed", radius), style=f"color:{css(light)}")
    beside = {"dy": radius + 17} if key[1] > 0 else {"dx": radius + 20, "dy": 4}
    name = CHART.text(*key, animal, class_="name", **beside)
    return join(CHART.line([(0, 0), key], "key"), dot, name)


def query_label(x: float, y: float) -> Html:
    """It leans away from the numbers on the upright axis, in from the edges, and off a key."""
    lean = 0 if 0.6 < abs(x) <= 2 else (1 if x >= 0 else -1) * (1 if abs(x) < 1 else -1)
    gap = 28 if any(math.dist((x, y), key) < 0.3 for key in KEYS.values()) else 17
    down = -gap if 0 <= y < 2 or y < -1.7 else gap + 10
    return CHART.text(x, y, "query", dx=20 * lean, dy=down, class_="name query")


def mix_line(light: Sequence[int], percent: float) -> Html:
    value = said("value", ", ".join(map(str, light)))
    amounts = [fixed(percent * x / 100, 1) for x in light]
    return row([swatch(light), f"{percent}% × ", value], *amounts)


class Lookup(Figure):
    query: Place = SHORT

    def keep(self) -> object:
        return self.query

    def restore(self, kept: Any) -> None:
        self.aim(*kept)

    def aim(self, x: float, y: float) -> None:
        self.query = round(CHART.across.clamp(x), 1), round(CHART.up.clamp(y), 1)

    @property
    def percents(self) -> list[float]:
        return percents_for(self.query)

    @property
    def mix(self) -> list[float]:
        columns = zip(*VALUES.values(), strict=True)
        percents = self.percents
        return [sum(p * x for p, x in zip(percents, xs, strict=True)) / 100 for xs in columns]

    @action
    def drag(self, phase: str, left: float, top: float, _: str) -> None:
        if phase != "cancel":
            self.aim(*CHART.place(left, top))

    @action
    def press_arrow(self, right: int, up: int, _: str) -> None:
        self.aim(self.query[0] + right / 10, self.query[1] + up / 10)

    @action
    def slide(self, axis: str, number: float) -> None:
        self.aim(*((number, self.query[1]) if axis == "across" else (self.query[0], number)))

    @action
    def ask(self, animal: str) -> None:
        self.aim(*KEYS[animal])

    def longer(self) -> Experiment:
        before, after = (percents_for(query)[0] for query in (SHORT, LONG))
        option = "grows" if after > before else "shrinks" if after < before else "same"
        story = f"The fox’s share went from {before}% to {after}%. A long query is a sure one."
        return Experiment(
            f"The query started out giving the fox {before}%. Keep that direction, and make it "
            "three times as long. What happens to the fox’s share?",
            {"shrinks": "It shrinks", "same": "Nothing", "grows": "It grows"},
            lambda: self.aim(*LONG),
            lambda: Finding(option, story) if self.query == LONG else None,
        )

    @picture
    def wash(self, palette: Palette) -> Pixels:
        return field(palette("paper"))

    @view
    def axes(self) -> Html:
        ticks = -2, -1, 1, 2
        return svg(
            CHART.line([(-REACH, 0), (REACH, 0)], "cross"),
            CHART.line([(0, -REACH), (0, REACH)], "cross"),
            (CHART.text(n, 0, brief(n), dy=15, text_anchor="middle") for n in ticks),
            (CHART.text(0, n, brief(n), dx=-6, dy=4, text_anchor="end") for n in ticks),
        )

    @view
    def marks(self) -> Html:
        x, y = self.query
        marks = svg(
            map(key_marks, KEYS, VALUES.values(), self.percents),
            CHART.line([(0, 0), (x, y)], "query bold"),
            query_label(x, y),
        )
        handle = CHART.handle(
            x,
            y,
            "query",
            data_drag="lookup.drag",
            data_keys="lookup.press_arrow",
            tabindex=0,
            role="application",
            aria_label="The query. Arrow keys move it.",
        )
        return join(marks, handle)

    @view
    def buttons(self) -> Html:
        return join(button(f"Ask for {animal}", "lookup.ask", value=animal) for animal in KEYS)

    @aside
    def sliders(self) -> Html:
        limits = {"min": -REACH, "max": REACH, "step": 0.1}
        return join(
            slider(f"Query, {axis}", f"lookup.slide:{axis}", x, fixed(x, 1), "query", **limits)
            for axis, x in zip(("across", "up"), self.query, strict=True)
        )

    def match_line(self, animal: str, percent: float) -> Html:
        pairs = list(zip(self.query, KEYS[animal], strict=True))
        first, second = (
            [said("query", fixed(q, 1)), " × ", said("key", bracketed(brief(k)))] for q, k in pairs
        )
        match = fixed(sum(q * k for q, k in pairs), 1)
        share = tag("b", tag("span", str(percent), data_readout=f"{animal}-share"), "%")
        return row(animal, [first, " + ", second], match, share)

    @view
    def receipt(self) -> Html:
        matching = map(self.match_line, KEYS, self.percents)
        mixing = map(mix_line, VALUES.values(), self.percents)
        mix = row([swatch(self.mix), "mix"], *(fixed(x, 1) for x in self.mix), class_="total")
        return join(
            table(["word", [said("query"), " × ", said("key")], "match", "share"], matching),
            table([["share × ", said("value")], *VALUES], [*mixing, mix]),
        )

    @view
    def summary(self) -> str:
        parts = [f"{p}% {colour}" for p, colour in zip(self.percents, VALUES, strict=True)]
        return (
            f"The query is at {', '.join(map(brief, self.query))}. Its mix is {', '.join(parts)}."
        )
