"""The same model and the same steps, on less and less text."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from ....draw.chart import Scale, svg
from ....draw.curves import draw_lines, run_lines
from ....draw.tokens import percent
from ....language.recipe import Recipe
from ....training.checkpoint import pack_curve, unpack_curve
from ....training.history import Moment
from ....ui.controls import radios
from ....ui.figure import Redraw, action, drawing, view
from ....ui.host import Host
from ....ui.markup import Html, join, tag
from ....ui.numbers import NOTHING, fixed, fixed_or_dash
from ....ui.tables import row, table
from ....ui.training_figure import TrainingFigure
from ....ui.work import Label
from ...question import Experiment, Finding
from ..learner import Learner, Text, new_run
from ..samples import Sample
from .parts import key, loss_frame, sample_box, with_copies

RECIPE = Recipe(steps=600)
AMOUNTS = {"page": "Two pages", "act": "One act", "all": "All the plays"}
LETTERS = {"page": 2800, "act": 30_000, "all": None}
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
    def next_milestone(self, age: int) -> int:
        gap = 25 if age < 200 else 50
        return (age // gap + 1) * gap

    def is_sampled(self, step: int) -> bool:
        return step in (100, 200, 300, 400)


class Recite(TrainingFigure):
    needs = ("plays.txt",)
    on_workers = True

    def __init__(self, host: Host) -> None:
        super().__init__("recite", host)
        self.amount = "page"
        self.results: dict[str, Result] = {}
        self.reciter: Reciter | None = None

    def receive(self, name: str, content: bytes) -> None:
        self.plays = content

    def keep(self) -> object:
        whole = {name: result for name, result in self.results.items() if result.is_whole}
        kept = {name: [pack_curve(r.history), r.sample] for name, r in whole.items()}
        return [self.amount, kept]

    @action  # for paper, which shows a recorded run
    def restore(self, kept: Any) -> None:
        amount, results = kept
        if not self.training and amount in AMOUNTS:
            self.amount, self.reciter = amount, None
            self.results = {
                name: Result(unpack_curve(history), RECIPE.steps, Sample(*sample))
                for name, (history, sample) in results.items()
            }

    def work_label(self) -> Label | None:
        whole = [AMOUNTS[amount].lower() for amount in AMOUNTS if self.whole_result(amount)]
        return Label("GPTs that read more or less", whole, 10 * len(whole)) if whole else None

    @action
    def choose(self, amount: str) -> None:
        if amount != self.amount:
            self.suspend()
            self.amount, self.reciter = amount, None
            self.resume()

    @property
    def done(self) -> bool:
        return not self.training and bool(self.whole_result(self.amount))

    def begin(self) -> None:
        self.reciter = None
        self.results.pop(self.amount, None)

    def plan(self) -> Iterator[object]:
        if not self.reciter and not self.whole_result(self.amount):
            text, letters = self.plays.decode(), LETTERS[self.amount]
            text = text[text.find(FIRST_LINE) :][:letters] if letters else text
            reciter = Reciter(self.host, Text("", text), (yield from new_run(text, RECIPE)))
            yield from reciter.get_ready()
            yield from reciter.test_here()
            self.reciter, reciter.touch = reciter, self.notice_sample
        yield self.reciter

    def moved_on(self) -> None:
        if self.reciter:
            self.results[self.amount] = Result(
                self.reciter.history, *max(self.reciter.samples.items())
            )

    def notice_sample(self, redraw: Redraw) -> None:
        self.moved_on()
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
        return join(amounts, tag("div", self.buttons(), class_="row even"))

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
        if self.hold_up or self.training:
            return self.hold_up or "Training…"
        if result := self.whole_result(self.amount):
            return f"Finished. It copied {percent(result.sample.copied_share)} of this sample."
        return "Press Train."
