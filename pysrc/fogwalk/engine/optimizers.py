"""Ways to turn knobs, given their slopes."""

import math
from collections.abc import Iterable
from typing import Any
from warnings import warn

from .arithmetic import choose, equals, is_positive, shrink
from .arrays import Array
from .network import Weight
from .pacing import Schedule, share_within, steady
from .slopes import HasKnobs, slope_of, used
from .value import Value

Memory = tuple[float, ...]  # what an optimizer remembers about one knob


def total(x: Any) -> Any:
    return sum(x.numbers) if isinstance(x, Array) else x


def is_finite(x: Any) -> bool:
    return math.isfinite(total(x))


def is_weight(knob: Value) -> float:
    return float(isinstance(knob, Weight))


def share_of(slopes: Iterable[Any], clip: float | None) -> float:
    return share_within(clip, sum(total(slope * slope) for slope in slopes)) if clip else 1.0


class Diverged(RuntimeWarning):
    def __str__(self) -> str:
        return (
            f"Training diverged: step {self.args[0]:,} gave numbers that are too large or "
            "undefined. The knobs are left as they were before it. Try a smaller rate."
        )


class SGD(HasKnobs):
    """Plain gradient descent: new knob = old knob − rate × slope.

    The other optimizers differ only in `direction`, and in what they remember about each knob.
    `l1` and `l2` are penalties, which pull every weight toward zero after its step.
    `schedule` changes the rate as the steps go by, and `clip` limits how steep the slopes can be.
    """

    blank_memory: Memory = ()

    def __init__(
        self,
        knobs: Iterable[Value],
        rate: float = 0.01,
        l1: float = 0.0,
        l2: float = 0.0,
        schedule: Schedule = steady,
        clip: float | None = None,
    ) -> None:
        require_settings(rate, clip)
        self.rate, self.l1, self.l2, self.schedule, self.clip = rate, l1, l2, schedule, clip
        self.state = dict.fromkeys(knobs, self.blank_memory)  # each knob's memory
        self.steps = 0

    @property
    def knobs(self) -> list[Value]:
        return [knob for knob in self.state if not knob.frozen]

    def step(self) -> None:
        slopes = {knob: slope_of(knob) for knob in self.knobs}
        share, pace = share_of(slopes.values(), self.clip), self.schedule(self.steps)
        turned = {
            knob: self.turn(knob.data, share * slope, is_weight(knob), self.state[knob], pace)
            for knob, slope in slopes.items()
        }
        if not all(is_finite(number + sum(memory)) for number, memory in turned.values()):
            return warn(Diverged(self.steps + 1), stacklevel=2)
        for knob, slope in slopes.items():
            knob.data, self.state[knob] = turned[knob]
            knob.grad = used(slope)
        self.steps += 1

    def turn(
        self, knob: float, slope: float, penalised: float, memory: Memory, pace: float = 1.0
    ) -> tuple[float, Memory]:
        direction, memory = self.direction(slope, memory)
        rate = self.rate * pace
        knob -= rate * direction
        return shrink(knob, rate * penalised * self.penalty(knob)), memory

    def penalty(self, knob: float) -> float:
        return self.l1 + self.l2 * abs(knob)

    def direction(self, slope: float, memory: Memory) -> tuple[float, Memory]:
        return slope, memory

    def parameters(self) -> list[Value]:
        return self.knobs


class Momentum(SGD):
    """Rolls like a ball: most of the last step carries over."""

    blank_memory = (0.0,)

    def direction(self, slope: float, memory: Memory) -> tuple[float, Memory]:
        speed = 0.9 * memory[0] + slope
        return speed, (speed,)


class RMSProp(SGD):
    """Measures each slope against how steep that knob's slopes have been lately."""

    blank_memory = (0.0,)

    def direction(self, slope: float, memory: Memory) -> tuple[float, Memory]:
        square = blend(memory[0], slope * slope, 0.1)
        return slope / (square**0.5 + 1e-8), (square,)


class Adam(SGD):
    """Follows the average of recent slopes, measured against their usual size."""

    blank_memory = (0.0, 0.0, 0.0, 0.0)
    mean_share, square_share = 0.1, 0.001  # of each average, that the latest slope makes up

    def direction(self, slope: float, memory: Memory) -> tuple[float, Memory]:
        mean, square, mean_fill, square_fill = memory
        mean = blend(mean, slope, self.mean_share)
        square = blend(square, slope * slope, self.square_share)
        # Both averages start empty. Averaging 1 the same way tells how full they are by now.
        mean_fill = blend(mean_fill, 1.0, self.mean_share)
        square_fill = blend(square_fill, 1.0, self.square_share)
        usual_size = (square / square_fill) ** 0.5 + 1e-8
        return mean / (mean_fill * usual_size), (mean, square, mean_fill, square_fill)


class NimbleAdam(Adam):
    """It forgets sooner, with betas of 0.8 and 0.99, which suits a small GPT's short run."""

    mean_share, square_share = 0.2, 0.01


def blend(average: float, news: float, share: float) -> float:
    return (1 - share) * average + share * news


def pruning(kind: type[SGD]) -> type[SGD]:
    """The same optimizer, except that under `l1` a weight that has reached zero stays there.

    Otherwise the noise of small batches keeps knocking it off. TensorFlow Playground does this too,
    but here a weight that its slope is carrying through zero, against the penalty, is let through.
    """

    def turn(
        self: SGD, knob: float, slope: float, penalised: float, memory: Memory, pace: float = 1.0
    ) -> tuple[float, Memory]:
        free, memory = kind.turn(self, knob, slope, 0.0, memory, pace)  # as if with no penalty
        pull = self.rate * pace * penalised * self.penalty(free)
        turned = shrink(free, pull)
        passing = turned + equals(turned, 0.0) * choose(abs(free - knob) - pull, free, 0.0)
        return choose(self.l1 * penalised, passing * is_positive(abs(knob)), turned), memory

    return type(kind.__name__, (kind,), {"turn": turn, "__module__": kind.__module__})


def require_settings(rate: float, clip: float | None) -> None:
    if callable(rate):
        raise TypeError("The rate is a number. To change it over the run, give a `schedule` too.")
    if clip is not None and not clip > 0:
        raise ValueError(f"`clip` is a length above 0, or None for no limit, not {clip!r}.")
