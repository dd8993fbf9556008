"""Noise is mixed into digits, and a network learns to take it out again."""

from array import array
from functools import cached_property
from typing import Any

from ...digits import PIXELS, ink_of
from ...engine import Array, Value, random_normal
from ...engine.training import Point
from ...ui.controls import readout
from ...ui.figure import Figure, Palette, Pixels, picture, view
from ...ui.markup import Html, join
from ...ui.numbers import NOTHING, fixed
from .album import Album
from .lightbox import sheet
from .models import Denoiser
from .probe import Probe
from .training import DigitRun

AMOUNTS = 0.0, 0.2, 0.4, 0.6, 0.8, 1.0


class Static:
    """Squares of noise. A key always gives the same one."""

    def __init__(self) -> None:
        self.probe = Probe(lambda _: [random_normal(PIXELS)], (), examples=10)

    def __call__(self, keys: range) -> "array[float]":
        return self.probe.evaluator.rows(bytes(4 * len(keys)), len(keys), [key + 1 for key in keys])


class Spoiling(Figure):
    still = True

    def __init__(self, album: Album, static: Static) -> None:
        self.album, self.static = album, static

    @cached_property
    def mixtures(self) -> "array[float]":
        pairs = list(
            zip(self.album.ink([self.album.example(5)]), self.static(range(1)), strict=True)
        )
        return array("f", [(1 - x) * clean + x * noise for x in AMOUNTS for clean, noise in pairs])

    @picture
    def row(self, palette: Palette) -> Pixels:
        return sheet(palette, self.mixtures, len(AMOUNTS))


class Denoising(DigitRun):
    kind, title = Denoiser, "A denoiser that draws digits"
    last_step, rate, batch_size, seconds = 3000, 0.004, 64, 15.0

    def point(self, number: int) -> Point:
        numbers = ink_of(self.album.image(number))
        numbers.append(self.album.labels[number])
        return Array(numbers, (PIXELS + 1,)), 0

    @staticmethod
    def loss(said: Value, _answer: Any) -> Value:
        """The model works its own loss out."""
        return said

    def verdict(self) -> str:
        return "Trained. Drag Step to watch the digits come out of the noise."

    @view
    def readouts(self) -> Html:
        loss = fixed(self.run.now.train_loss or 0.0, 4) if self.steps else NOTHING
        return join(
            readout("steps", "steps", str(self.steps)), readout("loss", "loss", loss, "loss")
        )
