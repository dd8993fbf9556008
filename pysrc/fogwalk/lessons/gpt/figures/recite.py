"""The same model and the same steps, on less and less text."""

from typing import Any, NamedTuple

from ....draw.chart import Scale, svg
from ....draw.curves import draw_lines, run_lines
from ....draw.tokens import percent
from ....language.recipe import Recipe
from ....training.history import Moment
from ....ui.controls import radios
from ....ui.figure import Redraw, action, drawing, view
from ....ui.markup import Html, join, tag
from ....ui.numbers import NOTHING, fixed, fixed_or_dash
from ....ui.slicing import Work
from ....ui.tables import row, table
from ...buttons import train_buttons
from ...question import Experiment, Finding
from ..learner import Learner, Text, new_run
from ..relay import Cores
from ..samples import Sample
from .parts import key, loss_frame, sample_box, with_copies
from .side import SideFigure

RECIPE = Recipe(steps=600)
AMOUNTS = {"page": "Two pages", "act": "One act", "all": "All the plays"}
LETTERS = {"page": 3000, "act": 30_000, "all": None}
FIRST_LINE = "ROMEO:\nHe jests at scars"
HIGHEST = 4.3  # a little above guessing


class Result(NamedTuple):
    history: list[Moment]
    sampled: int  # the step
    sample: Sample

    @property
    def is_whole(self) -> bool:
        return self.sampled == RECIPE.steps


class Reciter(Learner):
    def next_test(self, step: int) -> int:
        gap = 25 if step < 200 else 50
        return (step // gap + 1) * gap

    def is_sampled(self, step: int) -> bool:
        return step in (100, 200, 300, 400)


class Recite(SideFigure):
    needs = ("plays.txt",)

    def __init__(self, cores: Cores) -> None:
        super().__init__(cores)
        self.amount = "page"
        self.results: dict[str, Result] = {}

    def receive(self, name: str, content: bytes) -> None:
        self.plays = content

    def keep(self) -> object:
        whole = {name: result for name, result in self.results.items() if result.is_whole}
        kept = {name: [[m[:3] for m in r.history], r.sample] for name, r in whole.items()}
        return [self.amount, kept]

    def restore(self, kept: Any) -> None:
        amount, results = kept
        if not self.running and amount in AMOUNTS:
            self.amount, self.relay = amount, None
            self.results = {
                name: Result([Moment(*m) for m in history], RECIPE.steps, Sample(*sample))
                for name, (history, sample) in results.items()
            }

    @action
    def choose(self, amount: str) -> None:
        if amount != self.amount:
            was_running = self.running
            self.pause()
            self.amount, self.relay = amount, None
            if was_running:
                self.train()

    @action
    def train(self) -> None:
        if self.relay and not self.relay.finished:
            self.relay.start()
        elif not self.running:
            self.reset()
            self.build(self.make())

    @action
    def reset(self) -> None:
        self.pause()
        self.relay = None
        self.results.pop(self.amount, None)

    def make(self) -> Work[None]:
        text, letters = self.plays.decode(), LETTERS[self.amount]
        text = text[text.find(FIRST_LINE) :][:letters] if letters else text
        reciter = Reciter(self.cores, Text("", text), (yield from new_run(text, RECIPE)))
        yield from reciter.get_ready()
        self.start(reciter)

    def heard(self, redraw: Redraw) -> None:
        if isinstance(self.relay, Reciter):
            latest = max(self.relay.samples.items())
            self.results[self.amount] = Result(self.relay.log.history, *latest)
        self.touch(redraw)

    def whole_result(self, amount: str) -> Result | None:
        result = self.results.get(amount)
        return result if result and result.is_whole else None

    def on_two_pages(self) -> Experiment:
        def run() -> None:
            self.choose("page")
            if not observe():
                self.train()

        def observe() -> Finding | None:
            if not (result := self.whole_result("page")):
                return None
            losses = [moment.test_loss or 0 for moment in result.history]
            best, last = min(losses), losses[-1]
            story = f"It fell to {fixed(best)}, and ended at {fixed(last)}."
            return Finding("up" if last > best + 0.2 else "flat" if last > best else "down", story)

        options = {"down": "Keep falling", "flat": "Level off", "up": "Fall, then rise"}
        prompt = "With only two pages to learn from, what will the held-back loss do?"
        return Experiment(prompt, options, run, observe)

    @view
    def controls(self) -> Html:
        amounts = radios("How much it reads", "recite.choose", AMOUNTS, self.amount)
        return join(amounts, tag("div", train_buttons("recite", self.running), class_="row even"))

    @drawing
    def curves(self) -> Html:
        result = self.results.get(self.amount)
        lines = run_lines(result.history if result else [])
        chart = loss_frame(lines, Scale(0, RECIPE.steps, "steps"), 0, HIGHEST)
        return svg(chart.axes(4, 4), draw_lines(chart, lines))

    @view
    def key(self) -> Html:
        return key({"loss": "training loss", "dashed": "held-back loss"})

    @view
    def sample(self) -> Html:
        if result := self.results.get(self.amount):
            return sample_box(tag("b", f"Step {result.sampled:,}"), with_copies(result.sample))
        return sample_box(tag("b", "No sample yet"), None)

    @view
    def table(self) -> Html:
        def line(amount: str) -> Html:
            cells = [NOTHING] * 3
            if result := self.whole_result(amount):
                last = result.history[-1]
                losses = map(fixed_or_dash, (last.train_loss, last.test_loss))
                cells = [*losses, percent(result.sample.copied_share)]
            return row(AMOUNTS[amount], *cells)

        titles = f"After {RECIPE.steps} steps", "Training", "Held back", "Copied"
        return table(titles, map(line, AMOUNTS), "figures")

    @view
    def status(self) -> str:
        if self.hold_up() or self.running:
            return self.hold_up() or "Training…"
        if result := self.whole_result(self.amount):
            return f"Finished. It copied {percent(result.sample.copied_share)} of this sample."
        return "Press Train."
