"""The picture's plane: two columns across and up, with any others held at typical values."""

from array import array
from collections import Counter
from collections.abc import Sequence
from functools import cached_property, lru_cache
from random import Random

from ...datasets import EDGE
from ...draw.chart import Chart, Scale, Unticked
from ..data.dataset import Column, Dot
from ..data.names import short_names
from .encoder import Encoder
from .task import Task

SCATTER = 0.3  # how far points stray from their category's line, so as not to hide each other
SQUARE = Chart(Scale(-EDGE, EDGE, "x"), Scale(-EDGE, EDGE, "y"))


class Plane:
    def __init__(self, task: Task, axes: tuple[int, ...]) -> None:
        self.task, self.axes = task, axes
        self.columns = [task.data.columns[index] for index in axes]
        self.is_slice = len(task.data.columns) > 2
        labels = short_names(tuple(column.name for column in task.data.columns), 36)
        across, *up = (self.scale(task.data.columns[n], labels[n]) for n in axes)
        self.chart = Chart(across, up[0] if up else Unticked(-0.49, 0.49))

    def scale(self, column: Column, label: str) -> Scale:
        """With a little room around every point."""
        if not self.task.is_real:
            return Scale(-EDGE, EDGE, label)
        if column.categories:
            return Unticked(-0.49, len(column.categories) - 0.51, label)
        if column.unit and f"({column.unit})" not in column.name:
            label = f"{label} ({column.unit})"
        low, high = min(column.values), max(column.values)
        room = max(0.06 * (high - low), 1e-12 * abs(high)) if high > low else abs(high) + 1
        return Scale(low - room, high + room, label)

    @cached_property
    def typical(self) -> tuple[float, ...]:
        """Each column's median among the training rows, or its commonest category."""
        found = []
        for index, column in enumerate(self.task.data.columns):
            values = sorted(self.task.learned_values(index)) if self.task.is_real else [0.0]
            commonest = column.categories and Counter(values).most_common(1)
            found.append(commonest[0][0] if commonest else values[len(values) // 2])
        return tuple(found)

    @cached_property
    def dots(self) -> list[Dot]:
        """The task's points, in the reader's units, with answers on the colours' scale."""
        random, order = Random(0), self.task.order
        places = [[column.values[row] for row in order] for column in self.columns]
        places += [[0.0] * len(order)] * (2 - len(places))
        for axis, scale in enumerate(self.chart):
            if isinstance(scale, Unticked):
                places[axis] = [at + random.uniform(-SCATTER, SCATTER) for at in places[axis]]
        return list(zip(places[0], places[1], self.task.answers, strict=True))

    def shown_dots(self, with_test: bool) -> list[Dot]:
        return self.dots[: None if with_test else self.task.learned]

    def grid(self, size: int) -> Sequence[Sequence[float]]:
        """Each input, at each pixel of a square picture."""
        return inputs_over(self.task.encoder, self.chart, self.axes, self.typical, size)


@lru_cache(maxsize=8)
def inputs_over(
    encoder: Encoder, chart: Chart, axes: tuple[int, ...], held: tuple[float, ...], size: int
) -> Sequence[Sequence[float]]:
    xs = chart.across.spread(size) * size
    ys = [y for y in reversed(chart.up.spread(size)) for _ in range(size)]
    varied = dict(zip(axes, (xs, ys), strict=False))
    inputs = encoder([varied.get(index, [value]) for index, value in enumerate(held)])
    return [array("f", column) * (size * size // len(column)) for column in inputs]
