"""A gauge for networks with so many inputs that they are quicker as matrices."""

from array import array
from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any

from ..compiler.choosing import MANY_INPUTS, is_matrices
from ..compiler.evaluator import Column
from ..engine import MLP
from ..engine.losses import Loss
from ..engine.training import Point
from .gauge import Gauge, Probe

if TYPE_CHECKING:
    from ..compiler.arrays.evaluator import ArrayEvaluator

AT_ONCE = 256  # places
MANY_KNOBS = 10_000  # below this a map is shaded sooner number by number, however it is trained


def gauge_for(model: MLP, loss: Loss, points: Sequence[Point], learned: int) -> Gauge:
    inputs = len(model.layers[0].neurons[0].weights)
    is_wide = inputs >= MANY_INPUTS or len(model.parameters()) >= MANY_KNOBS
    kind = WideGauge if is_wide and is_matrices(model, None, loss) else Gauge
    return kind(model, loss, points, learned)


class WideGauge(Gauge):
    @cached_property
    def matrices(self) -> "ArrayEvaluator":
        from ..compiler.arrays.evaluator import ArrayEvaluator
        from ..compiler.arrays.forms import as_matrices

        views = as_matrices(self.model, self.loss).views

        def every_layer(row: Any) -> list[Any]:
            knobs, said = iter(views), []  # each layer's weights, then its biases
            for layer in self.model.layers:
                row, activation = row @ next(knobs) + next(knobs), layer.neurons[0].activation
                said.append(row := activation(row) if activation else row)
            return said

        inputs = len(self.model.layers[0].neurons[0].weights)
        return ArrayEvaluator(every_layer, [(inputs,)], views, examples=AT_ONCE)

    def probe(self, neurons: range, columns: Sequence[Column]) -> Probe:
        return self.probe_rows(neurons, side_by_side(columns).tobytes(), columns)

    @cached_property
    def at_points(self) -> Probe:
        rows = b"".join([array("f", inputs) for inputs, _ in self.points])
        return self.probe_rows(self.scores, rows, None)

    def probe_rows(self, neurons: range, rows: bytes, places: object) -> Probe:
        def ask(knobs: Column) -> list[Column]:
            self.matrices.load(array("f", knobs))
            said = self.matrices.rows(rows, len(rows) // (4 * self.matrices.width))
            return [said[neuron :: len(self.neurons)] for neuron in neurons]

        return Probe(ask, places)


def side_by_side(columns: Sequence[Column]) -> "array[float]":
    """Row after row."""
    rows = array("f", bytes(4 * len(columns) * len(columns[0])))
    for index, column in enumerate(columns):
        rows[index :: len(columns)] = array("f", column)
    return rows
