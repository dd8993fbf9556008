"""A model with two knobs, and the points that it should fit."""

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any, ClassVar

from ....compiler import Evaluator
from ....draw.chart import Chart, Place
from ....draw.shading import grid
from ....engine import SGD, Value, squared_error
from ....ui.numbers import fixed

# Each preset's rate, as a share of the largest rate that still settles.
PRESETS = {"Crawl": 0.0908, "Good": 0.6056, "Zigzag": 0.984, "Too big": 1.151}
NEAR = 0.1  # this close to the best knobs counts as being there


@dataclass(frozen=True)
class Problem:
    points: tuple[Place, ...]

    start: ClassVar[Place]
    data: ClassVar[Chart]  # the axes that the points are drawn on
    names: ClassVar[tuple[str, str]]  # of the knobs, for read-outs
    roles: ClassVar[tuple[str, str]]  # their colours: "weight" or "bias"
    line_points: ClassVar[int]  # how many it takes to draw the model smoothly

    @staticmethod
    def guess(a: Any, b: Any, x: Any, /) -> Any:
        """The model, on floats or on Values."""
        raise NotImplementedError

    @property
    def knobs(self) -> Chart:
        """The map: the range of each knob."""
        raise NotImplementedError

    @property
    def best(self) -> Place:
        raise NotImplementedError

    def in_words(self, knobs: Place) -> str:
        return " and ".join(map("{} {}".format, self.names, map(fixed, knobs)))

    def is_at_bottom(self, knobs: Place) -> bool:
        return math.dist(knobs, self.best) < NEAR

    @classmethod
    def mean_error(cls, a: Value, b: Value, points: Iterable[Sequence[Any]]) -> Value:
        errors = [squared_error(cls.guess(a, b, x), y) for x, y in points]
        return sum(errors, Value(0.0)) / max(len(errors), 1)

    def loss(self, a: float, b: float) -> float:
        return self.mean_error(Value(a), Value(b), self.points).data

    def survey(self, nodes: int) -> Sequence[float]:
        """The loss all over the map, row by row from the top left."""
        if not self.points:
            return [0.0] * nodes**2
        compiled = surveyor(self.mean_error, len(self.points), nodes)
        compiled.feed(*grid(self.knobs, nodes, nodes))
        return compiled([number for point in self.points for number in point])[0]

    def gradient(self, a: float, b: float) -> Place:
        return slopes_at(self, a, b)

    def downhill(self, knobs: Place, rate: float) -> Place:
        optimizer, slopes = SGD([], rate), self.gradient(*knobs)
        a, b = (
            optimizer.turn(k, slope, 0.0, ())[0] for k, slope in zip(knobs, slopes, strict=True)
        )
        return a, b

    @cached_property
    def floor(self) -> float:
        return self.loss(*self.best)

    def limit_at(self, a: float, b: float) -> float:
        """The largest rate that settles here: 2 over the ground's sharpest curvature."""
        gap = 1e-4
        here, across, up = self.gradient(a, b), self.gradient(a + gap, b), self.gradient(a, b + gap)
        aa, ab, bb = (
            (across[0] - here[0]) / gap,
            (across[1] - here[1]) / gap,
            (up[1] - here[1]) / gap,
        )
        sharpest = (aa + bb) / 2 + math.hypot((aa - bb) / 2, ab)
        return 2 / sharpest if sharpest > 0 else 1.0  # on level ground any rate will do

    @cached_property
    def rate_limit(self) -> float:
        return self.limit_at(*self.best)

    def preset_rate(self, preset: str) -> float:
        return float(f"{PRESETS[preset] * self.rate_limit:.3g}")


@lru_cache(maxsize=8)  # the step, the arrow and the words all ask about the same spot
def slopes_at(problem: Problem, a: float, b: float) -> Place:
    first, second = Value(a), Value(b)
    problem.mean_error(first, second, problem.points).backward()
    return first.grad, second.grad


@lru_cache(maxsize=12)  # by the count of nodes too, since a new count means new code
def surveyor(mean_error: Callable[..., Value], count: int, _nodes: int) -> Evaluator:
    """The points are what it is told on each call, so dragging one compiles nothing."""
    points = [(Value(0.0), Value(0.0)) for _ in range(count)]
    numbers = [number for point in points for number in point]
    return Evaluator(lambda a, b: [mean_error(Value(a), Value(b), points)], 2, numbers)
