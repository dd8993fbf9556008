"""Handwritten digits: their file, and a reader's own drawing made to look like one of them."""

import math
import zlib
from array import array
from collections.abc import Sequence
from itertools import pairwise, product

SIDE, PIXELS, INK = 28, 28 * 28, 255.0
BOX = 20  # the data set's digits were scaled to fit a square of this side, then centred by weight
PEN = 1.25  # half the width of their usual stroke
Place = tuple[float, float]
Stroke = Sequence[Place]


def unpack(content: bytes) -> tuple[bytes, bytes]:
    """The file holds every label, in order from 0 to 9, and then every image."""
    unpacked = zlib.decompress(content)
    count = len(unpacked) // (1 + PIXELS)
    return unpacked[:count], unpacked[count:]


def ink_of(pixels: bytes) -> "array[float]":
    """Bytes as floats from 0 to 1. Each of a float's four bytes is looked up, for all at once."""
    floats = array("f", [level / INK for level in range(256)]).tobytes()
    result = bytearray(4 * len(pixels))
    for part in range(4):
        result[part::4] = pixels.translate(floats[part::4])
    return array("f", result)


def as_image(strokes: Sequence[Stroke]) -> bytes:
    """Strokes of any size, anywhere, with y running down."""
    if not strokes:
        return bytes(PIXELS)
    xs, ys = zip(*[place for stroke in strokes for place in stroke], strict=True)
    zoom = (BOX - 1 - 2 * PEN) / (max(max(xs) - min(xs), max(ys) - min(ys)) or 1)
    path = [
        place for stroke in strokes for place in along([(x * zoom, y * zoom) for x, y in stroke])
    ]
    ink = inked(path)
    x, y = (sum(at[axis] * ink[at] for at in ink) / sum(ink.values()) for axis in (0, 1))
    ink = inked([(left - x + SIDE / 2, top - y + SIDE / 2) for left, top in path])
    return bytes(round(INK * ink.get((x, y), 0)) for y in range(SIDE) for x in range(SIDE))


def along(stroke: Stroke) -> list[Place]:
    """Places about half a pixel apart."""
    places = [stroke[0]]
    for (x, y), end in pairwise(stroke):
        steps = math.ceil(2 * math.dist((x, y), end))
        for share in (step / steps for step in range(1, steps + 1)):
            places.append((x + share * (end[0] - x), y + share * (end[1] - y)))
    return places


def inked(path: Sequence[Place]) -> dict[tuple[int, int], float]:
    ink: dict[tuple[int, int], float] = {}
    for x, y in path:
        columns, rows = (range(round(middle) - 2, round(middle) + 3) for middle in (x, y))
        for pixel in product(columns, rows):
            covered = min(1.0, PEN + 0.5 - math.dist(pixel, (x, y)))
            if covered > ink.get(pixel, 0):
                ink[pixel] = covered
    return ink
