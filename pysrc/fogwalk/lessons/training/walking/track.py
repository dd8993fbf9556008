"""The race as it looks: part 1's view of a valley, with four trails in place of the cube."""

import math
from collections.abc import Sequence
from dataclasses import replace
from itertools import starmap
from typing import Any

from ....draw.chart import Place, shape, svg
from ....ui.controls import checkbox
from ....ui.figure import drawing, view
from ....ui.markup import Html, tag
from ...learning.valley import scenery
from ...learning.valley.scene import Scene
from ...learning.valley.terrain import Point, Terrain
from ...learning.valley.valley import Valley
from ...learning.valley.walk import Footprint
from .grounds import grounds
from .race import OptimizerRace
from .runner import OPTIMIZERS, Runner

TOO_CLOSE = 0.25  # percent of the ground: footprints that are nearer look like one


class Trace:
    """A trail as it lies on the ground. It is cut down, since each turn of the view projects it."""

    def __init__(self) -> None:
        self.points: list[Point] = []
        self.seen = 0

    def along(self, trail: Sequence[Footprint], terrain: Terrain) -> list[Point]:
        for footprint in trail[self.seen :]:
            point = terrain.point(*footprint)
            if not self.points or math.dist(point[:2], self.points[-1][:2]) > TOO_CLOSE:
                self.points.append(point)
        self.seen = len(trail)
        return [*self.points[:-1], terrain.point(*trail[-1])]


class Track(Scene):
    def __init__(self, name: str, race: OptimizerRace) -> None:
        super().__init__(name, Valley(race.name, race.walker), grounds()[race.ground].turn)
        self.race, self.camera = race, replace(self.camera, tilt=0.76)
        self.traces: dict[Runner, Trace] = {}

    def keep(self) -> object:
        return self.camera.flat

    def restore(self, kept: Any) -> None:
        self.set_flat(kept is True)

    def follow(self) -> None:
        if self.terrain.problem is not self.walker.problem:
            self.camera = replace(self.camera, turn=grounds()[self.race.ground].turn)
        super().follow()

    def places(self) -> list[list[Place]]:
        """Each trail on the screen."""
        self.traces = {runner: self.traces.get(runner) or Trace() for runner in self.race.runners}
        return [
            list(starmap(self.camera.project, trace.along(runner.trail, self.terrain)))
            for runner, trace in self.traces.items()
        ]

    @drawing
    def marks(self) -> Html:
        trails, problem = self.places(), self.walker.problem
        lines = list(map(scenery.corners, trails))
        return svg(
            shape("".join(lines), "trail-edge"),
            [shape(line, f"runner-{index}") for index, line in enumerate(lines)],
            scenery.text(
                self.terrain.locate(self.camera, *problem.best, problem.floor), "×", "best"
            ),
            [pin(trail[-1], index) for index, trail in enumerate(trails)],
        )

    @view
    def switches(self) -> Html:
        return checkbox("Flat map", f"{self.name}.set_flat", self.camera.flat)

    @view
    def summary(self) -> str:
        problem = self.walker.problem
        start, best = map(problem.in_words, (self.race.start, problem.best))
        return (
            f"The loss as a landscape over {' and '.join(problem.names)}. Four trails start at "
            f"{start}. The bottom is at {best}."
        )


def pin(place: Place, index: int) -> Html:
    """A lettered pin. Each leans its own way, so that four on one spot can all be read."""
    lean = math.radians(45 * index - 67.5)
    x, y = f"{25 * math.sin(lean):.1f}", f"{-25 * math.cos(lean):.1f}"
    head = tag("circle", cx=x, cy=y, r=9.5), tag("text", list(OPTIMIZERS)[index][0], x=x, y=y)
    marks = tag("line", x2=x, y2=y), tag("circle", r=3.5), head
    return tag("svg", marks, class_=f"pin runner-{index}", **scenery.at(place))
