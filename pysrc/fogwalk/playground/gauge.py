"""Measures a network with compiled code: at the data's points, and all over the picture."""

from array import array
from collections.abc import Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from ..compiler.evaluator import Column, Evaluator
from ..draw.chart import Chart, Scale
from ..draw.shading import grid
from ..engine import MLP, Value
from ..engine.arithmetic import choose
from .heads import Head, winner
from .parts import FEATURES
from .task import Task


class Marks(NamedTuple):
    """A number for each point."""

    losses: Column
    picks: Column
    hits: Column


class Gauge:
    """Neurons are counted through the layers, so the scores are the last few."""

    def __init__(self, task: Task, model: MLP) -> None:
        def every_neuron(*inputs: Any) -> list[Value]:
            return [output for layer in model.outputs(inputs) for output in layer]

        self.task = task
        self.network = Evaluator(every_neuron, len(task.features), model.parameters())
        self.neurons = range(sum(task.sizes[1:]))
        self.scores = self.neurons[-task.sizes[-1] :]
        self.at_points = self.network.only(self.scores)
        self.over_picture: dict[tuple[range, int], Evaluator] = {}

    def mark(self, knobs: Column) -> Marks:
        task = self.task
        if not task.points:
            return Marks((), (), ())
        if self.at_points.points < 0:
            self.at_points.feed(*task.columns)
            self.answers = array("f", task.answers)
        scores = self.at_points(knobs)
        return Marks(*marker(task.head, len(scores)).feed(self.answers, *scores)())

    def survey(self, knobs: Column, neurons: range, size: int) -> Sequence[Column]:
        """What some neurons say at each pixel of a square picture."""
        evaluator = self.over_picture.pop((neurons, size), None)
        if evaluator is None:
            evaluator = self.network.only(neurons).feed(*self.inputs(size))
        self.over_picture[neurons, size] = evaluator
        if len(self.over_picture) > 5:  # pointing at neuron after neuron must not fill memory
            del self.over_picture[next(iter(self.over_picture))]
        return evaluator(knobs)

    def inputs(self, size: int) -> list[Column]:
        task = self.task
        axes = zip(task.chart, (task.across, task.up), strict=True)
        scaled = Chart(*(Scale(by.apply(axis.low), by.apply(axis.high)) for axis, by in axes))
        return [feature_grid(key, scaled, size) for key in task.features]


@lru_cache(maxsize=32)
def feature_grid(key: str, chart: Chart, size: int) -> Column:
    return array("f", map(FEATURES[key].of, *grid(chart, size, size)))


@lru_cache(maxsize=8)
def marker(head: Head, count: int) -> Evaluator:
    def mark(answer: Any, *scores: Any) -> list[Any]:
        values = [Value(score) for score in scores]
        pick = winner(scores)
        loss = head.loss(values if count > 1 else values[0], answer)
        return [loss, pick, choose(abs(pick - answer), 0.0, 1.0)]

    return Evaluator(mark, 1 + count)
