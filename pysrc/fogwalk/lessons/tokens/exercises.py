"""Tries the reader's softmax, a move at a time, and praises it or gives a hint."""

from math import exp

from ...cells.example import Names
from ...cells.moves import RETURN, Move, check_moves

CASES = [{"scores": scores} for scores in ([2, 1, 0, -1], [0.5, 3], [-2, -4, 1.5])]
STRETCH = Move(
    "stretched",
    lambda c: [exp(x) for x in c.scores],
    "Stretch each score by itself: `[exp(score) for score in scores]`.",
    [
        (lambda c: c.scores, "Those are still the scores. Stretch each one with `exp(score)`."),
        (lambda c: [exp(-x) for x in c.scores], "That favours the lowest score. Drop the minus."),
        (lambda c: [2.72 * x for x in c.scores], "Each point multiplies again: `2.72 ** score`."),
        (lambda c: [x * x for x in c.scores], "A square makes −2 as likely as 2. Use `exp`."),
        (lambda c: [abs(x) for x in c.scores], "That makes −2 as likely as 2. Use `exp`."),
        (lambda c: [2**x for x in c.scores], "Each point should multiply by 2.72, and not by 2."),
        (lambda c: [2.7**x for x in c.scores], "Nearly: 2.7 is a little small. Use 2.72 or `exp`."),
    ],
)
ADD_UP = Move(
    "total",
    lambda c: sum(c.stretched),
    "Add up the stretched scores: `sum(stretched)`.",
    [
        (lambda c: 1, "Now divide each by their `sum`, so that they add up to 1."),
        (lambda c: sum(c.scores), "Add up the stretched scores, not the bare ones."),
        (lambda c: exp(sum(c.scores)), "Stretch first, and add up afterwards."),
        (lambda c: len(c.scores), "Divide by their `sum`, not by their count."),
        (lambda c: max(c.stretched), "That is the largest alone. Divide by their `sum`."),
    ],
)
SHARE = Move(
    RETURN,
    lambda c: [x / c.total for x in c.stretched],
    "Hand back a list, with each stretched score divided by the total.",
    [
        (
            lambda c: [x / c.total for x in c.scores],
            "Those are shares of the bare scores.",
        ),
        (lambda c: [c.total / x for x in c.stretched], "That is upside down: `x / total`."),
        (lambda c: [100 * x / c.total for x in c.stretched], "Leave out the 100: a half is 0.5."),
    ],
)


def check_softmax(names: Names) -> str:
    check_moves("softmax", names, CASES, [STRETCH, ADD_UP, SHARE])
    return "Your chances are right, on three lists of scores."
