"""The reader draws a digit, and the network reads it."""

import math
from typing import Any

from ...draw.chart import Place, shape, svg
from ...engine import Value
from ...ui.controls import button
from ...ui.figure import Palette, Pixels, Redraw, action, aside, picture, view
from ...ui.markup import Html, join, tag
from ...ui.numbers import counted, fixed
from ...ui.work import Label
from ..data.digits import as_image, ink_of
from ..lab import Lab
from ..learning.scoring import softmax
from .base import LabFigure
from .images import in_ink

SPACING, KEY_STEP = 1.5, 8  # percent of the slate
MOST_PLACES = 3000


class Slate(LabFigure):
    def __init__(self, lab: Lab) -> None:
        super().__init__(lab)
        self.cursor, self.pen_down = (50.0, 18.0), False
        self.restore([])

    def keep(self) -> object:
        return self.strokes

    def restore(self, kept: Any) -> None:
        self.strokes: list[list[Place]] = [[(float(x), float(y)) for x, y in s] for s in kept if s]
        self.read_strokes()

    def work_label(self) -> Label | None:
        strokes, length = len(self.strokes), sum(map(len, self.strokes))
        details = counted(strokes, "stroke"), counted(length, "point")
        return Label("A handwritten digit", details, length / 30) if strokes else None

    def read_strokes(self) -> None:
        self.ink = ink_of(as_image(self.strokes))
        self.inputs = [[level] for level in self.ink]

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
        if not self.has_images:
            return Html()
        path = "".join(f"M{' '.join(f'{x} {y}' for x, y in stroke)}h.01" for stroke in self.strokes)
        state = "down" if self.pen_down else "up"
        cursor = button(
            None,
            "slate.press",
            data_keys="slate.move",
            class_="cursor",
            style="left:{}%;top:{}%".format(*self.cursor),
            aria_label=f"Chalk, {state}. Arrow keys move it, and Enter lowers or lifts it.",
        )
        prompt = None if self.strokes else tag("span", "Draw a digit here", class_="prompt")
        return join(
            tag("div", prompt, class_="surface drawing", data_drag="slate.drag"),
            svg(shape(path, "chalk")),
            cursor,
        )

    @picture
    def seen(self, palette: Palette) -> Pixels:
        return in_ink(palette).square([self.ink])

    @aside
    def reading(self) -> Html:
        run, chances = self.lab.run, [0.0] * 10
        if self.has_images and any(self.ink):
            scores = run.gauge.survey(run.now.knobs, run.gauge.scores, self.inputs)
            chances = [chance.data for chance in softmax([Value(score) for (score,) in scores])]
        best = max(range(10), key=chances.__getitem__)
        bars = [
            tag("li", tag("span", tag("i", style=f"height:{100 * c:.0f}%")), str(n))
            for n, c in enumerate(chances)
        ]
        sure = (
            f"{fixed(100 * chances[best], 0)}% sure" if run.now.age else "but it is not trained yet"
        )
        answer = tag("b", str(best) if any(chances) else "–", data_readout="digit")
        words = tag("p", "It reads ", answer, tag("small", sure) if any(chances) else None)
        return join(words, tag("ol", bars, aria_hidden="true"))
