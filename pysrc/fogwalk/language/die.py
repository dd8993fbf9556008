"""The die of a large vocabulary. Python looks at only a few hundred of its numbers."""

import math
from array import array
from heapq import nlargest
from random import Random
from typing import Any, NamedTuple

from ..engine import Value, concatenate
from ..engine.layers import filled, lowered
from .writing import NOT_NUMBERS, roll

STRETCH = 128  # tokens


class Die(NamedTuple):
    """Each token's chance, and for each stretch of tokens the largest and the sum."""

    chances: "array[float]"
    tops: "array[float]"
    sums: "array[float]"

    def checked(self) -> "Die":
        if not math.isfinite(sum(self.sums)):
            raise ValueError(NOT_NUMBERS)
        return self

    def favourite(self) -> int:
        top = max(self.tops)
        return self.chances.index(top, STRETCH * self.tops.index(top))

    def likeliest(self, count: int) -> list[tuple[int, float]]:
        """So many tokens, each with its chance."""
        stretches = sorted(nlargest(count, range(len(self.tops)), key=self.tops.__getitem__))
        every = range(len(self.chances))
        tokens = [token for n in stretches for token in every[STRETCH * n : STRETCH * (n + 1)]]
        best = nlargest(count, tokens, key=self.chances.__getitem__)
        return [(token, self.chances[token]) for token in best]

    def roll(self, random: Random) -> int:
        start = STRETCH * roll(self.sums, random)
        return start + roll(self.chances[start : start + STRETCH], random)


def die_from(scores: Value, coolness: Any) -> list[Value]:
    """The three arrays of a Die. `coolness` is 1 ÷ the temperature."""
    raised = (lowered(scores.flatten()) * coolness).exp()
    chances = raised * (1 / raised.sum())
    spare = -len(chances) % STRETCH
    stretches = (concatenate([chances, filled((spare,))]) if spare else chances).reshape(
        -1, STRETCH
    )
    return [chances, stretches.max(-1), stretches.sum(-1)]
