"""The plane as a rubber sheet, with a grid ruled on it and the dots stuck to it."""

import math
from collections.abc import Mapping, Sequence
from functools import partial
from itertools import product
from operator import mul
from typing import Any

from ....compiler import Evaluator
from ....draw.chart import Chart, Place, Scale, dotted, shape
from ....engine import MLP, Neuron, Value
from ....ui.markup import Html, join
from ...learning.network.data import INPUTS, points_of
from ...learning.network.fence import facing
from ...learning.valley.scenery import corners
from .data import HOOKS

SIZES = (2, 2, 2, 2, 1)  # two numbers to a layer, so that each layer can be drawn as a plane
MARGIN = 0.06
Lines = Sequence[Sequence[Place]]


def stages(model: MLP, *inputs: Any) -> list[Value]:
    """The inputs, then each hidden layer's totals and what it squashes them to."""
    found = list(map(Value, inputs))
    for layer in model.layers[:-1]:
        said = found[-2:]
        found += [sum(map(mul, neuron.weights, said), neuron.bias) for neuron in layer.neurons]
        found += layer(said)
    return found


def frame_around(xs: Sequence[float], ys: Sequence[float]) -> Chart:
    def scale(numbers: Sequence[float]) -> Scale:
        low, high = min(numbers), max(numbers)
        room = max(MARGIN * (high - low), 1e-3)  # a sheet can be crushed to a point
        return Scale(low - room, high + room)

    return Chart(scale(xs), scale(ys))


def turned_to_match(pose: list[Place], other: list[Place]) -> list[Place]:
    """Either neuron can be either axis, and run either way. Pick the view that moves least."""

    def seen(places: Sequence[Place], view: tuple[bool, ...]) -> list[Place]:
        swap, across, down = view
        places = [(y, x) for x, y in places] if swap else places
        return [(100 - x if across else x, 100 - y if down else y) for x, y in places]

    def movement(view: tuple[bool, ...]) -> float:
        return sum(map(math.dist, seen(pose[::20], view), other[::20]))

    return seen(pose, min(product((False, True), repeat=3), key=movement))


def straight_fence(neuron: Neuron, chart: Chart) -> Html:
    (x, y), (across, up) = facing(neuron)
    reach = sum(abs(end) for scale in chart for end in scale[:2])
    ends = [(x - t * up, y + t * across) for t in Scale(-reach, reach).spread(41)]
    return chart.line(ends, "yes boundary")


class Sheet:
    """`carried` holds more lines to take along, by their CSS class. They lie under the dots."""

    def __init__(
        self, model: MLP, rulings: int, carried: Mapping[str, Lines] | None = None
    ) -> None:
        ruled, along = INPUTS.across.spread(rulings), INPUTS.across.spread(3 * rulings)
        rows = [[(x, y) for x in along] for y in ruled]
        columns = [[(x, y) for y in along] for x in ruled]
        no, yes = ([place for place, label in points_of(HOOKS) if label == k] for k in (0, 1))
        self.parts = {"rulings": rows + columns, **(carried or {}), "no": [no], "yes": [yes]}
        places = [place for part in self.parts.values() for line in part for place in line]
        self.evaluator = Evaluator(partial(stages, model), 2, model.parameters())
        self.evaluator.feed(*zip(*places, strict=True))

    def at(self, stage: int, knobs: Sequence[float]) -> tuple[Chart, list[Place]]:
        """A frame that holds the whole sheet at one stage, and its places in percent of that."""
        xs, ys = self.evaluator(knobs)[2 * stage : 2 * stage + 2]
        chart = frame_around(xs, ys)
        (left, right, _), (bottom, top, _) = chart
        wide, tall = 100 / (right - left), 100 / (top - bottom)
        return chart, [((x - left) * wide, (top - y) * tall) for x, y in zip(xs, ys, strict=True)]

    def draw(self, places: Sequence[Place]) -> Html:
        marks, start = [], 0
        for style, lines in self.parts.items():
            pieces = [places[start : (start := start + len(line))] for line in lines]
            marks.append(
                dots(pieces[0], style) if style in ("no", "yes") else strokes(pieces, style)
            )
        return join(marks)


def strokes(lines: Lines, style: str) -> Html:
    return shape("".join(map(corners, lines)), style)


def dots(places: Sequence[Place], style: str) -> Html:
    """Very short strokes, with a rim: quicker than circles."""
    path = dotted(places)
    return join(shape(path, f"rims {style}"), shape(path, f"spots {style}"))
