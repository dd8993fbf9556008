"""The four ways to read a network's raw scores, each with the loss that goes with it."""

from collections.abc import Callable, Sequence
from functools import reduce
from typing import Any, NamedTuple, cast

from ...draw.shading import STRONGEST, Paint
from ...engine import Value, cross_entropy, squared_error
from ...engine.arithmetic import larger, unless_zero
from ...engine.losses import Loss, Scores
from ...training.gauge import winner
from ...ui.figure import Palette


class Scoring(NamedTuple):
    name: str
    loss: Loss
    outputs: Callable[[Sequence[Value]], list[Value]]
    working: str

    def sureness(self, scores: Sequence[Value]) -> Any:
        """From 0 on a boundary to 1 far from any. It can be traced."""
        outputs = [output.data for output in self.outputs(scores)]
        if self is not SOFTMAX:
            return abs(2 * outputs[0] - 1 if self is CHANCE else outputs[0])
        pick = winner(outputs)
        others = [unless_zero(pick - k, chance) for k, chance in enumerate(outputs)]
        return reduce(larger, outputs) - reduce(larger, others)

    def paint(
        self, classes: int, palette: Palette, hard: bool = False, strongest: float = STRONGEST
    ) -> Paint:
        colours = tuple(palette(f"class-{index}") for index in range(max(2, classes)))
        return Paint(colours, self.sureness, strongest, hard)


def half_squared_error(guess: Scores, target: float) -> Value:
    return squared_error(guess, target) * 0.5


def sign_error(score: Scores, label: float) -> Value:
    return half_squared_error(cast(Value, score).tanh(), 2 * label - 1)


def softmax(scores: Sequence[Value]) -> list[Value]:
    top = reduce(larger, [score.data for score in scores])
    sizes = [(score - top).exp() for score in scores]
    total = sum(sizes, Value(0.0))
    return [size / total for size in sizes]


NUMBER = Scoring("number", half_squared_error, list, "loss = ½ (score − target)²")
SIGN = Scoring(
    "sign",
    sign_error,
    lambda scores: [scores[0].tanh()],
    "loss = ½ (tanh(score) − target)², where the target is −1 or +1",
)
CHANCE = Scoring(
    "chance",
    cross_entropy,
    lambda scores: [scores[0].sigmoid()],
    "loss = −log(chance of the right class), where sigmoid(score) is the second class’s chance",
)
SOFTMAX = Scoring(
    "softmax",
    cross_entropy,
    softmax,
    "loss = −log(chance of the right class), where the chances are softmax(scores)",
)


def choose_scoring(classes: int, loss: str) -> Scoring:
    if classes == 2:
        return SIGN if loss == "squared" else CHANCE
    return SOFTMAX if classes else NUMBER
