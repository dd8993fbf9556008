"""Pictures with a colour for each pixel, worked out by the compiler."""

from array import array
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from math import isqrt
from typing import Any, NamedTuple

from ..compiler import Column, Evaluator, apply
from ..engine import Value
from ..engine.arithmetic import choose, equals, is_positive
from ..training.gauge import winner
from ..ui.figure import Colour, Pixels
from .chart import Chart

STRONGEST = 0.42  # opacity where the model is sure: the points must still show


@lru_cache(maxsize=8)  # a gauge knows a grid again by its identity
def grid(chart: Chart, width: int, height: int) -> tuple[Column, Column]:
    """The x and the y of each pixel, from the top left, with the outermost on the chart's edges."""
    ys = array("f")
    for y in reversed(chart.up.spread(height)):
        ys += array("f", [y]) * width
    return array("f", chart.across.spread(width)) * height, ys


def thinned(values: Column, size: int, stride: int) -> list[float]:
    """Every `stride`-th row and column of a square grid: enough to trace an outline through."""
    rows = range(0, size * size, size * stride)
    return [value for start in rows for value in values[start : start + size : stride]]


def pixel(colour: Sequence[Any], opacity: Any) -> Any:
    """For use in a traced function: channels from 0 to 255 and an opacity from 0 to 1."""
    return apply("bytes", *colour, choose(opacity, opacity * 255, 0.0))


def chance_of_yes(scores: Sequence[Value]) -> Any:
    return scores[0].sigmoid().data


def size_of_score(scores: Sequence[Value]) -> Any:
    return abs(scores[0].data)


class Paint(NamedTuple):
    """The colour of the class that the scores pick, stronger where they are surer."""

    colours: tuple[Colour, ...]  # one score picks between two
    sureness: Callable[[Sequence[Value]], Any] = size_of_score  # from 0; 1 is as sure as shows
    strongest: float = STRONGEST
    hard: bool = False  # every place is at full strength

    def __call__(self, scores: Sequence[Column]) -> "array[float]":
        """Each float holds one pixel's bytes."""
        return painter(self, len(scores), len(scores[0])).feed(*scores)()[0]

    def square(self, scores: Sequence[Column]) -> Pixels:
        size = isqrt(len(scores[0]))
        return Pixels(size, size, self(scores).tobytes())


def yes_paint(colour: Colour) -> Paint:
    """One colour, stronger where "yes" is likelier."""
    return Paint((colour, colour), chance_of_yes)


@lru_cache(maxsize=24)  # keyed by the count of pixels too, since a new count means new code
def painter(paint: Paint, count: int, _pixels: int) -> Evaluator:
    def colour_at(*scores: Any) -> list[Any]:
        pick = winner(scores)
        mix = [picked(pick, channel) for channel in zip(*paint.colours, strict=True)]
        sureness = paint.sureness([Value(score) for score in scores])
        strength = is_positive(sureness) if paint.hard else choose(sureness - 1, 1.0, sureness)
        return [pixel(mix, paint.strongest * strength)]

    return Evaluator(colour_at, count)


def picked(pick: Any, options: Sequence[int]) -> Any:
    if len(set(options)) == 1:
        return options[0]
    return sum(equals(pick, k) * float(option) for k, option in enumerate(options))


def tile(
    width: int, height: int, size: int, pixels: "array[float]", corners: Iterable[tuple[int, int]]
) -> Pixels:
    """`pixels` holds square pictures one after another. Each goes with its top left at a corner."""
    canvas, source = bytearray(4 * width * height), pixels.tobytes()
    line, read = 4 * size, 0
    for left, top in corners:
        first = 4 * (top * width + left)
        for start in range(first, first + 4 * width * size, 4 * width):
            canvas[start : start + line] = source[read : read + line]
            read += line
    return Pixels(width, height, bytes(canvas))


def end_to_end(columns: Iterable[Column]) -> "array[float]":
    joined = array("f")
    for column in columns:
        joined.extend(column)
    return joined
