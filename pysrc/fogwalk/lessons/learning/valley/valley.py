"""Walking downhill, on any problem with two knobs."""

import math
from itertools import cycle
from typing import Any

from ....draw.chart import Place, still_axes, svg
from ....ui.controls import radios, readout
from ....ui.figure import action, drawing, view
from ....ui.markup import Html, join
from ....ui.numbers import brief, fixed
from ....ui.work import Label
from ...buttons import walk_buttons
from ...question import Experiment, Finding
from .narration import narrate
from .on_walker import OnWalker
from .problem import PRESETS
from .walk import LONGEST_WALK, Footprint, Walker


class Valley(OnWalker):
    def __init__(self, name: str, walker: Walker, starts: tuple[Place, ...] = ()) -> None:
        super().__init__(name, walker)
        self.starts = cycle(starts[1:] + starts[:1])
        self.given: Place | None = walker.knobs  # where the page, and not the reader, put them
        self.stride = 1.0  # how much of the latest step the cube has covered
        self.last_step = 0  # of this press of Walk

    @property
    def playing(self) -> bool:
        return self.walker.walking

    @playing.setter
    def playing(self, playing: bool) -> None:
        self.walker.walking = playing

    def keep(self) -> object:
        walker = self.walker
        rate = {"preset": walker.preset, "rate": walker.typed_rate.text}
        return {"knobs": walker.knobs, "by_hand": self.is_set_by_hand, **rate}

    def restore(self, kept: Any) -> None:
        self.walker.choose_rate(kept["preset"] if kept["preset"] in PRESETS else None, kept["rate"])
        self.walker.move_to(*kept["knobs"])
        self.given = None if kept.get("by_hand", True) else self.walker.knobs

    @property
    def is_set_by_hand(self) -> bool:
        return not self.walker.walk.steps and self.walker.knobs != self.given

    def work_label(self) -> Label | None:
        """Only knobs that were set by hand. One press of Walk repeats a walk."""
        knobs = self.walker.problem.in_words(self.walker.knobs)
        return Label("Two knobs that you set", [knobs], 10) if self.is_set_by_hand else None

    def send_to(self, knobs: Place) -> None:
        self.put_aside()
        self.walker.move_to(*knobs)
        self.given = self.walker.knobs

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
        self.send_to(self.walker.problem.start)

    @action
    def start_elsewhere(self) -> None:
        self.send_to(next(self.starts))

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
            if not walk.steps:
                why = "the ground is flat" if walk.ending == "flat" else "it would leave the map"
                story = f"With your rides it cannot take a step: {why}. Try other rides."
                return (
                    Finding(None, story) if self.walker.knobs == self.walker.problem.start else None
                )
            first, last = (fixed(walk.trail[end].loss) for end in (0, -1))
            if walk.ending == "flat":
                return Finding("settle", f"It stopped on flat ground, at a loss of {last}.")
            return Finding("climb", f"The loss went from {first} to {last}, and the map ran out.")

        return Experiment(
            "Every step heads downhill. So what will the Too big rate do?",
            {"settle": "Arrive sooner", "bounce": "Bounce for ever", "climb": "Climb out"},
            lambda: self.walk_from_the_start("Too big"),
            observe,
            premise=lambda: self.walker.problem.points,
        )

    @property
    def cube(self) -> Footprint:
        """Where the cube is drawn: partway along its latest step, while it walks."""
        trail = self.walker.walk.trail
        if not self.walker.walking:
            return trail[-1]
        return Footprint(*(a + (b - a) * self.stride for a, b in zip(*trail[-2:], strict=True)))

    @drawing
    def inset_axes(self) -> Html:
        return join(still_axes(self.walker.problem.data, 3, 3), svg(self.data_dots(3.5)))

    @drawing
    def inset(self) -> Html:
        return svg(self.model_line())

    @view
    def presets(self) -> Html:
        options = {preset: preset for preset in PRESETS}
        return radios("Size of step", f"{self.name}.choose_preset", options, self.walker.preset)

    @view
    def buttons(self) -> Html:
        return walk_buttons(self.name, self.playing)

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
    def limit(self) -> str:
        problem = self.walker.problem
        if not problem.points:
            return "With no rides there are no walls, so put one back to see it."
        below, above = (brief(problem.preset_rate(name)) for name in ("Zigzag", "Too big"))
        return f"Here it lies between Zigzag’s rate, {below}, and Too big’s, {above}."
