"""A classifier that trains."""

import math
from collections.abc import Sequence
from typing import Any

from ....compiler import Trainer
from ....engine import MLP, Adam
from ....training.history import Moment
from ....training.records import keep_run, past_of
from ....training.run import BlewUp, Run
from ....ui.controls import readout
from ....ui.figure import action, view
from ....ui.markup import Html, join
from ....ui.numbers import counted, fixed
from ...buttons import train_buttons
from .classifier import Classifier
from .data import DAYS, DataSet, points_of

RATE = 0.01


class TrainableClassifier(Classifier):
    data = DAYS
    steps_a_frame = 1  # slow enough to watch the shape form

    def __init__(self, name: str) -> None:
        self.name = name
        self.reset()

    def new_model(self) -> MLP:
        raise NotImplementedError

    def begin(self, data: DataSet) -> None:
        self.use(self.new_model(), data)
        self.start_run()

    def start_run(self, past: Sequence[Moment] = ()) -> None:
        """From the model as it stands, or from the end of `past`."""

        def make_trainer() -> Trainer:
            return Trainer(self.model, points_of(self.data), Adam(self.model.parameters(), RATE))

        self.run = Run(self.model, make_trainer, self.gauge.grade, past)
        self.run.model_now()
        self.playing = self.broke = False

    @property
    def knobs(self) -> Sequence[float]:
        return self.run.now.knobs

    @property
    def steps(self) -> int:
        return self.run.now.age

    @property
    def accuracy(self) -> float:
        return 100 * self.run.now.measures["accuracy"]

    def keep(self) -> dict[str, Any]:
        return keep_run(self.run)

    def restore(self, kept: Any) -> None:
        if not self.playing:  # another tab does not interrupt this one's training
            self.start_run(past_of(kept, len(self.knobs)))

    @action
    def reset(self) -> None:
        self.begin(self.data)

    @action
    def train(self) -> None:
        self.playing = True

    @action
    def pause(self) -> None:
        self.playing = False

    @action
    def step(self) -> None:
        self.playing = False
        self.advance(1)

    def tick(self, seconds: float, reduced_motion: bool) -> None:
        self.advance(self.steps_a_frame)

    def advance(self, steps: int) -> None:
        try:
            self.run.train(self.steps + steps)
        except BlewUp:
            self.playing, self.broke = False, True
        self.run.model_now()

    @view
    def buttons(self) -> Html:
        return train_buttons(self.name, self.playing, step=True)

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
        if self.broke:
            return (
                "Stopped at the last good step: the next gave numbers that are too large or "
                "undefined, as the log of a negative is. Try another activation."
            )
        if self.playing:
            return "Training. It goes on until you press Pause."
        if not self.steps:
            return "Not trained yet."
        return f"Paused after {counted(self.steps, 'step')}, with {self.accuracy:.0f}% right."
