"""The reader's momentum is set beside the library's."""

from collections.abc import Callable
from functools import partial
from itertools import accumulate
from typing import Any

from ...cells.example import Names
from ...cells.moves import RETURN, Move, check_moves
from ...engine import Momentum

Push = Callable[[float, float], float]  # from the old speed and the slope to the new speed

CASES = [
    {"knob": 0, "slopes": [1, 1, 1], "rate": 0.1},
    {"knob": 2, "slopes": [4, -4, 4, -4], "rate": 0.05},
    {"knob": -1, "slopes": [-3, 0, 0, 0.5], "rate": 0.2},
]
PUSHES: list[tuple[Push, str]] = [
    (lambda speed, slope: slope, "That is plain descent. Keep 0.9 of the old `speed` too."),
    (lambda speed, slope: speed + slope, "That ball never slows. Keep only 0.9 of its speed."),
    (lambda speed, slope: 0.9 * slope, "It is the old `speed` that fades, and not the slope."),
    (lambda speed, slope: speed + 0.9 * slope, "The 0.9 belongs to the old `speed`."),
    (lambda speed, slope: 0.9 * (speed + slope), "Let the speed fade first, then add the slope."),
    (lambda speed, slope: 0.9 * speed + 0.1 * slope, "That is an average. Add the whole slope."),
    (lambda speed, slope: 0.9 * speed - slope, "That rolls uphill: the next line subtracts."),
    (lambda speed, slope: 0.9 * speed, "Nothing pushes the ball. Add the slope."),
    (lambda speed, slope: 0.1 * speed + slope, "That loses 0.9 of the speed. Keep 0.9 of it."),
    (lambda speed, slope: 1.9 * speed + slope, "With `+=` it keeps the old speed twice. Use `=`."),
]


def momentum(speed: float, slope: float) -> float:
    return Momentum([]).direction(slope, (speed,))[0]


def speeds(push: Push, case: Any) -> list[float]:
    return list(accumulate(case.slopes, push, initial=0.0))


def last_speed(push: Push, case: Any) -> float:
    return speeds(push, case)[-1]


def last_knob(push: Push, case: Any) -> object:
    return case.knob - case.rate * sum(speeds(push, case))


GATHER = Move(
    "speed",
    partial(last_speed, momentum),
    "That is after the last slope. The rule is: new speed = 0.9 × old speed + slope.",
    [(partial(last_speed, push), hint) for push, hint in PUSHES],
)
TURN = Move(
    RETURN,
    partial(last_knob, momentum),
    "In each step, take `rate * speed` away from the knob. After the loop, hand the knob back.",
    [
        (lambda c: c.speed, "That is the speed. Hand back the knob."),
        (lambda c: c.knob - c.rate * c.speed, "The knob turns only once. Indent that line."),
        (lambda c: c.knob - c.rate * sum(c.slopes), "Turn the knob by the speed, not the slope."),
        *[(partial(last_knob, push), hint) for push, hint in PUSHES],
    ],
)


def check_momentum(names: Names) -> str:
    check_moves("roll", names, CASES, [GATHER, TURN])
    return "Your ball rolls just as the one in the race does, on three runs of slopes."
