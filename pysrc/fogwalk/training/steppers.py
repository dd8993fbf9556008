"""Whoever takes a run's steps: this thread, a little in each frame, or workers."""

import math
from collections.abc import Callable
from time import perf_counter

from .run import BlewUp, Run

Hear = Callable[[Exception | None], None]  # called after each stretch, or with why it has given up


class Stepper:
    """Trains one run at a time toward its `goal`."""

    run: Run | None = None
    waiting = False  # for its turn

    def __init__(self, hear: Hear) -> None:
        self.hear = hear

    def start(self, run: Run) -> None:
        """Call it again once the goal has been reached and moved on."""
        self.run = run

    def stop(self) -> None:
        """At once. Nothing more is heard."""
        self.run = None

    def work(self, age: float, seconds: float) -> None:
        """One frame's share, if it works in frames: up to this age, and for about this long."""


class InFrame(Stepper):
    """Learns how quick the steps are, measuring included, so as to take as many as fit."""

    speed, stop_at = 0.0, math.inf

    def start(self, run: Run) -> None:
        self.speed = self.speed if run is self.run else 0.0
        super().start(run)

    def work(self, age: float, seconds: float) -> None:
        deadline = perf_counter() + seconds
        while (run := self.run) and run.now.age < min(age, run.goal):
            if (began := perf_counter()) > deadline:
                return
            before = run.now
            try:
                self.take_steps(run, min(age, run.goal), min(deadline - began, 1))
            except (BlewUp, ValueError, MemoryError) as error:
                return self.hear(error)
            if run.now is not before:
                self.hear(None)

    def take_steps(self, run: Run, age: float, seconds: float) -> None:
        began, affordable = perf_counter(), max(1, int(seconds * self.speed))
        if not run.trainer.ready:
            self.speed = 0.0
            run.trainer.prepare()
            return
        if not run.taken:
            self.stop_at = run.next_stop(affordable)
        steps = run.train(int(min(self.stop_at, age)), affordable)
        self.speed = steps / max(perf_counter() - began, 1e-4)  # a browser's clock is coarse
