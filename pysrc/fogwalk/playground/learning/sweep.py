"""The same network, from the same start, trained at one learning rate after another."""

from collections.abc import Iterator
from time import perf_counter
from typing import NamedTuple

from ...training.history import Moment
from ...training.run import BlewUp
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
    for rate in RATES:
        run.go_to(start)
        run.retune(settings._replace(rate=rate))
        try:
            while run.now.age < epochs:
                yield
                deadline = perf_counter() + SECONDS_A_FRAME
                while run.now.age < epochs and perf_counter() < deadline:
                    run.work(epochs, deadline)
                trials[rate] = Trial(run.now)
        except BlewUp:
            trials[rate] = Trial(run.now, diverged=True)
