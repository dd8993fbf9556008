"""Embeddings of any length, each drawn at its angle from a chosen one."""

import math
from collections.abc import Sequence
from operator import mul

from ...draw.chart import Place, shape, svg
from ...draw.tokens import spoken, visible
from ...ui.markup import Html, join, tag
from .atlas import at, kind_of

HUB, HEIGHT = (50, 52), 60  # in percent of the plot's width
RINGS = (
    45,
    40.8,
    36.6,
    32.4,
    28.2,
    24,
    19.8,
    15.6,
)  # a letter takes the outermost with room
DISC = 4.3


def angle_between(first: Sequence[float], second: Sequence[float]) -> float:
    """In degrees."""
    lengths = math.hypot(*first) * math.hypot(*second)
    cosine = sum(map(mul, first, second)) / (lengths or 1)
    return math.degrees(math.acos(min(max(cosine, -1), 1)))


def spot(angle: float, reach: float) -> Place:
    turn = math.radians(angle)
    return HUB[0] + reach * math.cos(turn), 100 / HEIGHT * (HUB[1] - reach * math.sin(turn))


def spoke(angle: float, reach: float) -> str:
    return "M{:.1f} {:.1f}L{:.1f} {:.1f}".format(*spot(0, 0), *spot(angle, reach))


def protractor() -> Html:
    rim = "M" + "L".join("{:.1f} {:.1f}".format(*spot(n, RINGS[0])) for n in range(0, 181, 4))
    labels = [
        tag("text", words, x=f"{x}%", y="96.5%", text_anchor=anchor, class_="muted")
        for words, x, anchor in [("the opposite way", 3, "start"), ("the same way", 97, "end")]
    ]
    spokes = "".join(spoke(angle, RINGS[0]) for angle in range(0, 181, 30))
    return svg(shape(rim + spokes, "graticule"), labels)


class Fan:
    def __init__(
        self, tokens: Sequence[str], embeddings: Sequence[Sequence[float]], chosen: int
    ) -> None:
        self.tokens, self.chosen = tokens, chosen
        self.angles = [angle_between(embeddings[chosen], other) for other in embeddings]
        self.order = sorted(range(len(tokens)), key=self.angles.__getitem__)

    def reaches(self) -> dict[int, float]:
        last = dict.fromkeys(RINGS, -180.0)  # the angle that each ring is filled to

        def room(ring: float, angle: float) -> float:
            return min(math.radians(angle - last[ring]) * ring, DISC)

        found = {}
        for token in self.order:
            found[token] = ring = max(RINGS, key=lambda ring: room(ring, self.angles[token]))
            last[ring] = self.angles[token]
        return found

    def draw(self) -> Html:
        reaches, kinds = self.reaches(), list(map(kind_of, self.tokens))

        def disc(token: int, letter: str) -> Html:
            style = f"letter {kinds[token]}{' chosen' * (token == self.chosen)}"
            place = at(spot(self.angles[token], reaches[token]))
            return tag("span", visible(letter), class_=style, style=place, data_value=letter)

        spokes = [
            shape(
                "".join(spoke(self.angles[n], reaches[n]) for n in reaches if kinds[n] == kind),
                f"spoke {kind}",
            )
            for kind in sorted(set(kinds))
        ]
        pointer = shape(spoke(0, RINGS[0]), "pointer")
        return join(svg(spokes, pointer), [disc(*token) for token in enumerate(self.tokens)])

    def in_words(self) -> str:
        chosen, *nearest = (spoken(self.tokens[token]) for token in self.order[:4])
        return f"The arrows that point most nearly the same way as {chosen}: {', '.join(nearest)}."
