"""One knob's slope at one point, found twice: by a nudge, and by backpropagation."""

import math
from collections.abc import Callable, Sequence
from itertools import chain, pairwise
from typing import NamedTuple

from ..engine import MLP, Neuron, Value
from ..engine.losses import Loss, Scores, cross_entropy
from ..engine.training import Point

NUDGES = 1e-3, 1e-4, 1e-5, 1e-6, 1e-7


class KnobPlace(NamedTuple):
    """Where a knob sits, counting from 0. A neuron's last knob is its bias."""

    layer: int
    neuron: int
    place: int


class Term(NamedTuple):
    """One term of a neuron's sum."""

    knob: float
    amount: float
    moved: float  # by the nudge
    slope: float


class Nudged(NamedTuple):
    nudge: float
    outputs: list[list[Value]]
    loss_change: float

    @property
    def slope(self) -> float:
        return self.loss_change / self.nudge


def borne_out(nudged: Callable[[float], Nudged]) -> tuple[Nudged, bool]:
    """The first nudge that a smaller one bears out, and whether there is one.

    A trained network is so sharp that a nudge can be a long jump. Backpropagation has no say here.
    """
    first = nudged(NUDGES[0])
    for larger, smaller in pairwise(chain([first], map(nudged, NUDGES[1:]))):
        if not smaller.slope:
            break
        if math.isclose(larger.slope, smaller.slope, rel_tol=0.004):
            return larger, True
    return first, False


class Audit:
    """`felt` is False if no nudge can measure the slope, as rounding hides what it changes."""

    def __init__(self, model: MLP, point: Point, loss: Loss, knob: KnobPlace) -> None:
        self.model, self.knob = model, knob
        self.inputs, self.answer = point
        self.loss_of = fine_cross_entropy if loss is cross_entropy else loss
        self.chosen = self.neuron(knob.layer, knob.neuron).parameters()[knob.place]
        self.outputs, self.loss = self.forward()
        self.loss.backward()
        self.backward_slope = self.chosen.grad
        best, self.felt = borne_out(self.nudged)
        self.nudge, self.nudged_outputs, self.loss_change = best
        self.nudge_slope = best.slope

    def forward(self) -> tuple[list[list[Value]], Value]:
        outputs = self.model.outputs(self.inputs)
        scores = outputs[-1]
        return outputs, self.loss_of(scores if len(scores) > 1 else scores[0], self.answer)

    def nudged(self, nudge: float) -> Nudged:
        before = self.chosen.data
        self.chosen.data += nudge
        outputs, loss = self.forward()
        self.chosen.data = before
        return Nudged(nudge, outputs, loss.data - self.loss.data)

    def neuron(self, depth: int, row: int) -> Neuron:
        return self.model.layers[depth].neurons[row]

    def inputs_to(self, depth: int) -> Sequence[float]:
        return [output.data for output in self.outputs[depth - 1]] if depth else self.inputs

    def moved(self, depth: int, row: int) -> float:
        """How far the nudge moved a neuron's output."""
        return self.nudged_outputs[depth][row].data - self.outputs[depth][row].data

    def terms(self, depth: int, row: int) -> list[Term]:
        """The bias comes last. Every term of a sum has the sum's slope."""
        neuron, terms = self.neuron(depth, row), []
        factors = [*self.inputs_to(depth), 1]
        for place, (knob, factor) in enumerate(zip(neuron.parameters(), factors, strict=True)):
            moved = self.nudge * factor if (depth, row, place) == self.knob else 0.0
            terms.append(Term(knob.data, knob.data * factor, moved, neuron.bias.grad))
        return terms

    def total(self, depth: int, row: int) -> float:
        """A neuron's sum, before any squash."""
        return sum(term.amount for term in self.terms(depth, row))

    def steepness(self, depth: int, row: int) -> float:
        """Of a neuron's squash, at its total."""
        total, squash = Value(self.total(depth, row)), self.neuron(depth, row).activation
        (squash(total) if squash else total).backward()
        return float(total.grad)


def fine_cross_entropy(scores: Scores, label: float) -> Value:
    """The engine takes the log of 1 + the odds against, and that sum rounds tiny odds away."""
    loss = cross_entropy(scores, label)
    if not loss.data < 1e-4:
        return loss
    others = [Value(0.0), scores] if isinstance(scores, Value) else list(scores)
    right = others.pop(int(label))
    odds = sum(((score - right).exp() for score in others), Value(0.0))
    return Value(math.log1p(odds.data), [(odds, 1 / (1 + odds.data))], "log")
