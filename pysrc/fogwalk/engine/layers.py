"""Parts for models that work on arrays. They are plain arithmetic, with no slopes of their own."""

import math
from array import array
from random import Random
from typing import Any

from .arithmetic import choose, equals, larger
from .arrays import Array, Shape, along, as_data, as_mask, data_of, reshape, shape_of, sum_to
from .functions import concatenate, where
from .hints import hinting
from .indexing import require
from .module import Module
from .network import Weight
from .value import Value, as_value

SKIP = -1  # the label of a row that is not to be scored


def filled(shape: Shape, number: float = 0.0) -> Array:
    return Array(array("f", [number]) * math.prod(shape), shape)


def noise(shape: Shape, spread: float, random: Random | None) -> Array:
    """Numbers from a bell curve. With no `random` they are zeros, to be loaded over."""
    if random is None:
        return filled(shape)
    return Array(array("f", [random.gauss(0, spread) for _ in range(math.prod(shape))]), shape)


class Dense(Module):
    """A layer of neurons with no activation, as one matrix: a column of weights for each."""

    def __init__(
        self, inputs: int, neurons: int, random: Random | None, spread: float | None = None
    ) -> None:
        spread = inputs**-0.5 if spread is None else spread
        self.weights = Weight(noise((inputs, neurons), spread, random))
        self.bias = Value(filled((neurons,)))

    def __call__(self, inputs: Any) -> Value:
        return self.weights.__rmatmul__(inputs) + self.bias


class LayerNorm(Module):
    """Levels each row to a mean of 0 and a spread of 1, then scales and shifts it by knobs."""

    def __init__(self, width: int) -> None:
        self.gain, self.bias = Value(filled((width,), 1.0)), Value(filled((width,)))

    def __call__(self, rows: Value) -> Value:
        centred = rows - rows.mean(-1, keepdims=True)
        variance = (centred * centred).mean(-1, keepdims=True)
        return centred * (variance + 1e-5) ** -0.5 * self.gain + self.bias


def gelu(x: Value) -> Value:
    """A ReLU with a rounded corner: GPT-2's ½x(1 + tanh(√(2/π)(x + 0.044715x³)))."""
    steepness = math.sqrt(2 / math.pi)
    return x * (0.5 + 0.5 * (x * (steepness + x * x * (0.044715 * steepness))).tanh())


def lowered(scores: Value, axis: int = -1) -> Value:
    """Lowering a row's scores alike changes no chance, and keeps exp from overflowing."""
    scores = as_value(scores)
    top: float = along("largest", data_of(scores), axis)
    return scores - top


@hinting
def softmax(scores: Value, axis: int = -1) -> Value:
    """Turns each row of scores into shares that add up to 1."""
    raised = lowered(scores, axis).exp()
    return raised * (1 / raised.sum(axis, keepdims=True))


@hinting
def log_softmax(scores: Value, axis: int = -1) -> Value:
    """The log of those shares, which is exact even where one is too small to hold."""
    scores = lowered(scores, axis)
    return scores - scores.exp().sum(axis, keepdims=True).log()


def surprises(scores: Value, labels: Any) -> Value:
    """For each row of scores, minus the log of its label's chance. 0 where the label is SKIP."""
    if scores.shape[-1:] == (1,):  # one score stands for "yes", against a fixed 0 for "no"
        scores = concatenate([filled(scores.shape), scores], -1)
    labels, (*rows, count) = data_of(labels), scores.shape
    if shape_of(labels) == (*rows, 1):
        labels = reshape(labels, tuple(rows))
    if shape_of(labels) != tuple(rows):
        raise ValueError(
            f"Scores of shape {scores.shape} need labels of shape {tuple(rows)}, "
            f"not {shape_of(labels)}."
        )
    require(labels, range(SKIP if rows else 0, count), "A label")
    scores = lowered(scores)
    is_right = as_mask(equals(reshape(labels, (*rows, 1)), as_data(range(count))))
    right = where(is_right, scores, 0.0).sum(-1)  # not a product, since a score may be −infinity
    return (scores.exp().sum(-1).log() - right) * is_scored(labels)


class MeanSurprise(Value):
    """It knows its labels, so that a batch can give each label an equal say."""

    __slots__ = ("labels",)

    def __init__(self, scores: Value, labels: Any) -> None:
        self.labels = data_of(labels)
        total = surprises(scores, labels).sum()
        mean = total / larger(count_scored(self.labels), 1.0)
        super().__init__(mean.data, [(mean, 1.0)], "mean")


def count_scored(labels: Any) -> float:
    count: float = sum_to(is_scored(labels), ())
    return count


def is_scored(labels: Any) -> float:
    return choose(labels - SKIP, 1.0, 0.0)
