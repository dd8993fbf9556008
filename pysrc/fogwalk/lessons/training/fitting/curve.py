"""A fare that may bend: a starting fee, a straight line, and a ripple for each bend."""

import math
from collections.abc import Sequence
from functools import cache
from operator import mul

from ....compiler import Trainer
from ....engine import MLP, SGD, squared_error
from ..town import DISTANCES, Rides

MOST_BENDS = 6  # that makes eight knobs, for eight rides
RATE = 0.3
Knobs = Sequence[float]  # a weight for each shape, and then the fee


@cache
def shapes(km: float, bends: int) -> tuple[float, ...]:
    """The line, then ripples of 1, 2, 3… bends. Finer ones are fainter, so are learned later."""
    angle = math.acos(2 * DISTANCES.fraction(DISTANCES.clamp(km)) - 1)
    return tuple(math.cos(n * angle) / n for n in range(1, bends + 2))


def guess(knobs: Knobs, km: float) -> float:
    return weigh(knobs, shapes(km, len(knobs) - 2)) + knobs[-1]


def loss(knobs: Knobs, rides: Rides) -> float:
    return sum((guess(knobs, km) - paid) ** 2 for km, paid in rides) / len(rides)


def weigh(weights: Sequence[float], inputs: Sequence[float]) -> float:
    return float(sum(map(mul, weights, inputs)))


def best_knobs(rides: Rides, bends: int) -> Knobs:
    """The closed form: each knob's slope is set to zero, and those equations are solved."""
    *inputs, fares = zip(*[(*shapes(km, bends), 1.0, paid) for km, paid in rides], strict=True)
    rows = [[weigh(one, other) for other in (*inputs, fares)] for one in inputs]
    for index in range(len(rows)):
        pivot = [number / rows[index][index] for number in rows[index]]
        rows = [[a - row[index] * b for a, b in zip(row, pivot, strict=True)] for row in rows]
        rows[index] = pivot
    return [row[-1] for row in rows]


class Descent:
    """Plain gradient descent on the bendiest curve, from knobs that are all zero."""

    def __init__(self, rides: Rides) -> None:
        model = MLP([MOST_BENDS + 1, 1])
        points = [(shapes(km, MOST_BENDS), paid) for km, paid in rides]
        self.optimizer = SGD(model.parameters(), RATE)
        self.trainer = Trainer(model, points, self.optimizer, squared_error)

    def knobs_after(self, steps: int, l1: float = 0.0, l2: float = 0.0) -> Knobs:
        self.optimizer.l1, self.optimizer.l2 = l1, l2
        self.trainer.set_numbers([0.0] * len(self.optimizer.knobs))
        self.trainer.run(steps)
        return list(self.trainer.numbers())
