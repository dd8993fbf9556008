"""Is a drawn digit a copy? Here is the training picture that is most like it."""

from array import array
from collections.abc import Iterator
from statistics import fmean
from typing import Any

from ...digits import PIXELS
from ...engine import Value
from ...ui.figure import Figure, Palette, Pixels, picture, view
from ...ui.markup import Child, tag
from ...ui.numbers import fixed
from ...ui.slicing import Job, Work
from .album import Album
from .drawing import COLUMNS, Film, Sheet
from .lightbox import sheet
from .probe import Probe

AT_ONCE = 100  # training pictures


def closest(pictures: Any, others: Any) -> list[Any]:
    a, b = Value(pictures), Value(others)
    squares = (a * a).sum(1, keepdims=True) + (b * b).sum(1) - 2 * a @ b.T
    return [squares.min(1).relu().sqrt(), squares.argmin(1)]


def search(album: Album, probe: Probe, ink: "array[float]") -> Work[list[tuple[float, int]]]:
    """For each picture, how far it is from the nearest training digit, and which that is."""
    yield from probe.prepare()
    best = [(float("inf"), 0)] * (len(ink) // PIXELS)
    for start in range(0, len(album.learned), AT_ONCE):
        numbers = album.learned[start : start + AT_ONCE]
        distances, places = probe(ink + album.ink(numbers))
        found = zip(distances, (numbers[int(place)] for place in places), strict=True)
        best = list(map(min, best, found))
        yield None
    return best


class Nearest(Figure):
    still = True

    def __init__(self, album: Album, source: Sheet) -> None:
        self.album, self.source, self.job = album, source, Job(source.denoising.host)
        self.probe = Probe(closest, (2 * COLUMNS, PIXELS), (AT_ONCE, PIXELS))
        self.film: Film | None = None
        self.found: list[tuple[float, int]] = []  # for the drawn digits, and then for real ones

    def follow(self) -> None:
        film = None if self.source.denoising.training else self.source.film
        if film is not self.film:
            self.film, self.found = film, []
            self.job.start(self.compare(film) if film else iter(()))

    def compare(self, film: Film) -> Iterator[object]:
        real = [self.album.example(label, n) for n, label in enumerate(film.labels[:COLUMNS])]
        self.ink = film.pictures[-1][: COLUMNS * PIXELS]
        self.found = yield from search(self.album, self.probe, self.ink + self.album.ink(real))
        self.touch()

    @picture
    def drawn(self, palette: Palette) -> Pixels:
        return sheet(
            palette, self.ink if self.found else array("f", bytes(4 * COLUMNS * PIXELS)), COLUMNS
        )

    @picture
    def learned(self, palette: Palette) -> Pixels:
        ink = self.album.ink(number for _, number in self.found[:COLUMNS])
        return sheet(palette, ink or array("f", bytes(4 * COLUMNS * PIXELS)), COLUMNS, look="amber")

    @view
    def summary(self) -> Child:
        if not self.found:  # the style sheet shows the recorded rows while these words are there
            words = "These are recorded. Yours take over once the denoiser is trained, or paused."
            return tag("span", words, class_="recorded")
        distances = [distance for distance, _ in self.found]
        drawn, real = fmean(distances[:COLUMNS]), fmean(distances[COLUMNS:])
        return (
            f"On average these are {fixed(drawn, 1)} away from their nearest training digits. "
            f"Ten held-back digits are {fixed(real, 1)} away from theirs. A copy would be at 0."
        )
