"""Asks the reader to predict a result. The figure, not an answer key, says what happened."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from ..draw.controls import radios
from ..draw.figure import Figure, action, view
from ..draw.markup import Html, join, tag


class Finding(NamedTuple):
    option: str
    story: str


class Experiment(NamedTuple):
    prompt: str
    options: Mapping[str, str]
    set_up: Callable[[], None]
    instruction: str
    observe: Callable[[], Finding | None]  # None until the reader has run it


class Question(Figure):
    def __init__(self, name: str, experiment: Experiment) -> None:
        self.name, self.experiment = name, experiment
        self.guess: str | None = None
        self.finding: Finding | None = None

    @action
    def predict(self, option: str) -> None:
        self.guess, self.finding = option, None
        self.experiment.set_up()

    def follow(self) -> None:
        if self.guess and not self.finding:
            self.finding = self.experiment.observe()

    @view
    def choices(self) -> Html:
        prompt, options, *_ = self.experiment
        return radios(prompt, f"{self.name}.predict", options, self.guess)

    @view
    def reply(self) -> str:
        if not self.finding:
            return self.experiment.instruction if self.guess else "Make a guess, or just read on."
        right = self.finding.option == self.guess
        return join(tag("b", "You called it. " if right else "Not this time. "), self.finding.story)
