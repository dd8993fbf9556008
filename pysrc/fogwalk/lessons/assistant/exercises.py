"""The exercise checks the mean, the weights and the total apart."""

from operator import mul
from statistics import fmean

from ...cells.example import Names
from ...cells.moves import RETURN, Move, check_moves

CASES: list[Names] = [
    {"rewards": [5, 0, 1], "surprises": [2.0, 0.5, 3.0]},
    {"rewards": [1, 0, 0, 2, 4], "surprises": [1.5, 4.0, 0.25, 3.0, 2.0]},
]
MEAN = Move(
    "mean",
    lambda c: fmean(c.rewards),
    "Add up the rewards, and divide by how many there are.",
    [
        (lambda c: sum(c.rewards), "That is their sum. Divide it by `len(rewards)`."),
        (lambda c: fmean(c.surprises), "That is the mean surprise. Take the mean of `rewards`."),
        (lambda c: sum(c.rewards) / 4, "A group is not always of four. Divide by `len(rewards)`."),
    ],
)
WEIGHTS = Move(
    "weights",
    lambda c: [reward - c.mean for reward in c.rewards],
    "Make a list, with each reward less the mean.",
    [
        (lambda c: c.rewards, "Those are the rewards themselves. Take the mean from each."),
        (
            lambda c: [c.mean - reward for reward in c.rewards],
            "That is the wrong way round, and would make the worst tries likelier.",
        ),
        (
            lambda c: [abs(reward - c.mean) for reward in c.rewards],
            "Keep the minus signs. They are what pushes a poor try down.",
        ),
        (lambda c: [reward / c.mean for reward in c.rewards], "Subtract the mean. Do not divide."),
    ],
)
TOTAL = Move(
    RETURN,
    lambda c: sum(map(mul, c.weights, c.surprises)),
    "Add up each weight times its surprise, and `return` that after the loop.",
    [
        (lambda c: sum(c.surprises), "Every try counts alike there. Multiply each by its weight."),
        (lambda c: c.weights[-1] * c.surprises[-1], "That is the last try alone. Add with `+=`."),
        (lambda c: c.weights[0] * c.surprises[0], "It stops at one try. `return` after the loop."),
        (
            lambda c: -sum(map(mul, c.weights, c.surprises)),
            "It needs no minus. A good try’s surprise should fall, and so should the loss.",
        ),
        (
            lambda c: fmean(map(mul, c.weights, c.surprises)),
            "A mean would work as well, but here give the total.",
        ),
    ],
)


def check_weighing(names: Names) -> str:
    check_moves("loss", names, CASES, [MEAN, WEIGHTS, TOTAL])
    return "That is the whole rule. The slopes of this number taught the model to show its working."
