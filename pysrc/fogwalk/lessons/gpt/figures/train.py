"""The reader's model as it trains: its controls, and its two losses."""

from collections.abc import Iterator
from time import perf_counter

from ....draw.chart import Chart, Scale, round_up, svg
from ....draw.curves import draw_lines, run_lines
from ....ui.asked import asked
from ....ui.controls import button, readout
from ....ui.figure import action, aside, view
from ....ui.markup import Html, join, tag
from ....ui.numbers import counted, fixed, fixed_or_dash
from ....ui.refusal import quoted
from ....ui.training_figure import TrainingFigure
from ...question import Experiment, Finding
from ..settings import STEPS
from ..shelf import Guest
from ..studio import Studio
from .opening import Opening
from .parts import key, level, loss_frame

LINES = {"loss": "training loss", "dashed": "held-back loss", "dot": "a sample"}
WIDE_GAP = 0.5  # between the two losses


class Train(Opening, TrainingFigure):
    needs = ("plays.txt",)
    on_workers = True

    def __init__(self, name: str, studio: Studio) -> None:
        Opening.__init__(self, name, studio)
        TrainingFigure.__init__(self, name, studio.host)
        studio.figure = self

    def receive(self, name: str, content: bytes) -> None:
        self.plays = content.decode()

    async def get_ready(self) -> None:
        await self.studio.begin(self.plays)

    def leave(self) -> None:
        self.studio.save()

    def plan(self) -> Iterator[object]:
        if not isinstance(learner := self.studio.learner, Guest):
            yield from learner.test_here() if not learner.now.age else ()
            yield learner

    def resume(self) -> None:
        if not self.studio.changes:  # the last of them calls this again
            super().resume()

    def moved_on(self) -> None:
        self.studio.save_soon()

    def halt(self) -> None:
        was_training = self.training
        super().halt()
        if was_training:
            self.studio.learner.rest()
            self.studio.save_soon()

    @action
    def train(self) -> None:
        studio = self.studio
        if not studio.changes:
            studio.require_text()
            if studio.learner.finished:
                studio.extend()
            studio.replaced, studio.notice, studio.saved = None, "", perf_counter()
        super().train()

    @action
    async def reset(self) -> None:  # type: ignore[override]
        self.halt()
        async with self.studio.changing("Building the model"):
            await self.studio.start_over()

    @action
    def extend(self) -> None:
        self.studio.extend()

    @action
    async def set(self, name: str, text: str) -> None:
        await self.studio.choose(self.studio.settings.with_text(name, text))

    @action
    async def follow_link(self, link: str) -> None:
        self.studio.host.link = link.removeprefix("#")
        await self.studio.follow_link(link)

    def passing_counting(self) -> Experiment:
        def observe() -> Finding | None:
            learner = self.studio.learner
            if (counting := learner.counting) is None:
                return Finding(None, "This model came without its text, so nothing can be counted.")
            history = learner.history
            step = next((m.age for m in history if (m.test_loss or counting) < counting), None)
            if step is not None and history[0].age == 0:
                option = "early" if step <= learner.goal / 5 else "late"
                story = f"It had passed counting by step {step:,} of {learner.goal:,}."
                return Finding(option, story)
            if learner.finished and step is None:
                return Finding("never", "With this text and these settings, it never got there.")
            return None if step is None else Finding(None, "This model was trained elsewhere.")

        def run() -> None:
            if not observe():
                self.train()

        options = {"early": "In the first fifth", "late": "Later on", "never": "Never"}
        prompt = "How far into its training will the GPT beat counting?"
        return Experiment(prompt, options, run, observe, lambda: self.studio.identity)

    @view
    def question(self) -> Html:
        return asked(self.studio.question)

    @view
    def alert(self) -> str:
        return self.problem or self.studio.notice or self.trouble

    @view
    def progress(self) -> Html:
        learner = self.studio.learner
        steps, goal = learner.now.age, max(learner.goal, learner.now.age)
        words = f"Step {steps:,} of {goal:,}"
        if self.stepper.run and not self.stepper.waiting and learner.speed:
            words += f", {duration((goal - steps) / learner.speed)} left"
        bar = tag("progress", value=steps, max=goal, aria_label="Steps taken")
        return join(bar, tag("span", words, class_="number"))

    @view
    def bar(self) -> Html:
        """For figures further down, so that nobody need scroll back."""
        if self.training:
            return button("Pause", "train.pause")
        is_new = not self.studio.learner.now.age
        return button("Train", "train.train", class_="primary" if is_new else None)

    @view
    def readouts(self) -> Html:
        learner = self.studio.learner
        return join(
            readout("training loss", "train-loss", fixed_or_dash(learner.now.train_loss), "loss"),
            readout("held-back loss", "test-loss", fixed_or_dash(learner.test_loss)),
            readout("steps", "steps", f"{learner.now.age:,}"),
            readout("tokens read", "tokens", f"{learner.tokens:,}"),
            readout("knobs", "knobs", f"{learner.knob_count:,}"),
        )

    @view
    def status(self) -> str:
        studio, learner = self.studio, self.studio.learner
        if studio.changes:
            return f"{studio.changes[0]}…"
        if isinstance(learner, Guest):
            return f"{quoted(learner.text.name)} can write. To train it further, open its text."
        if self.stepper.waiting:
            return self.hold_up
        if self.training:
            return "Training. You can read on, or switch to another tab."
        if not learner.now.age:
            return "Its knobs are still random. Press Train."
        if not learner.finished:
            return f"Paused at step {learner.now.age:,}."
        if (
            learner.now.train_loss is not None
            and (learner.test_loss or 0) > learner.now.train_loss + WIDE_GAP
        ):
            return "Finished. The two losses are far apart, so a longer text would help it."
        return f"Finished. Train again for {STEPS:,} more steps: the loss rises before it falls."

    def chart(self) -> Chart:
        learner = self.studio.learner
        reach = min(round_up(max(learner.now.age, 200)), max(learner.goal, learner.now.age))
        levels = learner.guessing, learner.counting or learner.guessing
        return loss_frame(run_lines(learner.history), Scale(0, reach, "steps"), *levels)

    @aside
    def axes(self) -> Html:
        learner, chart = self.studio.learner, self.chart()
        return svg(
            chart.axes(4, 4),
            level(chart, learner.guessing, "guessing", "muted"),
            level(chart, learner.counting, "counting", "chance") if learner.counting else None,
        )

    @aside
    def curves(self) -> Html:
        learner, chart = self.studio.learner, self.chart()
        history = learner.history
        sampled = (moment for moment in history if moment.age in learner.samples)
        dots = (chart.dot(m.age, m.test_loss or 0, "ringed", 4) for m in sampled)
        return svg(draw_lines(chart, run_lines(history)), dots)

    @view
    def key(self) -> Html:
        return key(LINES)

    @view
    def summary(self) -> str:
        learner = self.studio.learner
        counting = f", and counting {fixed(learner.counting)}" if learner.counting else ""
        return f"The two losses, step by step. Guessing scores {fixed(learner.guessing)}{counting}."


def duration(seconds: float) -> str:
    if seconds < 90:
        return f"{max(round(seconds), 1)} s"
    return counted(round(seconds / 60), "minute")
