"""A classifier that trains."""

import math
from collections.abc import Sequence
from typing import Any

from ....compiler import Trainer
from ....engine import MLP, Adam
from ....training.checkpoint import pack
from ....training.history import Moment
from ....training.run import Run
from ....ui.controls import button, readout
from ....ui.figure import action, view
from ....ui.markup import Html, join
from ....ui.numbers import counted, fixed
from ....ui.run_figure import RunFigure
from .classifier import Classifier
from .data import DAYS, points_of

RATE = 0.01


class TrainableClassifier(Classifier, RunFigure[Run]):
    data = DAYS
    steps_a_frame = 1  # slow enough to watch the shape form
    frame_seconds = 1.0  # it never needs them, so a frame always takes just that many steps
    blow_up = (
        "It went back to step {age:,}. A later one gave numbers that are too large or undefined, "
        "as the log of a negative is. Try another activation."
    )

    def new_model(self) -> MLP:
        raise NotImplementedError

    def begin(self) -> None:
        super().begin()
        self.use(self.new_model(), self.data)
        self.open_run(())

    def new_run(self, past: Sequence[Moment]) -> Run:
        """From the model as it stands, or from the end of `past`."""
        model, points = self.model, points_of(self.data)

        def make_trainer() -> Trainer:
            return Trainer(model, points, Adam(model.parameters(), RATE))

        run = Run(model, make_trainer, self.gauge.grade, past)
        run.model_now()
        return run

    def due(self, seconds: float, reduced_motion: bool) -> float:
        return self.steps + self.steps_a_frame

    def moved_on(self) -> None:
        self.run.model_now()

    @property
    def knobs(self) -> Sequence[float]:
        return self.run.now.knobs

    @property
    def accuracy(self) -> float:
        return 100 * self.run.now.measures["accuracy"]

    def choices_made(self) -> Sequence[str]:
        return []

    def keep(self) -> dict[str, Any]:
        return pack(self.run.so_far)

    @action
    def step(self) -> None:
        self.advance(1)

    def advance(self, steps: int) -> None:
        """At once."""
        self.halt()
        self.run.goal, self.trouble = math.inf, ""
        self.stepper.start(self.run)
        self.stepper.work(self.steps + steps, math.inf)

    def more_buttons(self) -> Html:
        return button("Step", f"{self.name}.step")

    @view
    def readouts(self) -> Html:
        loss = self.run.now.train_loss or 0.0
        return join(
            readout("steps", "steps", str(self.steps)),
            readout("loss", "loss", fixed(loss, 3) if math.isfinite(loss) else "none", "loss"),
            readout("accuracy", "accuracy", fixed(self.accuracy, 0), "yes", "%"),
            readout("knobs", "knobs", str(len(self.knobs))),
        )

    @view
    def status(self) -> str:
        if self.training or self.trouble or not self.steps:
            return super().status()
        return f"Paused after {counted(self.steps, 'step')}, with {self.accuracy:.0f}% right."
