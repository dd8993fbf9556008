"""One network learning one task, a slice of time after another.

Only whole epochs ever show, so a run is the same however its work fell into frames.
"""

import math
from array import array
from collections.abc import Sequence
from time import perf_counter

from ..compiler.trainer import Snapshot, Trainer
from ..engine import MLP
from .gauge import Gauge
from .history import Moment, is_milestone, next_milestone
from .parts import OPTIMIZERS
from .settings import Settings
from .task import Task

RUNAWAY = 1e9  # a loss or a knob of this size is not coming back


class Diverged(Exception):
    """The next epoch blows up. The run stands at the one before."""


class Run:
    def __init__(self, task: Task, model: MLP, gauge: Gauge, past: Sequence[Moment] = ()) -> None:
        """`past` is a history to carry on from."""
        self.task, self.model, self.gauge = task, model, gauge
        self.settings = self.trained_with = task.settings
        self.parameters = model.parameters()
        last = past[-1] if past else Moment(0, None, None, None, knob_numbers(model))
        self.now = self.measure(last.epoch, last.knobs, last.memories)
        self.history = [*past[:-1], self.now]
        self.trainer: Trainer | None = None
        self.steps_taken: int | None = None  # since `now`; None if the trainer is somewhere else
        self.steps_per_second = 0.0
        self.careful = False

    def model_now(self) -> MLP:
        for knob, number in zip(self.parameters, self.now.knobs, strict=True):
            knob.data = number
        return self.model

    def measure(
        self, epoch: int, knobs: Sequence[float], memories: "tuple[array[float], ...]"
    ) -> Moment:
        (losses, _, hits), learned = self.gauge.mark(knobs), self.task.learned
        accuracy = mean(hits[learned:] or hits) if self.task.data.classes else None
        train_loss, test_loss = mean(losses[:learned]), mean(losses[learned:])
        return Moment(epoch, train_loss, test_loss, accuracy, knobs, memories)

    def retune(self, settings: Settings) -> None:
        """Carry on from this moment under other settings for training."""
        if settings["optimizer"] != self.settings["optimizer"]:
            self.history = [moment._replace(memories=()) for moment in self.history]
            self.now = self.now._replace(memories=())
        if any(settings[key] != self.settings[key] for key in ("optimizer", "batchSize")):
            self.trainer = None
        self.settings = settings
        self.go_to(self.now)

    def go_to(self, moment: Moment) -> None:
        """Later moments stay until training goes on from here."""
        self.now, self.steps_taken, self.careful = moment, None, False

    def set_knob(self, index: int, number: float) -> None:
        knobs = array("f", self.now.knobs)
        knobs[index] = number
        edited = self.measure(self.now.epoch, knobs, self.now.memories)
        if has_run_away(edited):
            raise Diverged
        self.record(edited)
        self.go_to(edited)

    def train(self, goal: float, deadline: float) -> None:
        """Work toward epoch `goal` until the clock says `deadline`, or a milestone is reached."""
        trainer = self.ready_trainer(deadline)
        if trainer is None:
            return
        per_epoch = len(trainer.batches)
        affordable = int((deadline - perf_counter()) * self.steps_per_second / per_epoch)
        epochs = min(goal, next_milestone(self.now.epoch)) - self.now.epoch
        # Measuring a large network costs a good part of an epoch, so slow epochs go in pairs.
        most = 1 if self.careful else 2 if self.steps_taken else max(2, affordable)
        epochs = max(1, int(min(epochs, most)))
        if (self.steps_taken or 0) > epochs * per_epoch:  # the goal has come nearer meanwhile
            return self.go_to(self.now)
        if not self.take_steps(trainer, epochs * per_epoch, deadline, may_stop=epochs <= 2):
            return
        knobs, _, *memories = (array("f", part) for part in trainer.snapshot().arrays)
        moment = self.measure(self.now.epoch + epochs, knobs, tuple(memories))
        if has_run_away(moment):
            self.go_to(self.now)
            if epochs == 1:
                raise Diverged
            self.careful = True  # go over that stretch again, to find its last good epoch
        else:
            self.record(moment)
            self.now, self.steps_taken, self.trained_with = moment, 0, self.settings

    def take_steps(self, trainer: Trainer, wanted: int, deadline: float, may_stop: bool) -> bool:
        taken = self.steps_taken or 0
        while taken < wanted:
            began = perf_counter()
            steps = wanted - taken
            if may_stop:
                steps = min(steps, max(1, int((deadline - began) * self.steps_per_second)))
            trainer.run(steps)
            self.steps_taken = taken = taken + steps
            ended = perf_counter()
            self.steps_per_second = steps / max(ended - began, 1e-4)  # a browser's clock is coarse
            if ended >= deadline:
                break
        return taken == wanted

    def ready_trainer(self, deadline: float) -> Trainer | None:
        settings = self.settings
        if self.trainer is None:
            size = None if settings["batchSize"] == "all" else settings["batchSize"]
            optimizer = OPTIMIZERS[settings["optimizer"]].make(self.parameters)
            points = self.task.points[: self.task.learned]
            self.trainer = Trainer(self.model, points, optimizer, self.task.head.loss, size)
            self.steps_per_second = 0.0
        trainer, optimizer = self.trainer, self.trainer.optimizer
        while not trainer.ready:
            if perf_counter() >= deadline:
                return None
            trainer.prepare()
        if self.steps_taken is None:
            knobs = array("f", self.now.knobs).tobytes()
            blank = bytes(len(knobs))
            memories = [*map(bytes, self.now.memories)] or [blank] * len(optimizer.blank_memory)
            trainer.restore(Snapshot((knobs, blank, *memories), 0))
            penalty, strength = settings["regularization"], settings["regularizationRate"]
            optimizer.rate = settings["learningRate"]
            optimizer.l1, optimizer.l2 = (strength * (penalty == name) for name in ("L1", "L2"))
            self.steps_taken = 0
        return trainer

    def record(self, moment: Moment) -> None:
        history = self.history
        while history and (history[-1].epoch >= moment.epoch or history[-1].epoch > self.now.epoch):
            history.pop()
        if len(history) > 1 and not is_milestone(history[-1].epoch):
            history.pop()
        history.append(moment)


def knob_numbers(model: MLP) -> Sequence[float]:
    return array("f", [knob.data for knob in model.parameters()])


def mean(values: Sequence[float]) -> float | None:
    return sum(values) / len(values) if values else None


def has_run_away(moment: Moment) -> bool:
    sizes = moment.train_loss or 0.0, math.hypot(*moment.knobs)
    rest = (moment.test_loss or 0.0) + sum(map(sum, moment.memories))
    return not (all(size < RUNAWAY for size in sizes) and math.isfinite(rest))
