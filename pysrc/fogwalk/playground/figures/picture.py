"""The large picture: the points, over what the network says everywhere."""

from functools import lru_cache
from itertools import islice

from ...draw.chart import svg
from ...ui.figure import Palette, Pixels, Redraw, action, aside, drawing, picture, view
from ...ui.markup import Html, join, tag
from ...ui.numbers import brief, counted
from ...ui.refusal import shortened
from ..data.names import short_names
from ..lab import Lab
from ..learning.plane import Plane
from ..learning.scoring import NUMBER
from .base import NO_PIXELS, LabFigure
from .diagram import Diagram
from .marks import scatter, swatch

# On a narrow screen, a small copy of the picture stays in sight while the settings scroll.
MINIATURE_PIXELS, MINIATURE_POINTS = 40, 150
MOST_RINGS, MOST_HELD_NAMED, MOST_CATEGORIES_NAMED = 400, 5, 8


class Shading(LabFigure):
    def __init__(self, lab: Lab, diagram: Diagram) -> None:
        super().__init__(lab)
        self.diagram = diagram

    @action
    def point(self, place: str) -> Redraw:
        self.diagram.point_at(place)
        return Redraw.ITSELF

    @view
    def caption(self) -> str:
        node = self.diagram.enlarged()
        return f"What {self.diagram.name(node)} sees" if node else ""

    @picture
    def field(self, palette: Palette) -> Pixels:
        run = self.lab.run
        return self.shade(
            palette, resolution(len(run.now.knobs), run.task.sizes[0], self.lab.training)
        )

    @picture
    def miniature(self, palette: Palette) -> Pixels:
        return self.shade(palette, MINIATURE_PIXELS)

    def shade(self, palette: Palette, size: int) -> Pixels:
        if self.has_images:
            return NO_PIXELS
        run, hard, node = self.lab.run, self.lab.settings.discretize, self.diagram.enlarged()
        if node is None:
            scores = run.survey(run.now.knobs, run.gauge.scores, size)
            return run.task.scoring.paint(len(scores), palette, hard).square(scores)
        if node.column:
            index = sum(run.task.sizes[1 : node.column]) + node.row
            seen = run.survey(run.now.knobs, range(index, index + 1), size)[0]
        else:
            seen = run.plane.grid(size)[node.row]
        return NUMBER.paint(2, palette, hard).square([seen])

    @aside
    def mistakes(self) -> Html:
        """On a slice, the colour behind a point does not say whether the network has it right."""
        run, plane = self.lab.run, self.lab.run.plane
        if self.has_images or not (plane.is_slice and run.task.data.classes):
            return Html()
        dots = plane.shown_dots(self.lab.settings.shows_test_data)
        hits = run.gauge.mark(run.now.knobs).hits
        wrong = (dot for dot, hit in zip(dots, hits, strict=False) if not hit)
        places = [
            "M{} {}".format(*plane.chart.percent(x, y)) for x, y, _ in islice(wrong, MOST_RINGS)
        ]
        rings = "m-2.3 0a2.3 2.3 0 1 0 4.6 0a2.3 2.3 0 1 0-4.6 0".join([*places, ""])
        return (
            svg(tag("path", d=rings, class_="wrong"), viewBox="0 0 100 100")
            if run.now.age
            else Html()
        )


def resolution(knobs: int, inputs: int, moving: bool) -> int:
    """Pixels to a side. The cost is pixels × knobs, and a moving picture has a frame to fit in."""
    if moving:
        return 112 if knobs < 150 else 72 if knobs < 1000 else 40
    return 56 if inputs > 100 else 224 if knobs < 1000 and inputs < 20 else 112


class Points(LabFigure):
    still = True

    @view
    def axes(self) -> Html:
        plane = self.lab.run.plane
        chart, names = plane.chart, []
        for axis, column in enumerate(plane.columns):
            if len(column.categories) <= MOST_CATEGORIES_NAMED:
                longest = 20 if axis else 44 // max(len(column.categories), 2)
                for place, name in enumerate(short_names(column.categories, longest)):
                    across = chart.text(place, chart.up.low, name, dy="1.4em", text_anchor="middle")
                    up = chart.text(chart.across.low, place + 0.38, name, dx=5, class_="halo")
                    names.append(up if axis else across)
        longest = max([len(brief(tick)) for tick in chart.across.ticks(6)], default=0)
        return svg(chart.axes(6 if longest < 6 else 4, 6), tag("g", names, class_="muted"))

    @drawing
    def marks(self) -> Html:
        if self.has_images:
            return Html()
        return point_layer(self.lab.run.plane, self.lab.settings.shows_test_data)

    @drawing
    def miniature(self) -> Html:
        task, plane = self.lab.run.task, self.lab.run.plane
        dots = [] if self.has_images else plane.dots[: min(task.learned, MINIATURE_POINTS)]
        return svg(
            scatter(plane.chart, dots, 2, bool(task.data.classes), "plain"), viewBox="0 0 100 100"
        )

    @view
    def legend(self) -> Html:
        task, plane = self.lab.run.task, self.lab.run.plane
        unit = task.data.target.suffix
        low, high = (brief(task.target_scaling.undo(end), 3) + unit for end in (-1, 1))
        names = short_names(task.data.classes or (f"{low} or less", f"{high} or more"), 32)
        keys = [tag("span", swatch(k), name) for k, name in enumerate(names)]
        if self.lab.settings.shows_test_data and task.tested.start:
            keys.append(tag("span", swatch(1, "held muted"), "test point"))
        margin = max([3, *(len(brief(tick)) for tick in plane.chart.up.ticks(6))])
        room = tag("style", f".picture{{--digits:{margin}}}")
        return join(tag("b", shortened(task.data.target.name, 60)), keys, room)

    @view
    def slice(self) -> Html:
        plane, data = self.lab.run.plane, self.lab.run.task.data
        if self.has_images or not plane.is_slice:
            return Html()
        names = short_names(tuple(column.name for column in data.columns), 24)
        others = [n for n in range(len(data.columns)) if n not in plane.axes]
        held = [
            f"{names[n]} = {shortened(data.columns[n].shown(plane.typical[n]), 24)}"
            for n in others[:MOST_HELD_NAMED]
        ]
        more = f" and {len(others) - len(held)} more" if len(others) > len(held) else ""
        return join(
            tag("b", "The shading is one slice."),
            f" It holds {counted(len(others), 'other column')} at the median or the commonest "
            f"word: {', '.join(held)}{more}. Each point is judged on all its own columns",
            ", and ringed if the network gets it wrong." if data.classes else ".",
        )

    @view
    def summary(self) -> str:
        task, plane = self.lab.run.task, self.lab.run.plane
        axes = [f"{c.name} {way}" for c, way in zip(plane.columns, ("across", "up"), strict=False)]
        return (
            f"{counted(task.data.size, 'point')}, with {' and '.join(axes)}. "
            f"The shading shows the network’s guess at {task.data.target.name}. It learns from "
            f"{task.learned} points and is tested on {task.data.size - task.learned}."
        )


@lru_cache(maxsize=1)
def point_layer(plane: Plane, with_test: bool) -> Html:
    learned, classes = plane.task.learned, bool(plane.task.data.classes)
    dots = plane.shown_dots(with_test)
    radius = 1.15 if len(dots) <= 300 else 0.9 if len(dots) <= 1500 else 0.45
    return svg(
        scatter(plane.chart, dots[learned:], radius, classes, "held"),
        scatter(plane.chart, dots[:learned], radius, classes, "" if radius > 0.5 else "plain"),
        viewBox="0 0 100 100",
    )
