"""A small square that the reader moves over a picture, and the numbers under it."""

from array import array

from ...digits import SIDE
from ...draw.chart import handle
from ...ui.figure import Figure, Palette, Pixels, Redraw, action, picture, view
from ...ui.markup import Html, join, tag
from .album import Album
from .lightbox import sheet


class Window(Figure):
    still, size = True, 3
    column, row = 14, 7  # of the pixel at its middle
    side = SIDE

    def __init__(self, name: str, album: Album) -> None:
        self.name, self.album = name, album

    @property
    def ink(self) -> "array[float]":
        raise NotImplementedError

    @property
    def under(self) -> list[float]:
        """Row by row. Beyond the edge there are zeros."""
        ink, side, reach = self.ink, self.side, range(-(self.size // 2), self.size // 2 + 1)
        places = [(self.column + right, self.row + down) for down in reach for right in reach]
        return [ink[y * side + x] if 0 <= x < side and 0 <= y < side else 0.0 for x, y in places]

    def go_to(self, column: float, row: float) -> Redraw:
        self.column, self.row = (int(min(max(x, 0), self.side - 1)) for x in (column, row))
        return Redraw.ITSELF

    @action
    def drag(self, phase: str, left: float, top: float, _value: str) -> Redraw:
        if phase == "cancel":
            return Redraw.NOTHING
        return self.go_to(left * self.side, top * self.side)

    @action
    def nudge(self, right: int, up: int, _value: str) -> Redraw:
        return self.go_to(self.column + right, self.row - up)

    @picture
    def original(self, palette: Palette) -> Pixels:
        return sheet(palette, self.ink, side=self.side)

    def frame(self, size: int) -> Html:
        """It lies over the picture, and can be dragged anywhere on it."""
        left, top = (round(100 * (x + 0.5) / self.side, 2) for x in (self.column, self.row))
        drag, style = f"{self.name}.drag", f"left:{left}%;top:{top}%;width:{size / self.side:.2%}"
        grip = handle(
            left,
            top,
            data_drag=drag,
            data_keys=f"{self.name}.nudge",
            tabindex=0,
            role="application",
            aria_label=f"Frame at row {self.row + 1}, column {self.column + 1}. Arrows move it.",
        )
        surface = tag("div", class_="surface", data_drag=drag)
        return join(surface, tag("div", class_="frame", style=style), grip)

    @view
    def window(self) -> Html:
        return self.frame(self.size)

    @view
    def numbers(self) -> Html:
        cells = [
            tag("span", f"{x:.1f}", style=f"--level:{x:.0%}", class_="lit" if x > 0.38 else None)
            for x in self.under
        ]
        return tag("div", cells, class_="pixel-numbers", style=f"--columns:{self.size}")


class Magnifier(Window):
    size = 7

    @property
    def ink(self) -> "array[float]":
        return self.album.ink([self.album.example(3)])

    @view
    def summary(self) -> str:
        middle = ", ".join(f"{x:.1f}" for x in self.under[21:28])
        return f"A handwritten 3, as 28 rows of 28 numbers. The square’s middle row is {middle}."
