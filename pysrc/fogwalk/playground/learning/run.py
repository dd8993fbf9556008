"""A network learning one task, epoch by epoch, under settings that can change as it goes."""

from array import array
from collections.abc import Sequence
from functools import partial
from typing import NamedTuple
from weakref import proxy
from zlib import crc32

from ...compiler import Column, Trainer
from ...engine import MLP
from ...engine.optimizers import pruning
from ...training.gauge import Gauge
from ...training.history import Moment
from ...training.run import Run
from ..settings.parts import OPTIMIZERS
from ..settings.schema import SETTINGS, TRAINING, Settings, differences
from .plane import Plane
from .task import Task

RECIPE_KEYS = [key for key, setting in SETTINGS.items() if setting.changes == TRAINING]
COMPILED_IN = {"optimizer", "batchSize", "dropout"}  # a change of these needs a new trainer
FEWEST_EPOCHS = 2  # between measurements, which for a large network cost a good part of an epoch


class Hyperparameters(NamedTuple):
    """How a stretch of a run was trained."""

    values: tuple[object, ...]  # for RECIPE_KEYS
    then_edited: bool = False  # a knob was typed over at its end

    @staticmethod
    def of(settings: Settings) -> "Hyperparameters":
        return Hyperparameters(tuple(map(settings.at, RECIPE_KEYS)))

    def applied_to(self, settings: Settings) -> Settings:
        return settings.with_values(**dict(zip(RECIPE_KEYS, self.values, strict=True)))


class TaskRun(Run):
    model: MLP

    def __init__(self, task: Task, model: MLP, gauge: Gauge, past: Sequence[Moment] = ()) -> None:
        self.task, self.gauge = task, gauge
        self.plane = Plane(task, task.data.axes)
        self.settings, self.recipe = task.settings, Hyperparameters.of(task.settings)
        # With no cycle, a run's compiled code is freed the moment that the run is replaced.
        new_trainer = partial(TaskRun.new_trainer, proxy(self))
        super().__init__(model, new_trainer, gauge.grade, past, in_epochs=True, rewinds=True)

    def new_trainer(self) -> Trainer:
        size = None if self.settings.batch_size == "all" else self.settings.batch_size
        optimizer = pruning(OPTIMIZERS[self.settings.optimizer].make)(self.parameters)
        points = self.task.points[: self.task.learned]
        self.model.dropout = self.settings.dropout
        seed = crc32((self.settings.weight_seed or self.settings.seed).encode())  # of its masks
        return Trainer(
            self.model, points, optimizer, self.task.scoring.loss, size, seed, shuffle=False
        )

    def retune(self, settings: Settings) -> None:
        """Carry on from this moment under other settings for training."""
        old, self.settings, self.recipe = self.settings, settings, Hyperparameters.of(settings)
        if COMPILED_IN.intersection(differences(old, settings)):
            self.drop_trainer()
        self.go_to(self.now)

    def resume(self) -> None:
        super().resume()
        settings, optimizer = self.settings, self.trainer.optimizer
        optimizer.rate = settings.rate
        optimizer.l1, optimizer.l2 = settings.penalty_for("L1"), settings.penalty_for("L2")

    def optimizer_state(self) -> "tuple[array[float], ...]":
        """Another optimizer's state is of no use to this one, but stays with its moment."""
        trained_with = (self.now.recipe or self.recipe).applied_to(self.settings)
        is_same = trained_with.optimizer == self.settings.optimizer
        return self.now.optimizer_state if is_same else ()

    def set_knob(self, index: int, number: float) -> None:
        knobs = array("f", self.now.knobs)
        knobs[index] = number
        self.set_knobs(knobs)
        recipe = (self.now.recipe or self.recipe)._replace(then_edited=True)
        self.replace_now(self.now._replace(recipe=recipe))
        self.go_to(self.now)

    def look_along(self, axes: tuple[int, ...]) -> None:
        self.plane = Plane(self.task, axes)

    def next_stop(self, affordable: int) -> float:
        epochs = max(FEWEST_EPOCHS, affordable // self.steps_each)
        return min(self.now.age + epochs, self.next_milestone(self.now.age))

    def survey(self, knobs: Column, neurons: range, size: int) -> Sequence[Column]:
        """What some neurons say at each pixel of a square picture."""
        return self.gauge.survey(knobs, neurons, self.plane.grid(size))
