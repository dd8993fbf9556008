"""When to train, how much to a frame, and when to stop."""

import math

from ...training.history import has_levelled_off
from ...training.steppers import InFrame
from ...ui.numbers import counted
from ..messages import Messages, explain_divergence
from .bench import Bench

TRAINING_SECONDS = {"normal": 0.007, "max": 0.013}
PASSING_FRAMES = 120


class Coach:
    def __init__(self, bench: Bench, messages: Messages) -> None:
        self.bench, self.messages = bench, messages
        self.stepper = InFrame(self.hear)
        self.goal: float = 0  # the epoch to train to
        self.passing_frames = 0

    @property
    def training(self) -> bool:
        return self.goal == math.inf

    @property
    def busy(self) -> bool:
        bench = self.bench
        return bool(bench.building or (bench.plan.data.size and self.goal > bench.run.now.age))

    @property
    def is_passing(self) -> bool:
        """Whether the run has only just begun by itself, as one does at each notch of a slider."""
        return self.passing_frames > 0

    def meet_new_run(self, carry_on: bool) -> None:
        self.stepper.stop()
        self.goal = math.inf if carry_on and self.training else 0
        self.passing_frames = PASSING_FRAMES if self.training else 0
        self.messages.say("")

    def train(self, epochs: float = math.inf) -> None:
        if epochs < math.inf:
            self.bench.finish_building()
        epoch = self.bench.run.now.age
        self.goal = (epoch if self.training else max(self.goal, epoch)) + epochs
        self.passing_frames = 0

    def pause(self, reason: str = "Paused") -> None:
        self.bench.finish_building()
        self.goal = self.passing_frames = 0
        self.stepper.stop()
        self.messages.say(f"{reason} after {counted(self.bench.run.now.age, 'epoch')}.")

    def work(self) -> None:
        """One frame's share of compiling or training."""
        if self.bench.building:
            return self.bench.build_for_a_frame()
        self.passing_frames -= 1
        run, settings = self.bench.run, self.bench.plan.settings
        self.stepper.start(run)
        goal = self.goal if settings.speed == "max" else run.now.age + 1
        self.stepper.work(goal, TRAINING_SECONDS[settings.speed])

    def hear(self, error: Exception | None) -> None:
        run, settings = self.bench.run, self.bench.plan.settings
        if error or run.now.age == self.goal:
            self.pause()
        elif settings.stops_when_level and has_levelled_off(run.history):
            self.pause("The loss levelled off")
        if error:
            self.messages.warn(explain_divergence(settings, run.now.age))
