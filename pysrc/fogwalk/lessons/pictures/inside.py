"""Follows a drawing through the layers, and asks which of its pixels mattered."""

from array import array
from functools import cached_property
from typing import Any

from ...compiler import slopes_of
from ...digits import SIDE
from ...draw.chalk import Chalk
from ...engine import Value, softmax
from ...ui.figure import Palette, Pixels, picture, view
from ...ui.markup import Html, join, tag
from ...ui.slicing import in_slices
from .lightbox import BRIGHTER, at_full_strength, bars, percent, sheet
from .probe import Probe, place_of_largest
from .readers import PICTURE, FilterReader

DIGITS = "0123456789"


class Inside(Chalk):
    still = True

    def __init__(self, name: str, filters: FilterReader) -> None:
        super().__init__(name)
        self.filters = filters
        self.last: tuple[object, object, list[array[float]]] = None, None, []

    def look(self, ink: Any) -> list[Value]:
        picture, model = Value(ink), self.filters.model
        maps = [(x / (x.max() + 1e-9)).transpose(2, 0, 1) for x in model.maps(picture)]
        features = model.features(picture)
        scores = model.out(features)
        [slopes] = slopes_of(scores.max() - scores.mean(), [picture])
        mattered = at_full_strength((picture * slopes)[None]) * BRIGHTER
        return [
            *(x * BRIGHTER for x in maps),
            features / (features.max() + 1e-9),
            softmax(scores),
            mattered,
        ]

    @cached_property
    def probe(self) -> Probe:
        return Probe(self.look, PICTURE, model=self.filters.model)

    async def get_ready(self) -> None:
        await in_slices(self.filters.host, self.probe.prepare())

    @property
    def shown(self) -> "array[float]":
        album = self.filters.album
        return self.ink if any(self.ink) else album.ink([album.example(2)])

    @property
    def stages(self) -> "list[array[float]]":
        ink, knobs = self.ink, self.filters.best_knobs
        if self.last[0] is not ink or self.last[1] is not knobs:
            self.last = ink, knobs, self.probe(self.shown, knobs)
        return self.last[2]

    @picture
    def seen(self, palette: Palette) -> Pixels:
        return sheet(palette, self.shown)

    @picture
    def first(self, palette: Palette) -> Pixels:
        return sheet(palette, self.stages[0], 2, SIDE, "amber")

    @picture
    def second(self, palette: Palette) -> Pixels:
        return sheet(palette, self.stages[1], 2, SIDE // 2, "amber")

    @picture
    def third(self, palette: Palette) -> Pixels:
        return sheet(palette, self.stages[2], 4, SIDE // 4, "amber")

    @picture
    def brightest(self, palette: Palette) -> Pixels:
        return sheet(palette, self.stages[3], 4, 1, "amber")

    @picture
    def mattered(self, palette: Palette) -> Pixels:
        return sheet(palette, self.stages[5], look="signed")

    @view
    def chances(self) -> Html:
        return bars(self.stages[4], DIGITS)

    @view
    def reading(self) -> Html:
        chances, what = self.stages[4], "your drawing" if any(self.ink) else "this held-back 2"
        digit = tag("b", str(place_of_largest(chances)), data_readout="digit")
        return join(f"It reads {what} as ", digit, f", and is {percent(max(chances))} sure.")
