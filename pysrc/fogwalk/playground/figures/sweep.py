"""Small pictures of one network trained at each of several learning rates."""

from collections.abc import Iterator
from typing import NamedTuple

from ...draw.shading import end_to_end, tile
from ...training.history import Moment
from ...ui.controls import button, select
from ...ui.figure import Palette, Pixels, Redraw, action, drawing, picture, view
from ...ui.markup import Html, join, tag
from ...ui.numbers import brief
from ...ui.training_figure import TrainingFigure
from ..lab import Lab
from ..learning.run import TaskRun
from ..settings.kinds import as_text
from ..settings.schema import LOOKS, depth_of_change
from .base import NO_PIXELS, LabFigure
from .explanations import explained

RATES = (0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1, 3)
SIZE, ACROSS = 56, 4
CELL_WIDTH, CELL_HEIGHT = 60, 96  # a picture, with room for its caption


class Trial(NamedTuple):
    moment: Moment
    diverged: bool = False


class Sweep(LabFigure, TrainingFigure):
    still = True
    frame_seconds = 0.01
    epochs = 100

    def __init__(self, lab: Lab) -> None:
        LabFigure.__init__(self, lab)
        TrainingFigure.__init__(self, "sweep", lab.host)
        self.begin()

    def begin(self) -> None:
        self.trials: dict[float, Trial] = {}
        self.data, self.settings = self.lab.data, self.lab.settings

    def follow(self) -> None:
        """Pictures of some other experiment would mislead. A rate that blows up stops no other."""
        settings = self.settings._replace(rate=self.lab.settings.rate)
        if self.data is not self.lab.data or depth_of_change(settings, self.lab.settings) > LOOKS:
            self.clear()
        elif self.trouble:
            self.trials[self.rate] = Trial(self.trials[self.rate].moment, diverged=True)
            self.train()

    def plan(self) -> Iterator[object]:
        """Every rate starts from the same weights."""
        like = self.lab.run
        run = TaskRun(like.task, like.task.new_model(), like.gauge)
        start, run.goal = run.now, self.epochs
        for rate in RATES[len(self.trials) :]:
            run.go_to(start)
            run.retune(self.settings._replace(rate=rate))
            self.rate, self.trials[rate] = rate, Trial(start)
            yield run

    def moved_on(self) -> None:
        if self.stepper.run:
            self.trials[self.rate] = Trial(self.stepper.run.now)

    def tick(self, seconds: float, reduced_motion: bool) -> Redraw:
        if self.lab.transport.playing:
            return Redraw.NOTHING
        super().tick(seconds, reduced_motion)
        return Redraw.ITSELF

    @action
    def set_epochs(self, text: str) -> None:
        self.epochs = int(text)
        self.clear()

    @action
    def start(self) -> None:
        self.lab.require_points()
        self.lab.bench.finish_building()
        if self.lab.transport.training:
            self.lab.pause("Paused for the sweep")
        self.clear()
        self.train()

    @view
    def controls(self) -> Html:
        lengths = {str(n): str(n) for n in (10, 30, 100, 300, 1000)}
        label, action = ("Stop the sweep", "pause") if self.training else ("Run the sweep", "start")
        length = select("Epochs for each", "sweep.set_epochs", lengths, str(self.epochs))
        return join(length, explained("learningRate", button(label, f"sweep.{action}")))

    @view
    def status(self) -> str:
        if self.training or not self.trials:
            return "Sweeping." * self.training
        finished = {rate: trial for rate, trial in self.trials.items() if self.is_over(trial)}
        losses = {r: t.moment.train_loss or 0.0 for r, t in finished.items() if not t.diverged}
        if len(finished) < len(RATES):
            return (
                f"Stopped with {len(finished)} of {len(RATES)} rates tried, so there is no winner."
            )
        if not losses:
            return "Every rate blew up."
        return (
            f"Rate {as_text(min(losses, key=losses.__getitem__))} reached the lowest training loss."
        )

    def is_over(self, trial: Trial) -> bool:
        return trial.diverged or trial.moment.age == self.epochs

    @picture
    def pictures(self, palette: Palette) -> Pixels:
        if self.has_images or not self.trials:
            return NO_PIXELS
        run = self.lab.run
        paint = run.task.scoring.paint(len(run.gauge.scores), palette, strongest=0.8)
        pixels = end_to_end(
            paint(run.survey(trial.moment.knobs, run.gauge.scores, SIZE))
            for trial in self.trials.values()
        )
        places = [divmod(index, ACROSS) for index in range(len(self.trials))]
        corners = [(CELL_WIDTH * column + 2, CELL_HEIGHT * row) for row, column in places]
        return tile(CELL_WIDTH * ACROSS, CELL_HEIGHT * len(RATES) // ACROSS, SIZE, pixels, corners)

    @drawing
    def captions(self) -> Html:
        return join(map(self.caption, RATES))

    def caption(self, rate: float) -> Html:
        trial, text = self.trials.get(rate), as_text(rate)
        outcome = ""
        if trial and not (self.training or self.is_over(trial)):
            outcome = "stopped"
        elif trial:
            outcome = (
                "blew up" if trial.diverged else f"loss {brief(trial.moment.train_loss or 0, 2)}"
            )
        return button(
            [tag("i"), tag("b", f"rate {text}"), " ", tag("span", outcome, class_="loss")],
            "controls.set:learningRate",
            value=text,
            aria_pressed=rate == self.lab.settings.rate,
            disabled=not self.shows("learningRate"),
        )
