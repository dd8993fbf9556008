"""A way to find interesting heads: name a place to look, and see which heads look there."""

from collections.abc import Sequence
from statistics import fmean

HABITS = ("What followed last time", "The token before", "The first token", "Itself")


def habits_of(shares: Sequence[Sequence[int]]) -> list[int]:
    """A head's average share for each, over the second half of a text that is said twice."""
    half = len(shares) // 2
    rows = list(enumerate(shares))[half:]
    return [
        round(fmean(row[place - half + 1] for place, row in rows)),
        round(fmean(row[place - 1] for place, row in rows)),
        round(fmean(row[0] for _, row in rows)),
        round(fmean(row[place] for place, row in rows)),
    ]
