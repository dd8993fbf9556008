"""The experiment in hand."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, NamedTuple

from ...training.history import Moment
from ...training.wide import gauge_for
from ..data.dataset import Data
from ..settings.schema import Settings
from .encoder import Scaling, encoder_for
from .run import TaskRun
from .task import Task

if TYPE_CHECKING:
    from ..tables.selection import Selection


class Experiment(NamedTuple):
    """All that is needed to start a run, or to take one up again."""

    settings: Settings
    data: Data
    table: "Selection | None" = None  # where the data came from
    history: Sequence[Moment] = ()
    scalings: Sequence[Scaling] = ()
    redrawn: int = 0  # the epoch at which its points last changed under it

    @property
    def has_work(self) -> bool:
        """Whether it has been trained on its points, or had a knob changed by hand."""
        last = self.history[-1] if self.history else None
        return bool(last and last.recipe and (last.age > self.redrawn or last.recipe.then_edited))

    def as_trained(self) -> "Experiment":
        """With the settings that last trained it, whatever has been picked since."""
        return self._replace(settings=self.history[-1].recipe.applied_to(self.settings))


class Bench:
    """`plan` changes at once. `run` follows as soon as it has been compiled."""

    def __init__(self, plan: Experiment) -> None:
        self.set_up(plan)
        self.finish_building()

    def set_up(self, plan: Experiment) -> None:
        self.plan = plan
        self.building: Iterator[None] | None = self.build()

    def experiment(self) -> Experiment:
        """With its whole history, even if the run has been rewound."""
        if self.building:
            return self.plan
        scalings = self.run.task.encoder.scalings
        return self.plan._replace(history=self.run.history, scalings=scalings)

    def up_to_now(self) -> Experiment:
        self.finish_building()
        now = self.run.now
        history = [*(moment for moment in self.run.history if moment.age < now.age), now]
        return self.experiment()._replace(history=history, redrawn=min(self.plan.redrawn, now.age))

    def adjust(self, settings: Settings, retuning: bool) -> None:
        """Settings that the run carries on through."""
        self.plan = self.plan._replace(settings=settings)
        if retuning and not self.building:
            self.run.retune(settings)

    def look_again(self, plan: Experiment) -> bool:
        """If a plan differs only in how the same network's data is shown, take it, and say so."""
        if self.building or plan.data._replace(axes=self.plan.data.axes) != self.plan.data:
            return False
        encoder = self.run.task.encoder
        if encoder_for(plan.settings, plan.data, encoder.scalings) != encoder:
            return False
        self.plan = plan
        self.run.look_along(plan.data.axes)
        return True

    def build(self) -> Iterator[None]:
        task = Task(self.plan.settings, self.plan.data, self.plan.scalings)
        yield
        points = task.points
        yield
        model = task.new_model()
        yield
        gauge = gauge_for(model, task.scoring.loss, points, task.learned)
        if points:
            _ = gauge.at_points  # compiled in a turn of its own
        yield
        run = TaskRun(task, model, gauge, self.plan.history)
        yield
        self.run, self.building = run, None
        run.retune(self.plan.settings)

    def finish_building(self) -> None:
        for _ in self.building or ():
            pass
