"""Draws embeddings of two numbers as a map. Spots are in percent of a square plot."""

import math
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import product
from string import ascii_lowercase
from typing import NamedTuple
from unicodedata import normalize

from ...draw.chart import Place, in_percent, shape, svg
from ...draw.tokens import spoken
from ...ui.markup import Html, tag

REACH = 46  # percent, from the middle to the farthest that anything is drawn


def kind_of(letter: str) -> str:
    """We know the vowels of the Latin alphabet only."""
    plain = normalize("NFD", letter)[0]
    return "vowel" if plain in "aeiouy" else "consonant" if plain in ascii_lowercase else ""


class Lens(NamedTuple):
    """One axis. It squeezes what is far out, so that one stray does not shrink all the rest."""

    middle: float
    spread: float

    def spot(self, number: float) -> float:
        return 50 + REACH * math.tanh((number - self.middle) / self.spread)

    def number(self, spot: float) -> float:
        return self.middle + self.spread * math.atanh(min(max((spot - 50) / REACH, -0.995), 0.995))


def lens_for(numbers: Sequence[float]) -> Lens:
    ordered, strays = sorted(numbers), len(numbers) // 12
    low, high = ordered[strays], ordered[-1 - strays]
    return Lens((low + high) / 2, 0.5 * (high - low) or 1.0)


class Atlas:
    def __init__(self, knobs: Sequence[float], tokens: int) -> None:
        xs, ys = knobs[: 2 * tokens : 2], knobs[1 : 2 * tokens : 2]  # the map is the first knobs
        self.across, self.down = lens_for(xs), lens_for(ys)
        self.spots = list(zip(map(self.across.spot, xs), map(self.down.spot, ys), strict=True))

    def place(self, spot: Place) -> Place:
        return self.across.number(spot[0]), self.down.number(spot[1])

    def neighbour(self, token: int) -> int:
        """As the reader sees it, through the lenses."""
        others = (other for other in range(len(self.spots)) if other != token)
        return min(others, key=lambda other: math.dist(self.spots[token], self.spots[other]))

    def in_words(self, tokens: Sequence[str], examples: Iterable[int]) -> str:
        pairs = (
            f" {spoken(tokens[token])} is nearest to {spoken(tokens[self.neighbour(token)])}."
            for token in examples
        )
        return f"A map of {len(tokens)} tokens.{''.join(pairs)}"


@lru_cache(maxsize=2)
def offsets(stretch: int) -> list[tuple[int, int]]:
    moves = product(range(-60, 61, 2 * stretch), range(-60, 61, 2))
    return sorted(moves, key=lambda move: math.hypot(move[0] / stretch, move[1]))


def seats(spots: Sequence[Place], widths: Sequence[int], height: int) -> list[Place]:
    """Where each label goes: as near to its spot as it can be without covering an earlier one.

    The plot is 100 × 100 cells, and each bit of `taken` says whether one of them is covered.
    """
    taken, found = 0, []
    column = sum(1 << 100 * row for row in range(height))
    for (x, y), width in zip(spots, widths, strict=True):
        box, seat = column * (2**width - 1), (x, y)
        first_left, first_top = round(x - width / 2), round(y - height / 2)
        for right, down in offsets(2 if max(widths) > height else 1):
            left, top = first_left + right, first_top + down
            if 0 <= left <= 100 - width and 0 <= top <= 100 - height:
                covered = box << 100 * top + left
                if not taken & covered:
                    taken, seat = taken | covered, (left + width / 2, top + height / 2)
                    break
        found.append(seat)
    return found


def ground() -> Html:
    """Evenly spaced lines, as the lens shows them."""
    marks = [f"{Lens(0, 1).spot(number / 3):.1f}" for number in range(-6, 7)]
    return svg(shape("".join(f"M{at} 0V100M0 {at}H100" for at in marks), "graticule"))


def islands(spots: Sequence[Place], kinds: Sequence[str], radius: float) -> Html:
    """A patch of colour under each token, which runs together with those of its own kind."""
    patches = {
        kind: "".join(
            f"M{x:.1f} {y:.1f}h.01" for (x, y), own in zip(spots, kinds, strict=True) if own == kind
        )
        for kind in sorted(set(kinds) - {""})
    }
    return in_percent(
        tag(
            "g",
            [
                tag("path", d=path, class_=f"island {kind}", style=f"stroke-width:{2 * size}")
                for kind, path in patches.items()
                for size in (radius, 1.6 * radius)
            ],
        )
    )


def tethers(pairs: Iterable[tuple[Place, Place]]) -> Html:
    """From each label that had to move aside, to a dot at its true spot."""
    moved = [(spot, seat) for spot, seat in pairs if math.dist(spot, seat) > 1]
    lines = "".join(f"M{x:.1f} {y:.1f}L{left:.1f} {top:.1f}" for (x, y), (left, top) in moved)
    dots = "".join(f"M{x:.1f} {y:.1f}h.01" for (x, y), _ in moved)
    return tag("g", shape(lines, "tether"), shape(dots, "pin"))


def at(seat: Place) -> str:
    return f"left:{seat[0]:.1f}%;top:{seat[1]:.1f}%"
