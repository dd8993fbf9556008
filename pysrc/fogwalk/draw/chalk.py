"""A slate to draw on, by mouse, touch or keyboard."""

import math
from typing import Any

from ..digits import as_image, ink_of
from ..ui.controls import button
from ..ui.figure import Figure, Redraw, action, view
from ..ui.markup import Html, join, tag
from ..ui.numbers import counted
from ..ui.work import Label
from .chart import Place, shape, svg

SPACING, KEY_STEP = 1.5, 8  # percent of the slate
MOST_PLACES = 3000


class Chalk(Figure):
    """`ink` is the drawing as a picture, centred and scaled as the handwritten digits are."""

    title, prompt = "A handwritten digit", "Draw a digit here"

    def __init__(self, name: str) -> None:
        self.name, self.cursor, self.pen_down = name, (50.0, 18.0), False
        self.restore([])

    def keep(self) -> object:
        return self.strokes

    def restore(self, kept: Any) -> None:
        self.strokes: list[list[Place]] = [[(float(x), float(y)) for x, y in s] for s in kept if s]
        self.read_strokes()

    def work_label(self) -> Label | None:
        strokes, length = len(self.strokes), sum(map(len, self.strokes))
        details = counted(strokes, "stroke"), counted(length, "point")
        return Label(self.title, details, length / 30) if strokes else None

    def read_strokes(self) -> None:
        self.ink = ink_of(as_image(self.strokes))

    def extend(self, place: Place, begins: bool) -> None:
        x, y = (round(min(max(percent, 0), 100), 1) for percent in place)
        if sum(map(len, self.strokes)) >= MOST_PLACES:
            return
        if begins or not self.strokes:
            self.strokes.append([(x, y)])
        elif math.dist((x, y), self.strokes[-1][-1]) >= SPACING:
            self.strokes[-1].append((x, y))

    @action
    def drag(self, phase: str, left: float, top: float, _value: str) -> Redraw:
        if phase != "cancel":
            self.extend((100 * left, 100 * top), phase == "start")
        if phase in ("end", "cancel"):
            self.read_strokes()
        return Redraw.ITSELF

    @action
    def move(self, right: int, up: int, _value: str) -> None:
        x, y = self.cursor
        self.cursor = min(max(x + KEY_STEP * right, 2), 98), min(max(y - KEY_STEP * up, 2), 98)
        if self.pen_down:
            self.extend(self.cursor, False)
            self.read_strokes()

    @action
    def press(self) -> None:
        self.pen_down = not self.pen_down
        if self.pen_down:
            self.extend(self.cursor, True)
            self.read_strokes()

    @action
    def clear(self) -> None:
        self.put_aside()
        self.pen_down = False
        self.restore([])

    @view
    def surface(self) -> Html:
        path = "".join(f"M{' '.join(f'{x} {y}' for x, y in stroke)}h.01" for stroke in self.strokes)
        state = "down" if self.pen_down else "up"
        cursor = button(
            None,
            f"{self.name}.press",
            data_keys=f"{self.name}.move",
            class_="cursor",
            style="left:{}%;top:{}%".format(*self.cursor),
            aria_label=f"Chalk, {state}. Arrow keys move it, and Enter lowers or lifts it.",
        )
        prompt = None if self.strokes else tag("span", self.prompt, class_="prompt")
        return join(
            tag("div", prompt, class_="surface drawing", data_drag=f"{self.name}.drag"),
            svg(shape(path, "chalk")),
            cursor,
        )
