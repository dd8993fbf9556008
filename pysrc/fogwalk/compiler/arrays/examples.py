"""Points as rows of float32 numbers, ready to be copied into a module a batch at a time."""

import math
from array import array
from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import Any

from ...engine.arrays import Shape, as_data, numbers_of, shape_of
from ...engine.indexing import require_among
from ...engine.layers import SKIP
from ...engine.texts import Passages
from ..checks import check_is_point
from .tracing import Requirement


class Examples:
    """Each point is a few arrays, such as inputs and an answer. Its row is all their numbers."""

    def __init__(self, points: Sequence[Sequence[Any]]) -> None:
        self.shapes = [shape_of(as_data(part)) for part in points[0]]
        self.width = sum(map(math.prod, self.shapes))
        self.numbers = array("f")
        for point in points:
            if len(point) != len(self.shapes):
                check_is_point(point)
            for part, shape in zip(point, self.shapes, strict=True):
                self.numbers += checked(part, shape)
        self.view = memoryview(self.numbers)

    @cached_property
    def has_padding(self) -> bool:
        return SKIP in self.numbers

    def rows(self, indices: Iterable[int]) -> bytes:
        view, width = self.view, self.width
        return b"".join([view[index * width : (index + 1) * width] for index in indices])

    def require(self, requirements: Iterable[Requirement]) -> None:
        require_all(requirements, self.numbers, self.width)


class PassageExamples(Examples):
    """Passages overlap, so only the text is kept."""

    def __init__(self, points: Passages) -> None:
        self.context, self.starts = points.context, points.starts
        self.shapes, self.width = [(self.context,)] * 2, 2 * self.context
        self.numbers, self.kinds = points.tokens, points.kinds or set(points.tokens)
        self.has_padding = SKIP in self.kinds
        self.view = memoryview(self.numbers)

    def rows(self, indices: Iterable[int]) -> bytes:
        view, size, starts = self.view, self.context, map(self.starts.__getitem__, indices)
        return b"".join([view[at : at + size] for start in starts for at in (start, start + 1)])

    def require(self, requirements: Iterable[Requirement]) -> None:
        for _, allowed, what in requirements:
            require_among(self.kinds, allowed, what)


def examples_of(points: Sequence[Sequence[Any]]) -> Examples:
    return PassageExamples(points) if isinstance(points, Passages) else Examples(points)


def checked(part: Any, shape: Shape) -> "array[float]":
    is_flat = len(shape) == 1 and isinstance(part, list | tuple | array) and len(part) == shape[0]
    if not (is_flat and type(part[0]) in (int, float)):  # those need no closer look
        part = as_data(part)
        if shape_of(part) != shape:
            raise ValueError(
                f"Points must be alike, but have the shapes {shape} and {shape_of(part)}."
            )
        part = numbers_of(part)
    numbers = array("f", part)
    if not math.isfinite(sum(numbers)):
        bad = next(x for x, stored in zip(part, numbers, strict=True) if not math.isfinite(stored))
        raise ValueError(f"Inputs and answers are finite numbers below 3.4e38, but one is {bad!r}.")
    return numbers


def require_all(requirements: Iterable[Requirement], numbers: "array[float]", width: int) -> None:
    for columns, allowed, what in requirements:
        for column in columns:
            require_among(numbers[column::width], allowed, what)
