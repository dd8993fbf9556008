"""The course's data, by the same calls in a cell and on a desktop."""

import sys
from importlib import import_module
from pathlib import Path
from random import Random

from .digits import SIDE, ink_of, unpack
from .engine import Array

SETS = "plays", "names", "digits"  # modules of publish/data


def plays() -> str:
    """Eleven of Shakespeare's plays."""
    return content_of("plays.txt").decode()


def names() -> list[str]:
    """English first names, in small letters."""
    return content_of("names.txt").decode().split()


def digits() -> list[tuple[Array, int]]:
    """5,000 points: 28 × 28 pixels of ink from 0 to 1, and the digit that they show."""
    labels, pixels = unpack(content_of("digits.zlib"))
    ink, size = ink_of(pixels), SIDE * SIDE
    points = [
        (Array(ink[n * size : (n + 1) * size], (SIDE, SIDE)), label)
        for n, label in enumerate(labels)
    ]
    Random(0).shuffle(points)  # the file has all the zeros first
    return points


def content_of(file: str) -> bytes:
    """A cell's worker has them ready. A desktop fetches each once, as the site's build does."""
    if sys.platform == "emscripten":
        return Path("/data", file).read_bytes()
    content: bytes = import_module(f"fogwalk.publish.data.{Path(file).stem}").build()[file]
    return content
