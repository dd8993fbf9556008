"""The grid of which letter follows which, as it is counted."""

import math
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from ...draw.chart import svg
from ...draw.heat import heat_labels, heat_map, heat_ring, middle
from ...draw.tokens import SIGNS, chance_bars, chip, percent, spoken
from ...ui.controls import slider
from ...ui.figure import Figure, Redraw, action, drawing, view
from ...ui.markup import Html, join, tag
from .corpus import Corpus
from .counting import Table, table_of
from .material import Material, name_list

STOPS = [round(n * 10**power) for power in range(5) for n in (1, 2, 3, 5, 7)]  # of the slider


def shaded(rows: Sequence[Sequence[float]]) -> Html:
    """Most shares are small, and by their square roots the small ones still show."""
    return svg(heat_map([list(map(math.sqrt, row)) for row in rows], most=0.72, swelling=True))


def signs_of(corpus: Corpus) -> list[str]:
    return [SIGNS.get(token, token) for token in corpus.tokens]


def labels(corpus: Corpus, row: int = -1, column: int = -1) -> Html:
    return heat_labels(signs_of(corpus), signs_of(corpus), column, row)


@lru_cache(maxsize=8)
def page_of(table: Table, earlier: bytes = b"") -> Html:
    return shaded(table.page(earlier))


@lru_cache(maxsize=8)
def commonest_pairs(table: Table) -> Html:
    """Spelt out in their squares, where those are strong enough to write on."""
    signs, size = signs_of(table.corpus), table.size
    names = [
        tag("text", signs[row] + signs[column], x=middle(column, size), y=middle(row, size), dy=3.5)
        for row, chances in enumerate(table.page())
        for column, chance in enumerate(chances)
        if chance > 0.17 and size <= 30
    ]
    return svg(tag("g", names, class_="pairs"))


@lru_cache(maxsize=len(STOPS))
def counted_from(corpus: Corpus, names: int) -> Table:
    return table_of(corpus, 1) if names == len(corpus.learned) else Table(corpus, 1, names)


@lru_cache(maxsize=1)
def targets(size: int) -> Html:
    squares = (tag("i", data_point="counts.point", data_value=n) for n in range(size * size))
    return tag("div", squares, class_="targets", style=f"--size:{size}")


class Counts(Figure):
    def __init__(self, material: Material) -> None:
        self.material = material
        self.stop = len(STOPS)
        self.chosen = "q", "u"

    @property
    def stops(self) -> list[int]:
        everything = len(self.material.corpus.learned)
        return [*(stop for stop in STOPS if stop < everything), everything]

    @property
    def counted(self) -> int:
        return self.stops[min(self.stop, len(self.stops) - 1)]

    @property
    def table(self) -> Table:
        return counted_from(self.material.corpus, self.counted)

    @property
    def square(self) -> tuple[int, int]:
        tokens = self.material.corpus.tokens
        row, column = (tokens.index(token) if token in tokens else 0 for token in self.chosen)
        return row, column

    def choose(self, row: int, column: int) -> None:
        tokens = self.material.corpus.tokens
        first, second = (tokens[min(max(place, 0), len(tokens) - 1)] for place in (row, column))
        self.chosen = first, second

    def keep(self) -> object:
        return self.stop

    def restore(self, kept: Any) -> None:
        self.stop = int(kept)

    @action
    def count(self, stop: float) -> Redraw:
        self.stop = int(stop) if stop < len(self.stops) - 1 else len(STOPS)
        return Redraw.ITSELF

    @action
    def point(self, square: str) -> Redraw:
        if square:
            self.choose(*divmod(int(square), len(self.material.corpus.tokens)))
        return Redraw.ITSELF

    @action
    def press_arrow(self, right: int, up: int, _value: str) -> Redraw:
        row, column = self.square
        self.choose(row - up, column + right)
        return Redraw.ITSELF

    @drawing
    def squares(self) -> Html:
        return page_of(self.table)

    @drawing
    def pairs(self) -> Html:
        return commonest_pairs(self.table)

    @drawing
    def marks(self) -> Html:
        size, (row, column) = self.table.size, self.square
        rings = heat_ring(size, size, row), heat_ring(size, size, row, column)
        return svg(labels(self.material.corpus, row, column), rings)

    @drawing
    def targets(self) -> Html:
        return targets(len(self.material.corpus.tokens))

    @view
    def slider(self) -> Html:
        stop, shown = self.stops.index(self.counted), f"{self.counted:,}"
        return slider("Names counted", "counts.count", stop, shown, min=0, max=len(self.stops) - 1)

    @drawing
    def latest(self) -> Html:
        return name_list(map("".join, self.material.corpus.as_typed[: self.counted][:-7:-1]))

    @view
    def reading(self) -> str:
        (row, column), table = self.square, self.table
        first, second = (table.corpus.tokens[token] for token in self.square)
        times, total = table.counts[bytes([row, column])], table.totals.get(bytes([row]), 0)
        if not total:
            return f"No name counted so far has {spoken(first)} in it."
        where = f"After {spoken(first)}" if row else "At the start of a name"
        what = spoken(second) if column else "the end"
        share = percent(times / total)
        return f"{where} came {what}: {times:,} out of {total:,}, or {share}."

    @drawing
    def row(self) -> Html:
        (row, column), tokens = self.square, self.material.corpus.tokens
        chances = self.table.row(bytes([row]))
        most = min(6, sum(chance > 0 for chance in chances) + (not chances[column]))
        bars = chance_bars(chances, tokens.__getitem__, most, column) if any(chances) else None
        return join(tag("p", "The row of ", chip(tokens[row]), class_="way"), bars)
