"""The reader's model as it trains: its controls, and its two losses."""

import json
import math
from collections.abc import Iterator
from time import perf_counter

from ....ui.asked import asked
from ....ui.controls import button, readout
from ....ui.figure import action, view
from ....ui.markup import Html, join, tag
from ....ui.numbers import counted, fixed, fixed_or_dash
from ....ui.refusal import quoted
from ....ui.training_figure import TrainingFigure
from ....ui.work import Card, Files, Label
from ...question import Experiment, Finding
from ..counting import Counting
from ..keeping import label_of_learner
from ..learner import PLAYS, Text
from ..saved import Guest, Progress, take_up_progress
from ..settings import BIGGER, STEPS
from ..studio import Studio
from ..upgrade import move_old_models
from .opening import Opening

WIDE_GAP = 0.5  # between the two losses
MUCH_COPIED = 0.1  # of a sample
TIE = 0.01  # between the model and the best counting
USUAL_KNOBS, SLOW_SECONDS = 108_224, 180  # the default model, and how long its run may take
NO_TEXT = (
    "This model came without its text, so it can write but not train. Open the text that it was "
    "trained on to carry on, or press Reset to start a new one."
)


class Train(Opening, TrainingFigure):
    needs = ("plays.txt", "counted.json")
    on_workers = True

    def __init__(self, name: str, studio: Studio) -> None:
        Opening.__init__(self, name, studio)
        TrainingFigure.__init__(self, name, studio.host)
        studio.figure = self

    def receive(self, name: str, content: bytes) -> None:
        if name == "plays.txt":
            self.plays = Text(PLAYS, content.decode())
        else:
            self.studio.counted = {key: Counting(*x) for key, x in json.loads(content).items()}

    async def get_ready(self) -> None:
        move_old_models(self.host)
        await self.studio.begin(self.plays)

    def leave(self) -> None:
        self.studio.save()

    def work_label(self) -> Label | None:
        return label_of_learner(self.studio.learner)

    async def take_back(self, card: Card, files: Files) -> None:
        studio = self.studio
        if card != studio.keeper.draft.card:
            self.halt()
            async with studio.changing("Fetching that model"):
                await studio.replace(studio.from_item(files), card)

    def plan(self) -> Iterator[object]:
        if isinstance(learner := self.studio.learner, Guest):
            raise ValueError(NO_TEXT)
        self.studio.change_pace()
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
            if not isinstance(studio.learner, Guest) and studio.learner.now.age >= self.studio.goal:
                studio.settings = studio.settings._replace(steps=self.studio.goal + STEPS)
                studio.show_settings()
            studio.replaced, studio.notice, studio.saved = None, "", perf_counter()
        super().train()

    @action
    async def reset(self) -> None:  # type: ignore[override]
        self.halt()
        async with self.studio.changing("Building the model"):
            await self.studio.start_over()

    @action
    async def train_bigger(self) -> None:
        if not self.is_bigger or self.studio.goal < BIGGER.steps:
            await self.studio.start_on_plays(BIGGER)
        self.train()

    @action
    def replay(self, progress: Progress) -> None:
        """For paper: the chart and the samples of a recorded run, with none of its knobs."""
        learner = self.studio.learner
        learner.replace_now(learner.now._replace(age=progress["steps"]))
        take_up_progress(learner, progress)

    @action
    async def set(self, name: str, text: str) -> None:
        await self.studio.choose(self.studio.settings.with_text(name, text))

    @action
    async def follow_link(self, link: str) -> None:
        self.host.link = link.removeprefix("#")
        await self.studio.follow_link(self.host.link)

    def passing_counting(self) -> Experiment:
        def observe() -> Finding | None:
            learner = self.studio.learner
            if isinstance(learner, Guest):
                return Finding(None, "This model came without its text, so it cannot train.")
            if not learner.counting:
                return None
            counting = learner.counting.pairs
            history = learner.history
            step = next((m.age for m in history if (m.test_loss or counting) < counting), None)
            if step is not None and history[0].age == 0 and not learner.went_on:
                option = "early" if step <= learner.goal / 5 else "late"
                story = f"It had passed the grid by step {step:,} of {learner.goal:,}."
                return Finding(option, story)
            if learner.finished and step is None:
                return Finding("never", "With this text and these settings, it never got there.")
            return None if step is None else Finding(None, "This model was trained elsewhere.")

        def run() -> None:
            if not observe():
                self.train()

        options = {"early": "In the first fifth", "late": "Later on", "never": "Never"}
        prompt = "How far into its training will the GPT beat the grid?"
        return Experiment(prompt, options, run, observe, lambda: self.studio.identity)

    @view
    def question(self) -> Html:
        return asked(self.studio.question)

    @view
    def alert(self) -> Html:
        """Why it will not train is shown by each Train button, and here is only spoken."""
        spoken = tag("span", self.trouble, class_="visually-hidden") if self.trouble else None
        return join(self.notice() or spoken)

    @view
    def notice(self) -> str:
        return self.problem or self.studio.notice

    @view
    def why_not(self) -> str:
        return self.hold_up

    @view
    def offer(self) -> Html:
        studio, speed = self.studio, self.studio.learner.speed
        usual_speed = speed * studio.learner.knob_count / USUAL_KNOBS
        if not self.training or not 0 < usual_speed < STEPS / SLOW_SECONDS:
            return Html()
        link = tag("a", "write with part 3’s trained model", href="#write")
        return join("This device trains slowly. Meanwhile, you can ", link, ".")

    @view
    def progress(self) -> Html:
        learner = self.studio.learner
        steps, goal = learner.now.age, self.studio.goal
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
        is_new = self.studio.learner.is_blank
        return button("Train", "train.train", class_="primary" if is_new else None)

    @property
    def is_bigger(self) -> bool:
        studio = self.studio
        return studio.learner.text == studio.plays and studio.settings.has_model_of(BIGGER)

    @view
    def bigger_button(self) -> Html:
        if self.is_bigger and self.training:
            return button("Pause", "train.pause")
        return button("Train the bigger model", "train.train_bigger")

    @view
    def bigger_status(self) -> str:
        return self.status() if self.is_bigger else "The bar shows the model that you have now."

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
            return "Waiting for its turn."
        if self.training:
            return "Training. You can read on, or switch to another tab."
        if learner.is_blank:
            return "Its knobs are still random. Press Train."
        if not learner.now.age:
            return "It has the last model’s knobs, and has yet to read this text. Press Train."
        if learner.now.age < self.studio.goal:
            return f"Paused at step {learner.now.age:,}."
        advice = f"Train again for {STEPS:,} more steps: the loss rises before it falls."
        if (learner.test_loss or 0) > (learner.now.train_loss or math.inf) + WIDE_GAP:
            copied = max(learner.samples.items())[1].copied_share
            advice = "The two losses are far apart, so a longer text would help it."
            if copied >= MUCH_COPIED:
                advice = f"It is learning by heart: {copied:.0%} of its sample is copied. {advice}"
        return f"Finished. {self.verdict()}{advice}"

    def verdict(self) -> str:
        counting, loss = self.studio.learner.counting, self.studio.learner.now.test_loss
        if not counting or loss is None:
            return ""
        lead = counting.best - loss
        verb = "beats" if lead > TIE else "ties with" if lead > -TIE else "loses to"
        return f"At {fixed(loss)}, it {verb} the best counting’s {fixed(counting.best)}. "


def duration(seconds: float) -> str:
    if seconds < 90:
        return f"{max(round(seconds), 1)} s"
    return counted(round(seconds / 60), "minute")
