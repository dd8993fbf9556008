"""One filter, whose nine knobs the reader sets, on a digit or on a photo of their own."""

import math
from array import array
from functools import cached_property
from typing import Any

from ...digits import SIDE, ink_of
from ...draw.shading import end_to_end
from ...engine import Value
from ...engine.convolution import patches
from ...ui.controls import field, radios
from ...ui.figure import Palette, Pixels, Redraw, action, picture, view
from ...ui.host import Upload
from ...ui.markup import Html, join, tag
from ...ui.numbers import brief, fixed
from ...ui.refusal import Refusal, quoted
from ...ui.work import Label
from .album import Album
from .lightbox import sheet
from .probe import Probe
from .window import Window

PHOTO_SIDE, LARGEST_FILE, LARGEST_KNOB = 4 * SIDE, 50_000_000, 9
SLIDING_SECONDS = 5
READY_MADE: dict[str, list[float]] = {
    "Upright edges": [-1, 0, 1, -1, 0, 1, -1, 0, 1],
    "Level edges": [-1, -1, -1, 0, 0, 0, 1, 1, 1],
    "Outline": [0, -1, 0, -1, 4, -1, 0, -1, 0],
    "Blur": [0.1] * 9,
}


def filtered(picture: Any, knobs: Any) -> list[Value]:
    sums = patches(Value(picture)[..., None], 3) @ knobs
    return [sums / (abs(sums).max() + 1e-9)]


class Sliding(Window):
    def __init__(self, name: str, album: Album) -> None:
        super().__init__(name, album)
        self.knobs: list[float] = list(READY_MADE["Upright edges"])
        self.photo: array[float] | None = None  # is never stored
        self.turn, self.reached = 0, 0.0
        self.probes = {side: Probe(filtered, (side, side), (9,)) for side in (SIDE, PHOTO_SIDE)}

    @property
    def label(self) -> int:
        return (3 + self.turn) % 10

    @cached_property
    def ink(self) -> "array[float]":
        digit = self.album.ink([self.album.example(self.label, self.turn // 10)])
        return self.photo or array("f", [round(pixel, 1) for pixel in digit])

    @property
    def subject(self) -> str:
        return "your photo" if self.photo else f"a handwritten {self.label}"

    @property
    def ready_made(self) -> str | None:
        return next((name for name, knobs in READY_MADE.items() if knobs == self.knobs), None)

    def keep(self) -> object:
        return self.knobs

    def restore(self, kept: Any) -> None:
        if len(kept) == 9 and all(abs(knob) <= LARGEST_KNOB for knob in kept):
            self.knobs = list(kept)

    def work_label(self) -> Label | None:
        knobs = " ".join(map(brief, self.knobs))
        return None if self.ready_made else Label("A filter of your own", [knobs], effort=20)

    @action
    def choose(self, name: str) -> None:
        self.put_aside()
        self.knobs = list(READY_MADE[name])

    @action
    def set_knob(self, index: str, text: str) -> None:
        """A field that is empty, or half typed, leaves its knob as it was."""
        if text and math.isfinite(knob := float(text)):
            if abs(knob) > LARGEST_KNOB:
                raise Refusal(f"Keep each knob between −{LARGEST_KNOB} and {LARGEST_KNOB}.")
            self.knobs[int(index)] = knob

    def show(self, photo: "array[float] | None") -> None:
        before, self.side = self.side, PHOTO_SIDE if photo else SIDE
        self.photo = photo
        vars(self).pop("ink", None)
        self.go_to(self.column * self.side / before, self.row * self.side / before)

    @action
    def another(self) -> None:
        self.turn += 1
        self.show(None)

    @action
    async def open_photo(self, file: Upload) -> None:
        if file.size > LARGEST_FILE:
            raise Refusal(
                f"{quoted(file.name)} is over {LARGEST_FILE // 10**6} MB. Try a smaller one."
            )
        rgba = await file.read_picture(PHOTO_SIDE)
        colours = zip(rgba[0::4], rgba[1::4], rgba[2::4], strict=True)
        self.show(ink_of(bytes((3 * red + 6 * green + blue) // 10 for red, green, blue in colours)))

    def go_to(self, column: float, row: float) -> Redraw:
        self.playing = False
        return super().go_to(column, row)

    @action
    def slide(self) -> None:
        self.playing, self.reached = True, 0.0

    def tick(self, seconds: float, reduced_motion: bool) -> Redraw:
        self.reached += 1 if reduced_motion else seconds / SLIDING_SECONDS
        self.playing = self.reached < 1
        if self.playing:
            self.row, self.column = divmod(int(self.reached * self.side**2), self.side)
        else:
            self.go_to(self.side / 2, self.side / 4)
        return Redraw.ITSELF

    @picture
    def result(self, palette: Palette) -> Pixels:
        [sums] = self.probes[self.side](end_to_end([self.ink, array("f", self.knobs)]))
        if self.playing:
            done = self.row * self.side + self.column + 1
            sums[done:] = array("f", bytes(4 * (len(sums) - done)))
        return sheet(palette, sums, side=self.side, look="signed")

    @view
    def spot(self) -> Html:
        return self.frame(1)

    @view
    def fields(self) -> Html:
        fields = [
            field(
                "number",
                f"{self.name}.set_knob:{index}",
                value=f"{knob:g}",
                step="any",
                aria_label=f"Knob in row {index // 3 + 1}, column {index % 3 + 1}",
                class_="above" if knob > 0 else "below" if knob < 0 else None,
            )
            for index, knob in enumerate(self.knobs)
        ]
        return join(fields)

    @view
    def choices(self) -> Html:
        names = {name: name for name in READY_MADE}
        return radios("Ready-made filters", f"{self.name}.choose", names, self.ready_made)

    @property
    def weighted_sum(self) -> float:
        """Of the pixels as they are shown, so that it can be checked by hand."""
        return sum(round(x, 1) * knob for x, knob in zip(self.under, self.knobs, strict=True))

    @view
    def total(self) -> Html:
        total = round(self.weighted_sum, 2)
        role = "above" if total > 0 else "below" if total < 0 else None
        return tag("b", fixed(total), class_=role, data_readout="sum")

    @view
    def summary(self) -> str:
        under = ", ".join(fixed(pixel, 1) for pixel in self.under)
        return (
            f"On the left is {self.subject}, and on the right the filter’s sum at each place. "
            f"The nine pixels under the filter are {under}. "
            f"The sum is {fixed(self.weighted_sum)}."
        )
