"""Drawing points by hand, with a pointer or with the keyboard."""

import math
from collections.abc import Sequence

from ...draw.chart import svg
from ...ui.controls import button, radios
from ...ui.figure import Redraw, action, view
from ...ui.markup import Html, join, tag
from ...ui.numbers import brief, counted
from ...ui.refusal import Refusal
from ...ui.work import Card, Files, Label
from ..data.dataset import DRAWN_CLASSES, Dot
from ..keeping.labels import drawing_label
from ..lab import Lab
from ..learning.plane import SQUARE
from ..settings.schema import MOST_POINTS
from ..supply import read_dots
from .base import LabFigure
from .marks import scatter, swatch

SPACING, ERASER_REACH, KEY_STEP = 0.35, 0.6, 0.5
MOST_UNDOS = 50


class Pen(LabFigure):
    still = True

    def __init__(self, lab: Lab) -> None:
        super().__init__(lab)
        self.brush = "0"  # a class, or "erase"
        self.stroke: list[tuple[float, float]] = []
        self.cursor = 0.0, 0.0
        self.undos: list[tuple[Sequence[Dot], Sequence[Dot]]] = []  # points added, and removed

    @property
    def in_hand(self) -> bool:
        return self.lab.settings.source == "drawn"

    def hear(self, key: str) -> None:
        """Another tab has drawn. This one follows if that costs it no point, and no run."""
        lab = self.lab
        is_idle = not (lab.training or any(m.recipe for m in lab.bench.experiment().history))
        if self.in_hand and is_idle and set(lab.data.dots()) <= set(lab.supply.drawing):
            lab.follow_drawing()

    def work_label(self) -> Label | None:
        return drawing_label(dots) if (dots := self.lab.supply.drawing) else None

    def take_back(self, card: Card, files: Files) -> None:
        if not (dots := read_dots(files["points"])):
            raise ValueError("It has no points.")
        self.lab.supply.set_drawing([])  # which puts the one in use aside
        self.lab.supply.set_drawing(dots)
        self.lab.pick_data("drawn")
        self.lab.mind_the_link()

    @action
    def choose(self, brush: str) -> None:
        self.brush = brush

    @action
    def drag(self, phase: str, left: float, top: float, _value: str) -> Redraw:
        chart = SQUARE
        x, y = (round(number, 2) for number in chart.place(left, top))
        spaced = not self.stroke or math.dist((x, y), self.stroke[-1]) >= SPACING
        if phase != "cancel" and spaced and chart.holds(x, y):
            self.stroke.append((x, y))
        if phase in ("end", "cancel"):
            self.lift()
            return Redraw.GROUP
        return Redraw.ITSELF

    @action
    def move(self, right: int, up: int, _value: str) -> None:
        (x, y), (across, upward) = self.cursor, SQUARE
        self.cursor = across.clamp(x + KEY_STEP * right), upward.clamp(y + KEY_STEP * up)

    @action
    def dab(self) -> None:
        self.stroke = [self.cursor]
        self.lift()

    @action
    def undo(self) -> None:
        if self.undos and self.in_hand:
            added, removed = self.undos.pop()
            self.lab.draw(removed, added)

    @action
    def clear(self) -> None:
        self.change([], self.lab.data.dots() if self.in_hand else [])

    def lift(self) -> None:
        stroke, self.stroke = self.stroke, []
        if self.brush != "erase":
            self.change([(x, y, float(self.brush)) for x, y in stroke], [])
        elif self.in_hand:
            dots = self.lab.data.dots()
            self.change(
                [], [d for d in dots if any(math.dist(d[:2], at) <= ERASER_REACH for at in stroke)]
            )

    def change(self, added: list[Dot], removed: list[Dot]) -> None:
        if self.in_hand and self.lab.data.size + len(added) > MOST_POINTS:
            raise Refusal(f"A drawing holds at most {MOST_POINTS:,} points.")
        if self.in_hand and (added or removed):
            self.undos = [*self.undos, (added, removed)][-MOST_UNDOS:]
            self.lab.draw(added, removed)
            self.lab.messages.say(f"{counted(self.lab.data.size, 'point')} drawn.")

    @view
    def tools(self) -> Html:
        if not self.in_hand:
            return Html()
        brushes = {str(k): join(swatch(k), name) for k, name in enumerate(DRAWN_CLASSES)}
        legend = "Pick a class, then tap or drag on the picture"
        return join(
            radios(legend, "pen.choose", {**brushes, "erase": "Erase"}, self.brush),
            button("Undo", "pen.undo"),
            button("Clear", "pen.clear"),
        )

    @view
    def surface(self) -> Html:
        if not self.in_hand:
            return tag("div", class_="surface", data_drag="inspector.pick")
        chart, (x, y) = SQUARE, self.cursor
        if self.brush == "erase":
            wet = join(chart.dot(*place, "eraser", 22) for place in self.stroke)
        else:
            rows = [(*place, float(self.brush)) for place in self.stroke]
            wet = tag("svg", scatter(chart, rows, 1.15, True, ""), viewBox="0 0 100 100")
        left, top = chart.percent(x, y)
        cursor = button(
            None,
            "pen.dab",
            data_keys="pen.move",
            class_="cursor",
            style=f"left:{left}%;top:{top}%",
            aria_label=f"Pen at {brief(x)}, {brief(y)}. Arrow keys move it, and Enter draws.",
        )
        return join(tag("div", class_="surface drawing", data_drag="pen.drag"), svg(wet), cursor)
