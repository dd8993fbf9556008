"""The same network, from the same start, trained at one learning rate after another."""

from collections.abc import Iterator
from typing import NamedTuple

from ...training.history import Moment
from ...training.steppers import InFrame
from .run import TaskRun

RATES = (0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1, 3)
SECONDS_A_FRAME = 0.01


class Trial(NamedTuple):
    moment: Moment
    diverged: bool = False


def sweep(like: TaskRun, epochs: int, trials: dict[float, Trial]) -> Iterator[None]:
    """Fills in `trials`, and yields after each frame's share of the work."""
    run, settings = TaskRun(like.task, like.task.new_model(), like.gauge), like.settings
    start = run.now

    def hear(error: Exception | None) -> None:
        trials[run.settings.rate] = Trial(run.now, diverged=bool(error))
        if error or run.now.age == epochs:
            stepper.stop()

    stepper = InFrame(hear)
    for rate in RATES:
        run.go_to(start)
        run.retune(settings._replace(rate=rate))
        stepper.start(run)
        while stepper.run:
            yield
            stepper.work(epochs, SECONDS_A_FRAME)
