"""Small pictures of one network trained at each of several learning rates."""

from collections.abc import Iterator

from ...draw.shading import end_to_end, tile
from ...ui.controls import button, select
from ...ui.figure import Palette, Pixels, Redraw, action, drawing, picture, view
from ...ui.markup import Html, join, tag
from ...ui.numbers import brief
from ..lab import Lab
from ..learning.sweep import RATES, Trial, sweep
from ..settings.kinds import as_text
from ..settings.schema import LOOKS, depth_of_change
from .base import NO_PIXELS, LabFigure
from .explanations import explained

SIZE, ACROSS = 56, 4
CELL_WIDTH, CELL_HEIGHT = 60, 96  # a picture, with room for its caption


class Sweep(LabFigure):
    still = True

    def __init__(self, lab: Lab) -> None:
        super().__init__(lab)
        self.epochs = 100
        self.trials: dict[float, Trial] = {}
        self.job: Iterator[None] | None = None
        self.data, self.settings = lab.data, lab.settings

    def follow(self) -> None:
        """Pictures of some other experiment would mislead."""
        settings = self.settings._replace(rate=self.lab.settings.rate)
        if self.data is not self.lab.data or depth_of_change(settings, self.lab.settings) > LOOKS:
            self.forget()

    def forget(self) -> None:
        self.trials = {}
        self.stop()

    @action
    def set_epochs(self, text: str) -> None:
        self.epochs = int(text)
        self.forget()

    @action
    def start(self) -> None:
        lab = self.lab
        lab.require_points()
        if lab.coach.busy:
            lab.coach.pause("Paused for the sweep")
        self.data, self.settings, self.trials = lab.data, lab.settings, {}
        self.job, self.playing = sweep(lab.run, self.epochs, self.trials), True

    @action
    def stop(self) -> None:
        self.job, self.playing = None, False

    def tick(self, seconds: float, reduced_motion: bool) -> Redraw:
        if self.lab.coach.busy:
            return Redraw.NOTHING
        if self.job is None or next(self.job, True):
            self.stop()
        return Redraw.ITSELF

    @view
    def controls(self) -> Html:
        lengths = {str(n): str(n) for n in (10, 30, 100, 300, 1000)}
        label, action = ("Stop the sweep", "stop") if self.playing else ("Run the sweep", "start")
        length = select("Epochs for each", "sweep.set_epochs", lengths, str(self.epochs))
        return join(length, explained("learningRate", button(label, f"sweep.{action}")))

    @view
    def status(self) -> str:
        if self.playing or not self.trials:
            return "Sweeping." * self.playing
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
        if trial and not (self.playing or self.is_over(trial)):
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
