"""A picture, cut into the squares that a chat model reads as tokens."""

from array import array

from ...draw.shading import end_to_end
from ...ui.controls import radios
from ...ui.figure import Figure, Palette, Pixels, action, picture, view
from ...ui.markup import Html
from .lightbox import sheet
from .sliding import Sliding

CUTS = 2, 4, 7


class Patches(Figure):
    still, cuts = True, 4

    def __init__(self, source: Sliding) -> None:
        self.source = source

    @property
    def size(self) -> int:
        return self.source.side // self.cuts

    @property
    def squares(self) -> "array[float]":
        ink, side, size = self.source.ink, self.source.side, self.size
        corners = [
            top * side + left for top in range(0, side, size) for left in range(0, side, size)
        ]
        starts = (corner + line * side for corner in corners for line in range(size))
        return end_to_end(ink[start : start + size] for start in starts)

    @action
    def choose(self, cuts: str) -> None:
        self.cuts = int(cuts)

    @view
    def choices(self) -> Html:
        options = {str(cuts): f"{cuts} × {cuts}" for cuts in CUTS}
        return radios("Cut it into", "patches.choose", options, str(self.cuts))

    @view
    def shape(self) -> Html:
        """The style sheet rules the lines between patches from this."""
        return Html(f'<i data-cuts="{self.cuts}"></i>')

    @picture
    def whole(self, palette: Palette) -> Pixels:
        return self.source.original(palette)

    @picture
    def in_line(self, palette: Palette) -> Pixels:
        return sheet(palette, self.squares, self.cuts**2, self.size)

    @view
    def summary(self) -> str:
        subject = self.source.subject.capitalize()
        return f"{subject} becomes {self.cuts**2} tokens, each made from {self.size**2:,} pixels."
