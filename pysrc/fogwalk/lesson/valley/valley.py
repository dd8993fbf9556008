"""Walking downhill, on any problem with two knobs."""

import math
from dataclasses import replace
from functools import lru_cache
from itertools import cycle

from ...draw.chart import Place, svg
from ...draw.controls import button, checkbox, radios, readout
from ...draw.figure import Palette, Pixels, action, drawing, picture, view
from ...draw.markup import Html, join
from ...draw.numbers import brief, fixed
from ..question import Experiment, Finding
from . import scenery
from .camera import Camera
from .fog import fog
from .knobs import OnKnobs
from .narration import narrate
from .problem import PRESETS
from .terrain import Terrain
from .walk import LONGEST_WALK, Footprint, Walker

TAP = 0.012  # a pointer that strays less than this share of the picture is clicking


class Valley(OnKnobs):
    def __init__(
        self, name: str, walker: Walker, turn: float, starts: tuple[Place, ...] = ()
    ) -> None:
        super().__init__(name, walker)
        self.starts = cycle(starts[1:] + starts[:1])
        self.foggy = False
        self.stride = 1.0  # how much of the latest step the cube has covered
        self.last_step = 0
        self.terrain = Terrain(name, walker.problem)
        self.camera = Camera(turn, tilt=0.68, depth=self.depth)
        self.grabbed: tuple[float, float, Camera] | None = None
        self.turned = False

    @property
    def playing(self) -> bool:  # type: ignore[override]
        return self.walker.walking

    @property
    def depth(self) -> float:
        across, up = self.walker.problem.knobs
        return min(max((up.high - up.low) / (across.high - across.low), 0.6), 1.0)

    def follow(self) -> None:
        if self.terrain.problem is not self.walker.problem:
            self.terrain = Terrain(self.name, self.walker.problem)
            self.camera = replace(self.camera, depth=self.depth)

    # Walking.

    @action
    def step(self) -> None:
        self.walker.walking = False
        self.walker.step()

    @action
    def walk(self) -> None:
        self.walker.walking = not self.walker.walking and self.walker.step()
        self.stride, self.last_step = 0.0, self.walker.walk.steps + LONGEST_WALK - 1

    def tick(self, seconds: float, reduced_motion: bool) -> None:
        """The first steps are slow enough to follow, and later ones hurry."""
        walker = self.walker
        self.stride += math.inf if reduced_motion else seconds * (2.5 + 0.8 * walker.walk.steps)
        while self.stride >= 1 and walker.walking:
            self.stride -= 1
            walker.walking = walker.walk.steps < self.last_step and walker.step()

    @action
    def reset(self) -> None:
        self.walker.move_to(*self.walker.problem.start)

    @action
    def start_elsewhere(self) -> None:
        self.walker.move_to(*next(self.starts))

    @action
    def choose_preset(self, preset: str) -> None:
        self.walker.choose_rate(preset)

    @action
    def set_rate(self, text: str) -> None:
        self.walker.choose_rate(None, text)

    @action
    def walk_from_the_start(self, preset: str) -> None:
        self.choose_preset(preset)
        self.reset()
        self.walk()

    def too_big(self) -> Experiment:
        def observe() -> Finding | None:
            walk = self.walker.walk
            if walk.preset != "Too big" or not walk.ending or self.walker.walking:
                return None
            first, last = (fixed(walk.trail[end].loss) for end in (0, -1))
            if walk.ending == "flat":
                return Finding("settle", f"It stopped on flat ground, at a loss of {last}.")
            return Finding("climb", f"The loss went from {first} to {last}, and the map ran out.")

        return Experiment(
            "Every step heads downhill. So what will the Too big rate do?",
            {"settle": "Arrive sooner", "bounce": "Bounce for ever", "climb": "Climb out"},
            lambda: self.walk_from_the_start("Too big"),
            observe,
        )

    # Looking.

    @action
    def set_fog(self, foggy: bool) -> None:
        self.foggy = foggy

    @action
    def set_flat(self, flat: bool) -> None:
        self.camera = replace(self.camera, flat=flat)

    @action
    def drag(self, phase: str, left: float, top: float, _: str) -> None:
        if phase == "start":
            self.grabbed, self.turned = (left, top, self.camera), False
        if not self.grabbed or phase == "cancel":
            return
        from_left, from_top, camera = self.grabbed
        self.turned |= math.dist((left, top), (from_left, from_top)) > TAP
        if self.turned:
            self.look(camera, 4 * (from_left - left), 2 * (top - from_top))
        elif phase == "end" and (place := self.terrain.pick(camera, 100 * left, 100 * top)):
            self.walker.move_to(*(round(knob, 2) for knob in place))

    @action
    def press_arrow(self, right: int, up: int, _: str) -> None:
        self.look(self.camera, -0.12 * right, -0.06 * up)

    def look(self, camera: Camera, turn: float, tilt: float) -> None:
        if not camera.flat:
            tilt = min(max(camera.tilt + tilt, 0.52), 0.76)
            self.camera = replace(camera, turn=camera.turn + turn, tilt=tilt)

    # The picture, from back to front.

    @property
    def cube(self) -> Footprint:
        """Where the cube is drawn: partway along its latest step, while it walks."""
        trail = self.walker.walk.trail
        if not self.walker.walking:
            return trail[-1]
        return Footprint(*(a + (b - a) * self.stride for a, b in zip(*trail[-2:], strict=True)))

    @drawing
    def outlines(self) -> Html:
        return svg(self.terrain.outlines)

    @drawing
    def ground(self) -> Html:
        return ground(self.terrain, self.camera)

    @picture
    def fog(self, palette: Palette) -> Pixels:
        if not self.foggy:
            return Pixels(1, 1, bytes(4))
        return fog(self.terrain.locate(self.camera, *self.cube), palette)

    @drawing
    def marks(self) -> Html:
        terrain, camera, cube = self.terrain, self.camera, self.cube
        return svg(
            scenery.trail(terrain, camera, [*self.walker.walk.trail[:-1], cube]),
            scenery.downhill_arrow(terrain, camera, cube),
            scenery.cube(terrain.locate(camera, *cube)),
        )

    @drawing
    def inset_axes(self) -> Html:
        return svg(self.walker.problem.data.axes(3, 3), self.data_dots(3.5))

    @drawing
    def inset(self) -> Html:
        return svg(self.model_line())

    # Controls and words.

    @view
    def presets(self) -> Html:
        options = {preset: preset for preset in PRESETS}
        return radios("Size of step", f"{self.name}.choose_preset", options, self.walker.preset)

    @view
    def buttons(self) -> Html:
        pressed = str(self.walker.walking).lower()
        return join(
            button("Walk", f"{self.name}.walk", class_="primary", aria_pressed=pressed),
            button("Step", f"{self.name}.step"),
            button("Reset", f"{self.name}.reset"),
        )

    @view
    def switches(self) -> Html:
        return join(
            checkbox("Fog", f"{self.name}.set_fog", self.foggy),
            checkbox("Flat map", f"{self.name}.set_flat", self.camera.flat),
        )

    @view
    def rate_field(self) -> Html:
        return self.walker.rate.field(f"{self.name}.set_rate")

    @view
    def readouts(self) -> Html:
        walker = self.walker
        knobs = zip(walker.problem.names, walker.knobs, walker.problem.roles, strict=True)
        return join(
            [readout(name, name, fixed(knob), role) for name, knob, role in knobs],
            readout("loss", "loss", fixed(walker.loss), "loss"),
            readout("steps", "steps", str(walker.walk.steps)),
        )

    @view
    def status(self) -> str:
        return narrate(self.walker)

    @view
    def summary(self) -> str:
        problem = self.walker.problem
        best = " and ".join(map("{} {}".format, problem.names, map(fixed, problem.best)))
        return (
            f"The loss as a landscape over {' and '.join(problem.names)}. Its lowest point, at "
            f"{best}, has a loss of {fixed(problem.floor)}. A cube stands at the current knobs."
        )

    @view
    def limit(self) -> str:
        problem = self.walker.problem
        return (
            f"a rate of {brief(problem.rate_limit, 4)}" if problem.points else "gone with the rides"
        )


@lru_cache(maxsize=2)  # the ground stands still while the cube walks
def ground(terrain: Terrain, camera: Camera) -> Html:
    return svg(terrain.stack(camera), scenery.axes(terrain, camera))
