"""The 2-8-8-1 network, and what the reader can change about it."""

from collections.abc import Sequence
from typing import Any

from ....draw.chart import svg
from ....draw.curves import axes, draw_lines, frame, run_lines
from ....draw.shading import grid
from ....engine import MLP, Value
from ....engine.network import Activation
from ....ui.controls import button, checkbox, select
from ....ui.figure import action, aside, view
from ....ui.markup import Html, join
from .data import DATA_SETS, INPUTS
from .trainable import TrainableClassifier

SIZES = (2, 8, 8, 1)
HURRIED = 25  # steps a frame


class Network(TrainableClassifier):
    title = "A network of two layers"
    squash = True
    own_activation: Activation = None
    own_formula: Any = None  # the same, as plain data
    data_key = "days"

    def new_model(self) -> MLP:
        activation = (self.own_activation or Value.tanh) if self.squash else None
        return MLP(SIZES, seed=0, activation=activation)

    def choices_made(self) -> Sequence[str]:
        activation = "your own activation" if self.own_activation else "tanh"
        return [self.data.title, activation if self.squash else "no squash"]

    def keep(self) -> dict[str, Any]:
        return {"choices": [self.data_key, self.squash, self.own_formula], **super().keep()}

    def restore(self, kept: Any) -> None:
        if not self.training and kept["choices"] != self.keep()["choices"]:
            key, squash, formula = kept["choices"]
            data, activation = DATA_SETS[key], None
            if formula:
                from ..activation import as_function, read

                activation = as_function(read(*formula))
            self.data_key, self.squash = key, bool(squash)
            self.own_activation, self.own_formula = activation, formula
            self.data = data
            self.clear()
        super().restore(kept)

    @action
    def choose_data(self, key: str) -> None:
        self.put_aside()
        self.data_key, self.data = key, DATA_SETS[key]
        self.clear()

    @action
    def set_squash(self, squash: bool) -> None:
        self.put_aside()
        self.squash = squash
        self.clear()

    @action
    def use_activation(self, activation: Activation = None, formula: Any = None) -> None:
        self.put_aside()
        self.own_activation, self.own_formula, self.squash = activation, formula, True
        self.clear()

    @action
    def set_hurry(self, hurry: bool) -> None:
        self.steps_a_frame = HURRIED if hurry else 1

    @aside
    def losses(self) -> Html:
        lines = run_lines(self.run.history)
        return svg(draw_lines(frame(lines), lines))

    @aside
    def loss_axes(self) -> Html:
        return svg(axes(frame(run_lines(self.run.history))))

    @view
    def status(self) -> str:
        whose = "Using your own activation. " if self.own_activation and self.squash else ""
        return whose + super().status() + ("" if self.squash else self.one_fence())

    def one_fence(self) -> str:
        """A straight fence crosses the map only if the corners disagree."""
        (corners,) = self.gauge.survey(self.knobs, self.gauge.scores, grid(INPUTS, 2, 2))
        answers = {"yes" if score > 0 else "no" for score in corners}
        if len(answers) > 1:
            return " With no squash, all that it can draw is one straight fence."
        return f" Its one straight fence is off the map, so it says “{answers.pop()}” everywhere."

    @view
    def switches(self) -> Html:
        titles = {key: data.title for key, data in DATA_SETS.items()}
        return join(
            checkbox("Squash", "network.set_squash", self.squash),
            checkbox("Hurry", "network.set_hurry", self.steps_a_frame > 1),
            select("Data", "network.choose_data", titles, self.data_key),
            button("Back to tanh", "network.use_activation") if self.own_activation else None,
        )
