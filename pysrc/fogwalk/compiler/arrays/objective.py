"""One example's loss and slopes, traced, and what a batch has to tell that trace."""

import math
from collections.abc import Sequence
from functools import cached_property
from typing import Any

from ...engine import SGD
from ...engine.arithmetic import choose, larger, nearest
from ...engine.arrays import sum_to
from ...engine.layers import count_scored
from ...engine.losses import one_number, scored_labels, shares_of
from ..symbols import hiding_the_step, slopes_of
from .examples import Examples
from .forms import Form
from .lists import example_like
from .runner import Runner
from .tracing import Check, Graph, side_by_side


class Objective:
    """The first `turned` numbers among the knobs get slopes. `point` is any one of the examples."""

    def __init__(
        self, form: Form, optimizer: SGD, turned: int, examples: Examples, point: Any
    ) -> None:
        self.graph, self.views = graph, views = Graph(), form.views
        knobs = [knob for knob, view in views.items() if view.start < turned]
        with graph.watching(views), graph.drawing(may_train=True), hiding_the_step(optimizer):
            inputs, answer = example_like(graph, examples.shapes, point)
            loss = one_number(form.loss(form.model(inputs), answer))
            part = loss * graph.given(side_by_side("shares", [()])[0], varies=True)
            slopes = {
                views[knob]._replace(region="slopes"): slope
                for knob, slope in zip(knobs, slopes_of(part, knobs), strict=True)
                if type(slope) is not float  # as for a knob that the loss does not use
            }
            self.labels = scored_labels(loss)
            scored = 1.0 if self.labels is None else count_scored(self.labels)
            flagged = sum((nan_if_broken(check) for check in graph.checks), part.data)
            self.loss, self.scored, *nodes = graph.finish([flagged, scored, *slopes.values()])
        self.slopes = list(zip(nodes, slopes, strict=True))

    def shares(
        self, examples: Examples, places: Sequence[int], keys: Sequence[float]
    ) -> list[float]:
        """Each example's share of the mean loss of them all."""
        are_given = getattr(self.labels, "columns", None) is not None
        if self.labels is None or (are_given and not examples.has_padding):
            return [1 / len(places)] * len(places)
        return shares_of(self.counter.rows(examples.rows(places), len(places), keys))

    def name_the_bad_index(self, rows: bytes, keys: Sequence[float], knobs: Any) -> None:
        """For examples whose loss is nan. It raises if an index or a label is the cause."""
        checker = Runner(self.graph, [], self.views, examples=len(keys), numbers=knobs)
        checker.rows(rows, len(keys), keys)

    @cached_property
    def counter(self) -> Runner:
        return Runner(self.graph, [self.scored], self.views, examples=16, checks=False)


def nan_if_broken(check: Check) -> Any:
    """The loss is all that comes back from every thread and worker, so it carries the news."""
    x, allowed, _ = check
    off = larger(larger(allowed[0] - x, x - allowed[-1]), abs(x - nearest(x)))
    return sum_to(choose(off, math.nan, 0.0), ())
