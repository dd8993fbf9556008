"""Train, Pause, Step and Reset, and what the page says back."""

from ...ui.controls import button
from ...ui.figure import Redraw, action, view
from ...ui.markup import Html, join, tag
from ...ui.numbers import brief
from ..settings.schema import read_setting
from .base import LabFigure
from .explanations import why


class Transport(LabFigure):
    still = True

    def follow(self) -> None:
        self.playing, self.hurried = self.lab.coach.busy, self.lab.settings.speed == "max"

    def tick(self, seconds: float, reduced_motion: bool) -> Redraw:
        run, now = self.lab.run, self.lab.run.now
        self.lab.coach.work()
        self.follow()
        if self.lab.run is not run:
            return Redraw.GROUP
        return Redraw.NOTHING if run.now is now else Redraw.MOVING

    @action
    def train(self) -> None:
        self.lab.train()

    @action
    def pause(self) -> None:
        self.lab.coach.pause()

    @action
    def step(self) -> None:
        self.lab.train(epochs=1)

    @action
    def reset(self) -> None:
        self.lab.reset()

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
            lab.train()

    @view
    def buttons(self) -> Html:
        pressed = self.lab.coach.training
        train = button("Train", "transport.train", class_="primary", aria_pressed=pressed)
        return join(
            [train, button("Pause", "transport.pause")] if self.shows("playButton") else None,
            button("Step", "transport.step") if self.shows("stepButton") else None,
            button("Reset", "transport.reset") if self.shows("resetButton") else None,
            why("Training"),
        )

    @view
    def status(self) -> str:
        lab, status, loss = self.lab, self.lab.messages.status, self.lab.run.now.train_loss
        if lab.coach.training and lab.data.size:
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
