"""The reader slides a filter along one row of pixels."""

from collections.abc import Callable, Sequence
from functools import partial
from operator import mul
from typing import Any

from ...cells.example import Names
from ...cells.moves import RETURN, Move, check_moves

Weigh = Callable[[Sequence[float], Sequence[float]], object]  # from three pixels and the knobs

CASES: list[Names] = [
    {"pixels": [0.5, 0, 1, 0.2, 0.8], "knobs": [-1, 3, 2]},
    {"pixels": [0, 0, 1, 1, 1, 0, 0], "knobs": [-1, 0, 1]},
    {"pixels": [0.1, 0.9, 0.4, 0.7], "knobs": [2, -3, 0.5]},
]


def weighted(under: Sequence[float], knobs: Sequence[float]) -> float:
    return float(sum(map(mul, under, knobs)))


SLIPS: list[tuple[Weigh, str]] = [
    (lambda under, knobs: under[0], "That is just the first pixel. Use all three, and the knobs."),
    (lambda under, knobs: sum(under), "Multiply each pixel by its knob before you add."),
    (lambda under, knobs: under[0] * knobs[0], "That is the first product. Add the other two."),
    (lambda under, knobs: under[2] * knobs[2], "That is only the last product. Add up all three."),
    (lambda under, knobs: weighted(under[:2], knobs), "The third pixel is missing."),
    (lambda under, knobs: weighted(under[1:], knobs[1:]), "Lists count from 0, so one is missing."),
    (lambda under, knobs: sum(under) + sum(knobs), "Multiply each pixel by its knob, then add."),
    (lambda under, knobs: sum(under) * sum(knobs), "Each pixel meets only its own knob."),
    (lambda under, knobs: weighted(under, knobs) / 3, "That is an average. Keep the whole sum."),
    (
        lambda under, knobs: weighted(under, knobs[::-1]),
        "The first knob goes with the first pixel.",
    ),
    (lambda under, knobs: list(map(mul, under, knobs)), "Those are the products. Now add them up."),
    (lambda under, knobs: under[2] - under[0], "That fits one filter only. Use the `knobs`."),
]


def at_last_place(weigh: Weigh, case: Any) -> object:
    return weigh(case.under, case.knobs)


def at_every_place(weigh: Weigh, case: Any) -> list[Any]:
    return [weigh(case.pixels[n : n + 3], case.knobs) for n in range(len(case.pixels) - 2)]


UNDER = Move(
    "under",
    lambda c: c.pixels[-3:],
    "That is at the last place. Keep the `for` line and the `under` line as they began.",
)
TOTAL = Move(
    "total",
    partial(at_last_place, weighted),
    "That is at the last place. Multiply each pixel in `under` by its knob, and add up.",
    [
        (
            lambda c: weighted(c.pixels, c.knobs),
            "The filter never moves. Use `under`, not `pixels`.",
        ),
        (lambda c: sum(at_every_place(weighted, c)), "Start `total` afresh at each place."),
        *[(partial(at_last_place, weigh), hint) for weigh, hint in SLIPS],
    ],
)
SUMS = Move(
    RETURN,
    partial(at_every_place, weighted),
    "Append each `total` to `sums`. After the loop, hand `sums` back.",
    [
        (lambda c: c.total, "That is the last total alone. Hand back `sums`."),
        (lambda c: [c.total], "It appends only once. Indent that line, so that it is in the loop."),
        *[(partial(at_every_place, weigh), hint) for weigh, hint in SLIPS],
    ],
)


def check_slide(names: Names) -> str:
    check_moves("slide", names, CASES, [UNDER, TOTAL, SUMS])
    return "That is a convolution, and it is right on three rows of pixels."
