"""A trained network bends the plane, one move at a time. Then another learns to, as we watch."""

import math
from collections.abc import Sequence
from functools import cached_property
from itertools import accumulate
from typing import Any

from ....compiler import Trainer
from ....draw.chart import Chart, Place, Scale, still_axes, svg
from ....draw.contours import closed_lines, trace_lines
from ....draw.shading import grid
from ....engine import MLP, Adam, Value, cross_entropy
from ....engine.network import Activation
from ....training.gauge import Gauge
from ....ui.controls import radios, slider
from ....ui.figure import Figure, action, aside, drawing, view
from ....ui.markup import Html, join
from ...learning.network.data import INPUTS, points_of
from ...learning.network.trainable import RATE, TrainableClassifier
from .data import HOOKS
from .sheet import SIZES, Lines, Sheet, straight_fence, turned_to_match

STEPS, SEED, TRACED = 400, 40, 240  # from this seed, each layer has a share of the work
MOVES = 2 * (len(SIZES) - 2)
ACTIVATIONS: dict[str, Activation] = {
    "Tanh": Value.tanh,
    "Sigmoid": Value.sigmoid,
    "ReLU": Value.relu,
    "Linear": None,
}
STARTS = {"A": 0, "B": 2, "C": 1, "All zero": 0}  # seeds
SQUASHING = Chart(Scale(-3, 3), Scale(-1.5, 2))


def on_the_plane(lines: Lines) -> Lines:
    """From percent of the picture. A few of each line's corners are enough."""
    thinned = [[*line[:-1:4], line[-1]] for line in lines]
    return [[INPUTS.place(x / 100, y / 100) for x, y in line] for line in thinned]


class Bend(Figure):
    moves = 0.0

    @cached_property
    def model(self) -> MLP:
        model = MLP(SIZES, SEED)
        trainer = Trainer(model, points_of(HOOKS), Adam(model.parameters(), RATE))
        trainer.run(STEPS)
        trainer.store()
        return model

    @property
    def knobs(self) -> list[float]:
        return [knob.data for knob in self.model.parameters()]

    @cached_property
    def sheet(self) -> Sheet:
        gauge = Gauge(self.model, cross_entropy, points_of(HOOKS))
        (scores,) = gauge.survey(self.knobs, gauge.scores, grid(INPUTS, TRACED, TRACED))
        yes, fence = closed_lines(scores, TRACED, 0.0), trace_lines(scores, TRACED, 0.0)
        return Sheet(
            self.model, 11, {"tint": on_the_plane(yes), "yes boundary": on_the_plane(fence)}
        )

    @cached_property
    def poses(self) -> list[list[Place]]:
        poses = [self.sheet.at(stage, self.knobs)[1] for stage in range(MOVES + 1)]
        return list(accumulate(poses, lambda last, pose: turned_to_match(pose, last)))

    def keep(self) -> object:
        return self.moves

    def restore(self, kept: Any) -> None:
        self.set_moves(kept)

    @action
    def set_moves(self, moves: float) -> None:
        self.moves = Scale(0, MOVES).clamp(moves)

    @drawing
    def marks(self) -> Html:
        stage = min(int(self.moves), MOVES - 1)
        share, pairs = self.moves - stage, zip(*self.poses[stage : stage + 2], strict=True)
        places = [(x + share * (u - x), y + share * (v - y)) for (x, y), (u, v) in pairs]
        return svg(self.sheet.draw(places))

    def strip(self) -> Html:
        """The sheet as it comes in, and as each layer hands it on. The build draws it, once."""
        return join(svg(self.sheet.draw(places)) for places in self.poses[::2])

    @property
    def move(self) -> str:
        if not self.moves:
            return "as it comes"
        layer, squashing = divmod(math.ceil(self.moves) - 1, 2)
        return f"layer {layer + 1} {'squashes' if squashing else 'stretches'}"

    @view
    def control(self) -> Html:
        limits = {"min": 0, "max": MOVES, "step": 0.05}
        return slider("The plane", "bend.set_moves", self.moves, self.move, "", **limits)

    @view
    def status(self) -> str:
        if not self.moves:
            return "No straight fence can part these hooks. The network’s fence has to wind."
        if self.moves == MOVES:
            return "The same dots, and the same fence. From here it is straight."
        if "stretches" in self.move:
            return "The weights turn, stretch and lean the whole sheet at once."
        return "Tanh leaves the middle alone, and crowds the rest against the edges."


class Workshop(TrainableClassifier):
    title = "A network that bends the plane"
    data, steps_a_frame = HOOKS, 3
    activation, start = "Tanh", "A"

    def new_model(self) -> MLP:
        model = MLP(SIZES, STARTS[self.start], ACTIVATIONS[self.activation])
        if self.start == "All zero":
            for knob in model.parameters():
                knob.data = 0.0
        vars(self).pop("sheet", None)
        return model

    @cached_property
    def sheet(self) -> Sheet:
        return Sheet(self.model, 7)

    def choices_made(self) -> Sequence[str]:
        return [self.activation, f"starting weights: {self.start}"]

    def keep(self) -> dict[str, Any]:
        return {"choices": [self.activation, self.start], **super().keep()}

    def restore(self, kept: Any) -> None:
        if not self.training and kept["choices"] != [self.activation, self.start]:
            self.choose(*kept["choices"])
        super().restore(kept)

    def choose(self, activation: str, start: str) -> None:
        if activation in ACTIVATIONS and start in STARTS:
            self.activation, self.start = activation, start
            self.clear()

    @action
    def choose_activation(self, activation: str) -> None:
        self.put_aside()
        self.choose(activation, self.start)

    @action
    def choose_start(self, start: str) -> None:
        self.put_aside()
        self.choose(self.activation, start)

    def after_layer(self, layer: int) -> Html:
        chart, places = self.sheet.at(2 * layer, self.knobs)
        is_last = layer == len(self.model.layers) - 1
        fence = straight_fence(self.model.layers[-1].neurons[0], chart) if is_last else None
        return svg(self.sheet.draw(places), fence)

    @aside
    def first(self) -> Html:
        return self.after_layer(1)

    @aside
    def second(self) -> Html:
        return self.after_layer(2)

    @aside
    def third(self) -> Html:
        return self.after_layer(3)

    @view
    def choices(self) -> Html:
        activations, starts = ({key: key for key in table} for table in (ACTIVATIONS, STARTS))
        return join(
            radios("Activation", "workshop.choose_activation", activations, self.activation),
            radios("Starting weights", "workshop.choose_start", starts, self.start),
        )


def hook_dots() -> Html:
    return svg(
        INPUTS.dot(x, y, "yes ringed" if label else "hollow muted", 3.5 if label else 2.6)
        for (x, y), label in points_of(HOOKS)
    )


def activation_curve(name: str) -> Html:
    activation = ACTIVATIONS[name] or (lambda total: total)
    line = [(x, activation(Value(x)).data) for x in SQUASHING.across.spread(61)]
    return join(still_axes(SQUASHING, 3, 4), svg(SQUASHING.line(line, "yes bold")))
