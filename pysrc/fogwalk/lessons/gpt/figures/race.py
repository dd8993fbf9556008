"""Models of four sizes, each given the same seconds of the machine's time."""

import math
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from ....draw.chart import Chart, Scale, round_up, svg
from ....draw.curves import Line, draw_lines
from ....engine import WarmThenCool
from ....language.limits import count_knobs
from ....language.recipe import LIMITS, Recipe, TextRun
from ....training.run import Stretch
from ....training.workers import OnWorkers
from ....ui.controls import radios
from ....ui.figure import action, drawing, view
from ....ui.host import Host
from ....ui.markup import Html, join, tag
from ....ui.numbers import NOTHING, fixed
from ....ui.slicing import Work
from ....ui.tables import row, table
from ....ui.training_figure import TrainingFigure
from ....ui.work import Label
from ...question import Experiment, Finding
from ..learner import GptRun, new_run

SIZES = {"Tiny": (1, 16), "Small": (2, 32), "Medium": (2, 64), "Large": (4, 128)}
LAP, MOST_LAPS = 4, 15  # seconds for each, and how often
WARM_UP = 20  # steps: the largest takes very few
ACROSS = {"seconds": "Seconds", "steps": "Steps"}


class Mark(NamedTuple):
    seconds: float
    steps: int
    loss: float


class TimedRun(GptRun):
    """Its clock runs only while it takes steps, so compiling and testing cost it nothing."""

    def __init__(self, text_run: TextRun) -> None:
        super().__init__(text_run)
        text_run.optimizer.schedule = WarmThenCool(text_run.recipe.steps, WARM_UP)
        self.marks: list[Mark] = []

    def allow(self, seconds: float) -> None:
        self.allowed, self.goal = seconds, self.text_run.recipe.steps

    def next_milestone(self, age: int) -> int:
        test = 10
        while test <= age:
            test += test // 2
        return test

    def tests_at(self, age: int) -> Sequence[bytes]:
        return self.tests[0]  # the same rough one for all

    def accept(self, stretch: Stretch) -> None:
        super().accept(stretch)
        if self.now.test_loss is not None:
            self.marks.append(Mark(round(self.seconds, 3), self.now.age, self.now.test_loss))


class SizeRace(TrainingFigure):
    needs = ("plays.txt",)
    on_workers, train_label = True, "Race"
    stepper: OnWorkers

    def __init__(self, host: Host) -> None:
        super().__init__("race", host)
        self.across = "seconds"
        self.begin()

    def receive(self, name: str, content: bytes) -> None:
        self.plays, self.letters = content, len(set(content.decode()))

    def begin(self) -> None:
        self.laps = 0
        self.runners: dict[str, TimedRun] = {}
        self.marks: dict[str, list[Mark]] = {}
        self.queue: list[str] = []  # those who have still to run this lap
        self.settled: tuple[int, dict[str, list[Mark]] | None] = 0, None  # at the last lap's end

    def keep(self) -> object:
        """Results and no knobs."""
        return [self.across, *self.settled]

    @action  # for paper, which shows a recorded run
    def restore(self, kept: Any) -> None:
        across, laps, marks = kept
        if not self.training and across in ACROSS:
            marks = marks and {name: [Mark(*mark) for mark in marks[name]] for name in SIZES}
            self.across = across
            if (settled := (int(laps) if marks else 0, marks)) != self.settled:
                self.clear()
                self.settled, self.laps, self.marks = settled, settled[0], marks or {}

    def work_label(self) -> Label | None:
        laps, marks = self.settled
        if not marks:
            return None
        losses = (f"{name} {fixed(marks[name][-1].loss)}" for name in SIZES)
        return Label("A race of four GPTs", [f"{laps * LAP} seconds each", *losses], 4 * laps * LAP)

    @property
    def done(self) -> bool:
        return bool(self.winner()) and (not self.runners or self.laps == MOST_LAPS)

    @action
    def plot(self, across: str) -> None:
        self.across = across

    def plan(self) -> Iterator[object]:
        if not self.queue:
            self.laps, self.queue = self.laps + 1, list(SIZES)
        while self.queue:
            name = self.queue[0]
            runner = self.runners.get(name) or (yield from self.new_runner(name))
            self.runners[name], self.marks[name] = runner, runner.marks
            runner.allow(self.laps * LAP)
            yield runner
            del self.queue[0]
        self.settled = self.laps, {name: list(marks) for name, marks in self.marks.items()}

    def new_runner(self, name: str) -> Work[TimedRun]:
        like = next((runner.text_run for runner in self.runners.values()), None)
        recipe = Recipe(LIMITS["steps"], *SIZES[name])
        runner = TimedRun(
            (yield from new_run(like.text if like else self.plays.decode(), recipe, like))
        )
        yield from runner.test_here()
        runner.marks.append(Mark(0.0, 0, runner.test_loss or 0.0))
        return runner

    def moved_on(self) -> None:
        """Once a runner's last step has been ordered, it stands."""
        runner, ordered = self.runners[self.queue[0]], self.stepper.ordered
        if runner.speed and ordered < runner.goal:
            affordable = round(runner.speed * (runner.allowed - runner.seconds))
            runner.goal = max(runner.now.age + affordable, ordered + 1)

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
        buttons = tag("div", self.buttons(), class_="row even")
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
        if self.hold_up or self.training:
            return self.hold_up or f"It is {next(iter(self.queue or SIZES))}’s turn."
        if winner := self.winner():
            goes_on = self.runners and self.laps < MOST_LAPS
            more = f"Race again to give each {LAP} more." if goes_on else "Race to start again."
            return f"After {self.laps * LAP} seconds each, {winner} leads. {more}"
        return "Paused." if self.queue else "They take turns, so that each has the whole machine."
