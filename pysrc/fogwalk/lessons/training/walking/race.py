"""Four optimizers leave one spot together, at one learning rate."""

import math
from typing import Any

from ....ui.controls import radios
from ....ui.figure import action, view
from ....ui.markup import Html, join, tag
from ....ui.numbers import fixed
from ...buttons import walk_buttons
from ...learning.valley.on_walker import OnWalker
from ...learning.valley.walk import Walker
from ...question import Experiment, Finding
from .grounds import grounds
from .runner import OPTIMIZERS, Runner

LENGTH = 200  # steps
RATES = ("0.01", "0.03", "0.1", "0.3")
USUAL_RATE = "0.1"


class OptimizerRace(OnWalker):
    """Its walker never walks. It marks the start, which the scene and the sliders can move."""

    ground, rate = "ravine", USUAL_RATE

    def __init__(self, name: str) -> None:
        super().__init__(name, Walker(grounds()[self.ground].problem))
        self.reset()

    def keep(self) -> object:
        start = self.walker.knobs
        return {"ground": self.ground, "rate": self.rate, "start": start, "steps": self.steps}

    def restore(self, kept: Any) -> None:
        if not self.playing:
            self.choose_ground(kept["ground"])
            self.choose_rate(kept["rate"])
            self.walker.move_to(*kept["start"])
            self.reset()
            for _ in range(min(kept.get("steps", 0), LENGTH)):  # a race is the same every time
                self.advance()

    def follow(self) -> None:
        if self.start != self.walker.knobs:
            self.reset()

    @action
    def reset(self) -> None:
        self.start, self.steps, self.owed, self.playing = self.walker.knobs, 0, 0.0, False
        problem, rate = self.walker.problem, float(self.rate)
        self.runners = [Runner(name, problem, self.start, rate) for name in OPTIMIZERS]

    @action
    def choose_ground(self, key: str) -> None:
        ground, self.ground = grounds()[key], key
        self.walker.change_problem(ground.problem)
        self.walker.move_to(*ground.start)
        self.reset()

    @action
    def choose_rate(self, rate: str) -> None:
        self.rate = rate if rate in RATES else USUAL_RATE
        self.reset()

    @action
    def race(self) -> None:
        if self.steps == LENGTH:
            self.reset()
        self.playing = not self.playing

    @action
    def step(self) -> None:
        self.playing = False
        self.advance()

    def advance(self) -> None:
        if self.steps < LENGTH:
            self.steps += 1
            for runner in self.runners:
                runner.step()

    def tick(self, seconds: float, reduced_motion: bool) -> None:
        """The first steps are slow enough to follow. A slow device takes longer, and is smooth."""
        self.owed += math.inf if reduced_motion else min(seconds * (6 + self.steps), 1)
        while self.owed >= 1 and self.steps < LENGTH:
            self.owed -= 1
            self.advance()
        self.playing = self.steps < LENGTH

    @property
    def finishers(self) -> list[Runner]:
        arrived = [runner for runner in self.runners if runner.arrival is not None]
        return sorted(arrived, key=lambda runner: runner.arrival or 0)

    def down_the_ravine(self) -> Experiment:
        def run() -> None:
            self.choose_rate(USUAL_RATE)
            self.choose_ground("ravine")
            self.race()

        def observe() -> Finding | None:
            asked = "ravine", USUAL_RATE, grounds()["ravine"].start, LENGTH
            if (self.ground, self.rate, self.start, self.steps) != asked:
                return None
            return Finding(self.finishers[0].name, self.status())

        prompt = "Which will be the first to settle at the bottom of the ravine?"
        return Experiment(prompt, {name: name for name in OPTIMIZERS}, run, observe)

    @view
    def controls(self) -> Html:
        titles = {key: ground.title for key, ground in grounds().items()}
        buttons = walk_buttons(self.name, self.playing, "Race")
        return join(
            radios("Ground", "race.choose_ground", titles, self.ground),
            tag("div", buttons, class_="row even"),
        )

    @view
    def rates(self) -> Html:
        return radios("Learning rate", "race.choose_rate", {r: r for r in RATES}, self.rate)

    @view
    def step_count(self) -> str:
        return str(self.steps)

    @view
    def rows(self) -> Html:
        return join(
            tag(
                "tr",
                tag("th", tag("i", runner.name[0], aria_hidden="true"), runner.name, scope="row"),
                tag("td", fixed(runner.trail[-1].loss, 3)),
                tag("td", standing(runner), data_readout=runner.name.lower()),
                class_=f"runner-{index}",
            )
            for index, runner in enumerate(self.runners)
        )

    @view
    def status(self) -> str:
        if self.playing:
            return "Racing."
        if not self.steps:
            return "At the start. Click or tap the ground to move it."
        if self.steps < LENGTH:
            return f"Paused at step {self.steps} of {LENGTH}."
        if not (finishers := self.finishers):
            return f"After {LENGTH} steps, none had settled at the bottom."
        step = finishers[0].arrival
        winners = [runner.name for runner in finishers if runner.arrival == step]
        first = f"{winners[0]} settled first" if len(winners) == 1 else "There was a tie"
        others = ("Only one", "Only two", "Only three", "All four")[len(finishers) - 1]
        return f"{first}, at step {step}. {others} got there."


def standing(runner: Runner) -> str:
    if runner.has_left:
        return "left the map"
    return "no" if runner.arrival is None else f"since step {runner.arrival}"
