"""The handwritten digits, which every figure of the page shares."""

from array import array
from collections.abc import Iterable
from functools import cached_property
from random import Random

from ...digits import PIXELS, SIDE, ink_of, unpack
from ...ui.figure import Figure

HELD_BACK = 1000


class Album(Figure):
    """A digit is known by its number. `our_filters` are the knobs of a recorded run."""

    needs = ("digits.zlib", "filters.bin")

    def receive(self, name: str, content: bytes) -> None:
        if name == "filters.bin":
            self.our_filters = array("f", content)
            return
        self.labels, self.pixels = unpack(content)
        order = list(range(len(self.labels)))
        Random(0).shuffle(order)
        self.held_back, self.learned = order[:HELD_BACK], order[HELD_BACK:]

    def image(self, number: int) -> bytes:
        return self.pixels[number * PIXELS : (number + 1) * PIXELS]

    def ink(self, numbers: Iterable[int], right: int = 0) -> "array[float]":
        """These digits end to end, each moved to the right. What passes the edge is lost."""
        pixels = b"".join(map(self.image, numbers))
        moved = bytearray(len(pixels))
        for column in range(right, SIDE):
            moved[column::SIDE] = pixels[column - right :: SIDE]
        return ink_of(bytes(moved))

    @cached_property
    def by_label(self) -> list[list[int]]:
        return [[n for n in self.held_back if self.labels[n] == label] for label in range(10)]

    def example(self, label: int, turn: int = 0) -> int:
        """A held-back digit."""
        return self.by_label[label][turn % len(self.by_label[label])]
