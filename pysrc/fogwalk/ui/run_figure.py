"""A figure with one run, which trains slowly enough to watch, and outlasts a reload."""

import math
from collections.abc import Iterator, Sequence
from typing import Any, Generic, TypeVar

from ..training.checkpoint import pack, unpack
from ..training.history import Moment
from ..training.run import Run
from .figure import Redraw, action, view
from .host import Host
from .numbers import counted, fixed
from .training_figure import TrainingFigure
from .work import Label

SomeRun = TypeVar("SomeRun", bound=Run)


class RunFigure(TrainingFigure, Generic[SomeRun]):
    title: str  # for My work
    last_step: float = math.inf
    seconds = 5.0  # that the steps are spread over, on a machine that is quick enough
    least_stride = 1  # steps between two measurements
    seed = 0

    def __init__(self, name: str, host: Host | None = None) -> None:
        super().__init__(name, host)
        self.begin()

    def new_run(self, past: Sequence[Moment]) -> SomeRun:
        """With a model made from `self.seed`."""
        raise NotImplementedError

    def premise(self) -> str:
        """Names what the run `rests_on`. When that changes, the figure starts afresh."""
        return ""

    def choices_made(self) -> Sequence[str]:
        """What sets this run apart from others of the same figure, in a few words each."""
        return [f"start {self.seed + 1}"]

    def verdict(self) -> str:
        """What there is to say of the finished model."""
        raise NotImplementedError

    def begin(self) -> None:
        self.made: SomeRun | None = None
        self.made_for = ""
        self.record: tuple[Moment, object] | None = None

    def follow(self) -> None:
        if self.made and self.made_for != self.premise():
            self.clear()

    @property
    def run(self) -> SomeRun:
        """Made at first sight, which keeps it out of the page's start."""
        self.follow()
        return self.made or self.open_run(())

    def open_run(self, past: Sequence[Moment]) -> SomeRun:
        self.made, self.made_for = self.new_run(past), self.premise()
        return self.made

    @property
    def steps(self) -> int:
        self.follow()
        return self.made.now.age if self.made else 0

    @property
    def done(self) -> bool:
        return self.steps >= self.last_step

    def keep(self) -> Any:
        if not self.steps:
            return None
        if not self.record or self.record[0] is not self.run.now:
            *before, now = self.run.so_far
            if self.done:  # the optimizer's state is most of a record
                now = now._replace(optimizer_state=())
            about = {"premise": self.made_for, "seed": self.seed}
            self.record = self.run.now, pack([*before, now]) | about
        return self.record[1]

    def restore(self, kept: Any) -> None:
        past = None
        if kept and kept.get("premise", "") == self.premise():
            past, self.seed = unpack(kept, len(self.run.now.knobs)), int(kept.get("seed", 0))
        self.clear()
        if past:
            self.open_run(past)

    def work_label(self) -> Label | None:
        if not self.steps:
            return None
        now = self.run.now
        loss = f"training loss {fixed(now.train_loss or 0.0, 3)}"
        details = [*self.choices_made(), counted(now.age, "step"), loss]
        steps_a_second = self.last_step / self.seconds if self.last_step < math.inf else 60
        return Label(self.title, details, effort=now.age / steps_a_second)

    @action
    def reset(self) -> None:
        super().reset()
        self.seed += 1

    def plan(self) -> Iterator[object]:
        self.run.goal, self.aim = self.last_step, self.steps
        self.progress = math.sqrt(self.steps / self.last_step)
        yield self.run

    def due(self, seconds: float, reduced_motion: bool) -> float:
        """The first steps change the most, so it starts slowly and speeds up."""
        self.progress += 1 if reduced_motion else seconds / self.seconds
        last, age = int(self.last_step), self.steps
        due, least = int(last * self.progress**2), min(age + self.least_stride, last)
        if age >= self.aim and (due >= least or not age):
            self.aim = max(min(due, age + last // 25), least)
        return self.aim

    def tick(self, seconds: float, reduced_motion: bool) -> Redraw:
        redraw = super().tick(seconds, reduced_motion)
        return Redraw.NOTHING if reduced_motion and self.last_step < math.inf else redraw

    @view
    def status(self) -> str:
        if self.hold_up:
            return self.hold_up
        if self.training and self.last_step == math.inf:
            return "Training. It goes on until you press Pause."
        if self.training:
            return f"Training, for {self.last_step:,} steps."
        if self.done:
            return self.verdict()
        return f"Paused after {counted(self.steps, 'step')}." if self.steps else "Not trained yet."
