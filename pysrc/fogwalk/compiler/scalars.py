"""The back end for models whose knobs are single numbers."""

from collections.abc import Iterator
from typing import Any

from ..engine.batches import Batches
from ..engine.training import Point
from .backend import Backend
from .checks import check_points
from .descent import Descent, lay_out
from .leftovers import leaving_no_symbols
from .plan import make_plan
from .symbols import Formula, Trace, hiding_the_step, slopes_of
from .turning import rule_of

MOST_PLAIN_WORK = 500_000  # points × knobs: about a second of train_step


class ScalarBackend(Backend):
    def __init__(self, *arguments: Any) -> None:
        super().__init__(*arguments)
        check_points(self.model, self.batches.points, self.loss)
        self.can_run_plain = self.batches.size * self.count <= MOST_PLAIN_WORK

    def compile(self) -> Iterator[None]:
        inputs, _ = self.batches.points[0]
        with leaving_no_symbols(self.model, self.loss):
            slopes = self._trace_slopes(len(inputs))
            rule = rule_of(self.optimizer, self.knobs)
        yield
        plan = make_plan(slopes, totalled=True)
        yield
        self.descent = descent = Descent(plan, rule, self.count, list(self.batches))
        self.start(descent.machine, descent.update)

    def feed(self, batches: Batches[Point]) -> None:
        check_points(self.model, batches.points, self.loss)
        had, has = ((len(each.points), len(each.points[0][0])) for each in (self.batches, batches))
        if has != had:
            raise ValueError(
                "This was compiled for {} points of {} inputs, not {} of {}.".format(*had, *has)
            )
        columns, _ = lay_out(list(batches), self.descent.machine.points)
        for address, column in zip(self.descent.columns, columns, strict=True):
            self.instance.write(address, column)

    def take_steps(self, first_step: int, steps: int) -> None:
        self.instance.run(first_step % len(self.batches), steps)

    def _trace_slopes(self, input_count: int) -> Formula:
        record = Trace()
        *inputs, answer, share = record.inputs(input_count + 2)
        with record.watching(self.knobs), hiding_the_step(self.optimizer):
            part = self.loss(self.model(inputs), answer) * share  # one point's part of the mean
            return record.formula([*slopes_of(part, self.turned_knobs), part])
