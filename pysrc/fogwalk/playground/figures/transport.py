"""Train, Pause, Step and Reset, and what the page says back."""

import math
from collections.abc import Iterator

from ...training.history import has_levelled_off
from ...ui.controls import button
from ...ui.figure import Redraw, action, view
from ...ui.markup import Html, join, tag
from ...ui.numbers import brief
from ...ui.slicing import advance
from ...ui.training_figure import TrainingFigure
from ..lab import Lab
from ..learning.run import TaskRun
from ..messages import Notice, explain_divergence
from ..settings.schema import read_setting
from .base import LabFigure
from .explanations import why

BUILDING_SECONDS = 0.04  # to a frame: a small network is ready in one, and a large one takes turns
TRAINING_SECONDS = {"normal": 0.007, "max": 0.013}


class Transport(LabFigure, TrainingFigure):
    still = True
    blow_up = "diverged"  # the notice says more
    planned_for: TaskRun | None = None

    def __init__(self, lab: Lab) -> None:
        LabFigure.__init__(self, lab)
        TrainingFigure.__init__(self, "transport", lab.host)
        lab.transport = self

    def follow(self) -> None:
        """Training carries on with whichever run is in hand, once that is ready."""
        lab, trouble, self.trouble = self.lab, self.trouble, ""
        if trouble:
            self.pause()
            divergence = explain_divergence(lab.settings, lab.run.now.age)
            lab.messages.warn(divergence if trouble == self.blow_up else Notice([trouble]))
        is_ready = self.training and lab.data.size and not lab.bench.building
        if (run := lab.run if is_ready else None) is not self.planned_for:
            self.planned_for = run
            self.suspend()
            if run:
                self.resume()
        self.playing = bool(lab.bench.building or self.stepper.run)
        self.hurried = lab.settings.speed == "max"
        self.frame_seconds = TRAINING_SECONDS[lab.settings.speed]

    def plan(self) -> Iterator[object]:
        self.lab.run.goal = self.lab.goal
        yield self.lab.run

    def due(self, seconds: float, reduced_motion: bool) -> float:
        return math.inf if self.hurried else self.lab.run.now.age + 1

    def tick(self, seconds: float, reduced_motion: bool) -> Redraw:
        if building := self.lab.bench.building:
            return Redraw.NOTHING if advance(building, BUILDING_SECONDS) else Redraw.GROUP
        self.lab.passing_frames -= 1
        return super().tick(seconds, reduced_motion)

    def moved_on(self) -> None:
        if self.lab.run.finished:
            self.pause()
        elif self.lab.settings.stops_when_level and has_levelled_off(self.lab.run.history):
            self.lab.pause("The loss levelled off")

    def begin(self) -> None:
        self.lab.reset()

    @action
    def train(self, epochs: float = math.inf) -> None:
        self.lab.get_ready_to_train()
        if epochs < math.inf:
            self.lab.bench.finish_building()
        is_stepping = self.training and not self.lab.training
        self.lab.goal = (self.lab.goal if is_stepping else self.lab.run.now.age) + epochs
        self.training, self.planned_for = True, None

    @action
    def step(self) -> None:
        self.train(epochs=1)

    @action
    def pause(self) -> None:
        self.lab.pause()

    @action
    def dismiss(self) -> None:
        if not self.problem:  # a refusal goes by itself, and may have been covering a notice
            self.lab.messages.warn(None)

    @action
    def apply_fix(self, key: str, text: str) -> None:
        lab = self.lab
        lab.reset()
        lab.change(lab.settings.with_values(**{key: read_setting(key, text)}))
        if self.shows("playButton"):  # or it could never be paused
            self.train()

    @view
    def buttons(self) -> Html:
        """As on every page, but a link can hide each."""
        train, pause = (None, "primary") if self.lab.training else ("primary", None)
        play = (
            button("Train", "transport.train", class_=train),
            button("Pause", "transport.pause", class_=pause),
        )
        return join(
            play if self.shows("playButton") else None,
            button("Step", "transport.step") if self.shows("stepButton") else None,
            button("Reset", "transport.reset") if self.shows("resetButton") else None,
            why("Training"),
        )

    @view
    def status(self) -> str:
        lab, status, loss = self.lab, self.lab.messages.status, self.lab.run.now.train_loss
        if self.lab.training and lab.data.size:
            return "Training."
        if not status or loss is None or lab.bench.building:
            return status
        return f"{status} The training loss is {brief(loss, 3)}."

    @view
    def notice(self) -> Html:
        notice = self.lab.messages.alert
        if notice is None:
            return Html()
        fix = notice.fix and button(
            notice.fix_label, ":".join(["transport.apply_fix", *notice.fix])
        )
        back = notice.link and button("Back to the link", "controls.open_link", value=notice.link)
        buttons = tag("div", fix, back, button("Dismiss", "transport.dismiss"), class_="row")
        return tag("div", [tag("p", line) for line in notice.lines], buttons)
