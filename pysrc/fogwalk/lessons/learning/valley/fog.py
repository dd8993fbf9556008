"""Fog with a ragged clearing in it, painted pixel by pixel through the compiler."""

from functools import cache, lru_cache
from typing import Any

from ....compiler import Evaluator, apply
from ....draw.chart import Chart, Place, Scale
from ....draw.shading import grid, pixel
from ....engine import Value
from ....engine.arithmetic import clamp
from ....ui.figure import Colour, Palette, Pixels
from .camera import Camera

WIDTH, HEIGHT = 160, 128  # fog has no sharp edges, so few pixels will do
SCREEN = Chart(Scale(0, 100), Scale(100, 0))


def fog(clearing: Place, palette: Palette) -> Pixels:
    (pixels,) = painter(palette("paper"), palette("fog"), palette("fog-shade"))(clearing)
    return Pixels(WIDTH, HEIGHT, pixels.tobytes())


@lru_cache(maxsize=2)
def painter(paper: Colour, light: Colour, shade: Colour) -> Evaluator:
    centre_x, centre_y = Value(0.0), Value(0.0)

    def paint(x: Any, y: Any, billow: Any, sunlit: Any) -> list[Any]:
        across, down = (x - centre_x.data) * Camera.aspect, (y - centre_y.data) * 1.35
        distance = (across * across + down * down) ** 0.5
        thickness = smooth((distance * (1 + 1.5 * billow) - 9) / 17)
        # Toward the edge of the picture the fog turns into the page.
        edge = (abs(x - 50) ** 4 + abs(y - 50) ** 4) ** 0.25
        presence = smooth((47 - edge + 12 * billow) / 18)
        cloud = mix(shade, light, smooth(0.45 + 1.0 * billow + 1.5 * sunlit))
        return [pixel(mix(paper, cloud, presence), thickness)]

    return Evaluator(paint, 4, [centre_x, centre_y]).feed(*weather())


@cache
def weather() -> list[Any]:
    """For each pixel: its place, how thick the cloud is, and how much it faces the light."""

    def describe(x: Any, y: Any) -> list[Any]:
        return [x, y, cloud(x, y), cloud(x + 1.5, y + 4) - cloud(x, y)]

    return Evaluator(describe, 2).feed(*grid(SCREEN, WIDTH, HEIGHT))()


def cloud(x: Any, y: Any) -> Any:
    """Noise at several sizes, added up, and drawn out sideways as if by wind."""
    x, y = x / 27 + y / 200, y / 21
    return (
        sum(noise(x * size + 3.7 * size, y * size) / size**1.25 for size in (1, 2.1, 4.3, 8.7))
        * 0.5
    )


def noise(x: Any, y: Any) -> Any:
    """Blends between made-up numbers at whole places. From −0.5 to 0.5."""
    left, top = apply("nearest", x - 0.5), apply("nearest", y - 0.5)
    before, after = ([scramble(left + i, top + j) for j in (0, 1)] for i in (0, 1))
    upper, lower = mix(before, after, smooth(x - left))
    return upper + (lower - upper) * smooth(y - top)


def scramble(x: Any, y: Any) -> Any:
    def fraction(number: Any) -> Any:
        return number - apply("nearest", number)

    first = fraction(x * 0.618 + y * 0.377 + 0.21) * 17
    return fraction(first * first + fraction(y * 0.755) * first * 5)


def smooth(t: Any) -> Any:
    t = clamp(t, 0.0, 1.0)
    return t * t * (3 - 2 * t)


def mix(first: Any, second: Any, share: Any) -> list[Any]:
    return [a + (b - a) * share for a, b in zip(first, second, strict=True)]
