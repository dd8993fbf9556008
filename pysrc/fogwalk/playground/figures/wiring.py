"""The parts of the diagram that move as it learns: its weights, and what each neuron sees."""

from array import array
from collections.abc import Sequence

from ...draw.shading import end_to_end
from ...draw.wiring import THUMBNAIL_STRENGTH, Layout, draw_wires, lay_out, thumbnails
from ...ui.figure import Palette, Pixels, aside, picture
from ...ui.markup import Html
from ..learning.scoring import NUMBER, SOFTMAX
from ..learning.task import Task
from .base import NO_PIXELS, LabFigure

MOST_DRAWN_INPUTS = 16  # more are drawn as one bundle


def is_bundled(task: Task) -> bool:
    return task.sizes[0] > MOST_DRAWN_INPUTS


def layout_of(task: Task) -> Layout:
    return lay_out((1, *task.sizes[1:]) if is_bundled(task) else tuple(task.sizes))


def bundled(task: Task, knobs: Sequence[float]) -> list[float]:
    """Each first neuron's strongest weight stands for all of them."""
    each, neurons = task.sizes[0] + 1, task.sizes[1]
    first = [knobs[start : start + each] for start in range(0, each * neurons, each)]
    pairs = [number for own in first for number in (max(own[:-1], key=abs), own[-1])]
    return [*pairs, *knobs[each * neurons :]]


class Wiring(LabFigure):
    @aside
    def wires(self) -> Html:
        task, knobs = self.lab.run.task, self.lab.run.now.knobs
        return draw_wires(layout_of(task), bundled(task, knobs) if is_bundled(task) else knobs)

    @aside
    @picture
    def thumbnails(self, palette: Palette) -> Pixels:
        if self.has_images:
            return NO_PIXELS
        run, look = self.lab.run, (2, palette, self.lab.settings.discretize, THUMBNAIL_STRENGTH)
        layout, head = layout_of(run.task), run.task.scoring
        inputs = (
            [array("f", [0]) * layout.size**2]
            if is_bundled(run.task)
            else run.plane.grid(layout.size)
        )
        seen = [*inputs, *run.survey(run.now.knobs, run.gauge.neurons, layout.size)]
        last = (NUMBER if head is SOFTMAX else head).paint(*look)(seen[-1:])
        return thumbnails(layout, NUMBER.paint(*look)([end_to_end(seen[:-1])]) + last)
