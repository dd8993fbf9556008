"""The large picture: the points, over what the network says everywhere."""

from functools import lru_cache

from ...draw.chart import svg
from ...draw.figure import Palette, Pixels, drawing, picture, view
from ...draw.markup import Html, join, tag
from ...draw.numbers import brief, counted
from ...draw.shading import STRONGEST
from ..colouring import paint, paint_signs
from ..data import Row
from ..lab import Lab
from ..refusal import shortened
from ..task import Task
from .base import LabFigure
from .diagram import Diagram
from .marks import scatter, swatch


class Shading(LabFigure):
    def __init__(self, lab: Lab, diagram: Diagram) -> None:
        super().__init__(lab)
        self.diagram = diagram

    @picture
    def field(self, palette: Palette) -> Pixels:
        run, hard = self.lab.run, self.lab.settings["discretize"]
        knobs, gauge, node = run.now.knobs, run.gauge, self.diagram.enlarged()
        size = resolution(len(knobs), self.lab.training)
        if node is None:
            pixels = paint(gauge.survey(knobs, gauge.scores, size), run.task.head, palette, hard)
        else:
            index = node - len(run.task.features)
            neuron = range(index, index + 1)
            seen = gauge.survey(knobs, neuron, size)[0] if index >= 0 else gauge.inputs(size)[node]
            pixels = paint_signs(seen, palette, hard, STRONGEST)
        return Pixels(size, size, pixels.tobytes())


def resolution(knobs: int, moving: bool) -> int:
    """Pixels to a side. The cost is pixels × knobs, and a moving picture has a frame to fit in."""
    if moving:
        return 112 if knobs < 150 else 72 if knobs < 1000 else 40
    return 224 if knobs < 1000 else 112


class Points(LabFigure):
    @view
    def axes(self) -> Html:
        chart = self.lab.run.task.chart
        longest = max(len(brief(tick)) for tick in chart.across.ticks(6))
        return svg(chart.axes(6 if longest < 6 else 4, 6))

    @drawing
    def marks(self) -> Html:
        return point_layer(self.lab.run.task, self.lab.settings["showTestData"])

    @view
    def legend(self) -> Html:
        task = self.lab.run.task
        low, high = (brief(task.target.undo(end), 3) for end in (-1, 1))
        names = task.data.classes or (f"{low} or less", f"{high} or more")
        keys = [tag("span", swatch(k), shortened(name, 30)) for k, name in enumerate(names)]
        if self.lab.settings["showTestData"] and task.learned < len(task.rows):
            keys.append(tag("span", swatch(1, "held muted"), "test point"))
        margin = max(len(brief(tick)) for tick in task.chart.up.ticks(6))
        room = tag("style", f".picture{{--digits:{max(margin, 3)}}}")
        return join(tag("b", shortened(task.data.names[2], 30)), keys, room)

    @view
    def summary(self) -> str:
        task = self.lab.run.task
        across, up, target = task.data.names
        return (
            f"{counted(len(task.rows), 'point')}, with {across} across and {up} up. The shading "
            f"shows the network’s guess at {target} everywhere. It learns from {task.learned} "
            f"points and is tested on {len(task.rows) - task.learned}."
        )


@lru_cache(maxsize=1)
def point_layer(task: Task, with_test: bool) -> Html:
    rows: list[Row] = task.rows if with_test else task.rows[: task.learned]
    radius = 1.15 if len(rows) <= 300 else 0.9 if len(rows) <= 1500 else 0.45
    classes = bool(task.data.classes)
    if not classes:
        rows = [(x, y, scaled) for (x, y, _), scaled in zip(rows, task.answers, strict=False)]
    return svg(
        scatter(task.chart, rows[task.learned :], radius, classes, "held"),
        scatter(task.chart, rows[: task.learned], radius, classes, "" if radius > 0.5 else "plain"),
        viewBox="0 0 100 100",
    )
