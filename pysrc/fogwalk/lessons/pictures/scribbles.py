"""Made-up doodles, from a program with a shaky hand."""

import math
from collections.abc import Sequence
from random import Random

from ...digits import Place, Stroke, as_image


def ring(radius: float, corners: int = 12, stride: int = 1) -> list[Place]:
    angles = [math.tau * stride * corner / corners for corner in range(corners + 1)]
    return [(radius * math.sin(angle), -radius * math.cos(angle)) for angle in angles]


SHAPES: dict[str, Sequence[Stroke]] = {
    "house": [[(-0.8, -0.1), (-0.8, 1), (0.8, 1), (0.8, -0.1), (0, -1), (-0.8, -0.1), (0.8, -0.1)]],
    "fish": [
        [(1, -0.5), (0, 0.45), (-0.6, 0.4), (-1, 0), (-0.6, -0.4), (0, -0.45), (1, 0.5), (1, -0.5)]
    ],
    "star": [ring(1, 5, 2)],
}


def scribble(name: str, seed: int) -> bytes:
    random = Random(f"{name} {seed}")
    tilt, stretch = random.gauss(0, 0.15), random.uniform(0.8, 1.25)

    def shaken(x: float, y: float) -> Place:
        x, y = stretch * x + random.gauss(0, 0.08), y + random.gauss(0, 0.08)
        return x + tilt * y, y - tilt * x

    return as_image([[shaken(*place) for place in stroke] for stroke in SHAPES[name]])
