"""One neuron, given inputs that were worked out by hand from x and y."""

import math
from array import array
from collections.abc import Callable, Sequence
from functools import cache
from typing import Any, NamedTuple

from ....compiler import Trainer
from ....datasets import EDGE
from ....draw.chart import Chart, Place, Scale, still_axes, svg
from ....draw.shading import grid
from ....engine import MLP, Adam, cross_entropy
from ....training.gauge import Gauge
from ....ui.controls import radios, readout
from ....ui.figure import action, drawing, view
from ....ui.markup import Html, join
from ....ui.numbers import fixed
from ...learning.network.classifier import Classifier
from ...learning.network.data import DATA_SETS, REACH, DataSet, points_of
from .data import STRIPES
from .sheet import straight_fence

STEPS, RATE = 2000, 0.05
PLANE = Chart(Scale(-EDGE, EDGE, "x"), Scale(-EDGE, EDGE, "y"))  # the playground's
DATA = {
    key: data._replace(chart=PLANE, inputs=("x", "y"))
    for key, data in {
        "days": DATA_SETS["days"],
        "xor": DATA_SETS["xor"],
        "stripes": STRIPES,
    }.items()
}


class Inputs(NamedTuple):
    of: Callable[[float, float], Place]
    chart: Chart


INPUTS = {
    "x, y": Inputs(lambda x, y: (x, y), PLANE),
    "x², y²": Inputs(lambda x, y: (x * x, y * y), Chart(Scale(-2, 34, "x²"), Scale(-2, 34, "y²"))),
    "x, xy": Inputs(lambda x, y: (x, x * y), Chart(PLANE.across, Scale(-32, 32, "xy"))),
    "sin x, sin y": Inputs(
        lambda x, y: (math.sin(x), math.sin(y)),
        Chart(Scale(-1.1, 1.1, "sin x"), Scale(-1.1, 1.1, "sin y")),
    ),
}


@cache
def pixels_as(key: str, size: int) -> "list[array[float]]":
    places = map(INPUTS[key].of, *grid(PLANE, size, size))
    return [array("f", column) for column in zip(*places, strict=True)]


@cache
def trained(data_key: str, inputs_key: str) -> tuple[Gauge, Sequence[float]]:
    of, grown = INPUTS[inputs_key].of, EDGE / REACH
    points = [(of(grown * x, grown * y), label) for (x, y), label in points_of(DATA[data_key])]
    model = MLP([2, 1])
    trainer = Trainer(model, points, Adam(model.parameters(), RATE))
    trainer.run(STEPS)
    trainer.store()
    return Gauge(model, cross_entropy, points), trainer.numbers()


class ExtraInputs(Classifier):
    data_key, inputs_key = "days", "x, y"
    size = 130  # each pixel's inputs are worked out in Python

    @property
    def data(self) -> DataSet:  # type: ignore[override]
        return DATA[self.data_key]

    @property
    def gauge(self) -> Gauge:  # type: ignore[override]
        return trained(self.data_key, self.inputs_key)[0]

    @property
    def knobs(self) -> Sequence[float]:
        return trained(self.data_key, self.inputs_key)[1]

    @property
    def scores(self) -> Sequence[float]:
        pixels = pixels_as(self.inputs_key, self.size)
        return self.gauge.survey(self.knobs, self.gauge.scores, pixels)[0]

    def keep(self) -> object:
        return [self.data_key, self.inputs_key]

    def restore(self, kept: Any) -> None:
        if kept[0] in DATA and kept[1] in INPUTS:
            self.data_key, self.inputs_key = kept

    @action
    def choose_data(self, key: str) -> None:
        self.data_key = key

    @action
    def choose_inputs(self, key: str) -> None:
        self.inputs_key = key

    @drawing
    def as_seen(self) -> Html:
        chart = INPUTS[self.inputs_key].chart
        dots = [
            chart.dot(x, y, "yes ringed" if label else "hollow", 5 if label else 3.8)
            for (x, y), label in self.gauge.points
        ]
        fence = straight_fence(self.gauge.model.layers[0].neurons[0], chart)
        return join(still_axes(chart, 6, 4), svg(dots, fence))

    @view
    def choices(self) -> Html:
        titles = {key: data.title for key, data in DATA.items()}
        return join(
            radios("Data", "inputs.choose_data", titles, self.data_key),
            radios("Inputs", "inputs.choose_inputs", {key: key for key in INPUTS}, self.inputs_key),
        )

    @view
    def readouts(self) -> Html:
        return readout("accuracy", "accuracy", fixed(self.accuracy, 0), "yes", "%")

    @view
    def status(self) -> str:
        if self.accuracy == 100:
            return "With these inputs, one straight fence is enough."
        return f"With these inputs, the neuron gets {self.accuracy:.0f}% right. Try others."
