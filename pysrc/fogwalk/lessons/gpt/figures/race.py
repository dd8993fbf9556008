"""Models of four sizes, each given the same seconds of the machine's time."""

import math
from collections.abc import Sequence
from typing import Any, NamedTuple

from ....draw.chart import Chart, Scale, round_up, svg
from ....draw.curves import Line, draw_lines
from ....engine import WarmThenCool
from ....language.limits import count_knobs
from ....language.recipe import LIMITS, Recipe, TextRun
from ....training.crew import Report
from ....ui.controls import radios
from ....ui.figure import Redraw, action, drawing, view
from ....ui.markup import Html, join, tag
from ....ui.numbers import NOTHING, fixed
from ....ui.slicing import Work
from ....ui.tables import row, table
from ...buttons import train_buttons
from ...question import Experiment, Finding
from ..learner import Pupil, new_run
from ..relay import Cores
from .side import SideFigure

SIZES = {"Tiny": (1, 16), "Small": (2, 32), "Medium": (2, 64), "Large": (4, 128)}
LAP, MOST_LAPS = 4, 15  # seconds for each, and how often
WARM_UP = 20  # steps: the largest takes very few
ACROSS = {"seconds": "Seconds", "steps": "Steps"}


class Mark(NamedTuple):
    seconds: float
    steps: int
    loss: float


class Runner(Pupil):
    """Its clock runs only while it takes steps, so compiling and testing cost it nothing."""

    def __init__(self, cores: Cores, run: TextRun) -> None:
        super().__init__(cores, run)
        run.optimizer.schedule = WarmThenCool(run.recipe.steps, WARM_UP)
        self.seconds = self.allowed = 0.0
        self.marks: list[Mark] = []

    def allow(self, seconds: float) -> None:
        self.allowed, self.goal = seconds, self.run.recipe.steps

    def next_test(self, step: int) -> int:
        test = 10
        while test <= step:
            test += test // 2
        return test

    def tests_at(self, step: int) -> Sequence[bytes]:
        return self.tests[0]  # the same rough one for all

    def accept(self, report: Report) -> None:
        self.seconds += report.seconds
        if report.tests:
            self.marks.append(Mark(round(self.seconds, 3), self.log.steps, sum(report.tests)))
        if self.speed and self.ordered < self.goal:  # once the last step is ordered, it stands
            affordable = round(self.speed * (self.allowed - self.seconds))
            self.goal = max(self.log.steps + affordable, self.ordered + 1)


class Race(SideFigure):
    needs = ("plays.txt",)
    marks: dict[str, list[Mark]]

    def __init__(self, cores: Cores) -> None:
        super().__init__(cores)
        self.across = "seconds"
        self.reset()

    def receive(self, name: str, content: bytes) -> None:
        self.plays, self.letters = content, len(set(content.decode()))

    def keep(self) -> object:
        return [self.across, self.laps, self.marks if self.laps and not self.queue else None]

    def restore(self, kept: Any) -> None:
        across, laps, marks = kept
        if not self.runners and not self.running and across in ACROSS:
            self.across, self.laps = across, int(laps) if marks else 0
            self.marks = {name: [Mark(*m) for m in marks[name]] for name in SIZES} if marks else {}

    @action
    def reset(self) -> None:
        self.pause()
        self.relay, self.laps = None, 0
        self.runners: dict[str, Runner] = {}
        self.marks = {}
        self.queue: list[str] = []  # those who have still to run this lap

    @action
    def train(self) -> None:
        if self.running:
            return
        if not self.queue:
            if not self.runners or self.laps == MOST_LAPS:
                self.reset()
            self.laps, self.queue, self.relay = self.laps + 1, list(SIZES), None
        self.build(self.next_turn())

    @action
    def plot(self, across: str) -> None:
        self.across = across

    def next_turn(self) -> Work[None]:
        name = self.queue[0]
        if name not in self.runners:
            like = next((runner.run for runner in self.runners.values()), None)
            blocks, width = SIZES[name]
            recipe = Recipe(LIMITS["steps"], blocks, width)
            run = yield from new_run(like.text if like else self.plays.decode(), recipe, like)
            self.runners[name] = Runner(self.cores, run)
            self.marks[name] = self.runners[name].marks
        self.runners[name].allow(self.laps * LAP)
        self.start(self.runners[name])

    def heard(self, redraw: Redraw) -> None:
        if redraw is Redraw.GROUP and self.relay and self.relay.finished:
            self.relay = None
            del self.queue[0]
            if self.queue:
                self.build(self.next_turn())
        self.touch(redraw)

    def winner(self) -> str | None:
        is_over = self.laps and not self.queue
        return min(SIZES, key=lambda name: self.marks[name][-1].loss) if is_over else None

    def who_wins(self) -> Experiment:
        def run() -> None:
            if self.laps > 1:
                self.reset()
            if not self.winner():
                self.train()

        def observe() -> Finding | None:
            if self.laps != 1 or not (winner := self.winner()):
                return None
            steps = {name: marks[-1].steps for name, marks in self.marks.items()}
            story = (
                f"{winner} won. Tiny took {steps['Tiny']:,} steps, and Large {steps['Large']:,}."
            )
            return Finding(winner, story)

        prompt = f"After {LAP} seconds each, which will have the lowest held-back loss?"
        return Experiment(prompt, {name: name for name in SIZES}, run, observe)

    @view
    def controls(self) -> Html:
        buttons = tag("div", train_buttons("race", self.running, "Race"), class_="row even")
        return join(buttons, radios("Compare them by", "race.plot", ACROSS, self.across))

    @drawing
    def curves(self) -> Html:
        """By steps, the chart ends soon after the slowest does, so that all can be seen."""
        lines: list[Line] = [
            ([(getattr(mark, self.across), mark.loss) for mark in marks], f"runner-{index}")
            for index, marks in enumerate(self.marks.values())
        ]
        fewest = min((marks[-1].steps for marks in self.marks.values() if marks), default=0)
        reach = (
            max(self.laps, 1) * LAP if self.across == "seconds" else round_up(max(2 * fewest, 50))
        )
        # The first tests lie far above the latest, and would squash them.
        seen = ([loss for x, loss in places if x <= 1.1 * reach] for places, _ in lines)
        ends = [losses[-1] for losses in seen if losses]
        latest = [*ends, 2, 2.8] if self.across == "seconds" else [*ends, 2.5, 3.4]
        low, high = math.floor(5 * min(latest)) / 5, math.ceil(5 * max(latest) + 0.5) / 5
        up = Scale(low, high, "held-back loss")
        chart = Chart(Scale(0, reach, self.across), up)
        return svg(chart.axes(4, 4), draw_lines(chart, lines))

    @view
    def table(self) -> Html:
        def line(index: int, name: str) -> Html:
            blocks, width = SIZES[name]
            last = next(reversed(self.marks.get(name, [])), None)
            results = (f"{last.steps:,}", fixed(last.loss)) if last else (NOTHING, NOTHING)
            cells = f"{count_knobs(self.letters, Recipe().context, width, blocks):,}", *results
            title = tag("i", class_=f"runner-{index}"), name
            return row(title, *cells, class_="won" if name == self.winner() else None)

        lines = (line(index, name) for index, name in enumerate(SIZES))
        return table(["Size", "Knobs", "Steps", "Loss"], lines, "figures key")

    @view
    def status(self) -> str:
        if self.hold_up() or self.running:
            return self.hold_up() or f"It is {self.queue[0]}’s turn."
        if winner := self.winner():
            goes_on = self.runners and self.laps < MOST_LAPS
            more = f"Race again to give each {LAP} more." if goes_on else "Race to start again."
            return f"After {self.laps * LAP} seconds each, {winner} leads. {more}"
        return "Paused." if self.queue else "They take turns, so that each has the whole machine."
