"""A model as the array compiler takes it: a function of arrays, and where its knobs lie."""

from array import array
from collections.abc import Callable, Sequence
from math import prod
from typing import Any, NamedTuple

from ...engine import MLP, Value, cross_entropy, dropout
from ...engine.layers import filled
from ...engine.losses import Loss
from ...engine.training import Model
from ..choosing import is_matrices
from ..knobs import flat
from .views import View, dense


class Form(NamedTuple):
    model: Callable[[Any], Any]
    loss: Loss
    views: dict[Value, View]
    knobs: Sequence[Value]  # the model's own, in the order that they lie in

    def numbers(self) -> "array[float] | None":
        """For an evaluator to load. None has it read the knobs one by one, which needs no copy."""
        return None if self.views.keys() == set(self.knobs) else flat(self.knobs)


def form_of(
    model: Model,
    knobs: Sequence[Value],
    loss: Loss = cross_entropy,
    turned: Sequence[Value] | None = None,
) -> Form:
    if isinstance(model, MLP) and is_matrices(model, turned, loss):
        return as_matrices(model, loss)
    return Form(model, loss, views_of(knobs), knobs)


def views_of(knobs: Sequence[Value]) -> dict[Value, View]:
    views, start = {}, 0
    for knob in knobs:
        views[knob] = dense("knobs", (1, *knob.shape), start)
        start += prod(knob.shape)
    return views


def as_matrices(network: MLP, loss: Loss) -> Form:
    """Each neuron's weights and bias lie in a row, so a layer's already are a matrix."""
    views: dict[Value, View] = {}
    layers, start = [], 0
    for layer in network.layers:
        inputs, neurons = len(layer.neurons[0].weights), len(layer.neurons)
        weights, biases = Value(filled((inputs, neurons))), Value(filled((neurons,)))
        views[weights] = View("knobs", start, (1, inputs, neurons), (0, 1, inputs + 1))
        views[biases] = View("knobs", start + inputs, (1, neurons), (0, inputs + 1))
        layers.append((weights, biases, layer.neurons[0].activation))
        start += neurons * (inputs + 1)

    def scores(row: Any) -> Any:
        if row.shape != layers[0][0].shape[:1]:
            given = len(row) if len(row.shape) == 1 else f"the shape {row.shape}"
            raise ValueError(f"Expected {layers[0][0].shape[0]} inputs, but got {given}.")
        for depth, (weights, biases, activation) in enumerate(layers):
            row = (dropout(row, network.dropout) if depth else row) @ weights + biases
            row = activation(row) if activation else row
        return row[0] if row.shape == (1,) else row

    def on_a_list(scores: Any, answer: Any) -> Value:
        return loss(list(scores) if scores.shape else scores, answer)

    return Form(scores, loss if loss is cross_entropy else on_a_list, views, network.parameters())
