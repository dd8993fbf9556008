"""Two models that learn the same stories. The reader works one at a time, and sees both curves."""

import json
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property, partial
from typing import Any, Generic, TypeVar

from ...compiler import Trainer, flat
from ...draw.chart import Chart, svg
from ...engine import Adam, Value, WarmThenCool, cross_entropy
from ...training.history import Grade, Moment
from ...training.run import Run
from ...ui.controls import radios
from ...ui.figure import Figure, action, view
from ...ui.markup import Html
from ...ui.run_figure import RunFigure
from ...ui.work import Card, Files
from .models import Examiner, story_model
from .stories import as_passages, stories

BATCH_SIZE = 32


class Rival(RunFigure[Run]):
    rate: float
    last_step: int
    l2 = 0.0
    least_stride = 8
    step_forward: Callable[[], None]  # set by its pair

    def __init__(self, name: str, label: str, blocks: int, masked: bool = True) -> None:
        super().__init__(name)
        self.label, self.blocks, self.masked = label, blocks, masked

    def loss(self, scores: Value, following: Any) -> Value:
        return cross_entropy(scores, following)

    def grade(self, knobs: Sequence[float]) -> Grade:
        return Grade()

    @cached_property
    def examiner(self) -> Examiner:
        return Examiner(self.blocks, self.masked)

    @cached_property
    def trainer(self) -> Trainer:
        """One serves every seed, so that starting again compiles nothing."""
        gpt, schedule = self.examiner.gpt, WarmThenCool(self.last_step, 20)
        adam = Adam(gpt.parameters(), self.rate, l2=self.l2, schedule=schedule, clip=1.0)
        return Trainer(gpt, as_passages(stories()[0]), adam, self.loss, BATCH_SIZE)

    def new_run(self, past: Sequence[Moment]) -> Run:
        if not past:
            fresh = story_model(self.blocks, self.seed, self.masked)
            past = [Moment(0, knobs=flat(fresh.parameters()))]
        return Run(self.examiner.gpt, lambda: self.trainer, self.grade, past)

    def choices_made(self) -> Sequence[str]:
        return [self.label, *super().choices_made()]

    def take_back(self, card: Card, files: Files) -> None:
        """As any figure would, but it also becomes the one on show."""
        self.pause()
        self.put_aside()
        self.restore(json.loads(files[card.figure]))
        self.step_forward()


SomeRival = TypeVar("SomeRival", bound=Rival)


class Rivals(Figure, Generic[SomeRival]):
    legend: str

    def __init__(self, name: str, rivals: Mapping[str, SomeRival]) -> None:
        self.name, self.rivals, self.choice = name, rivals, next(iter(rivals))
        for choice, rival in rivals.items():
            rival.step_forward = partial(self.choose, choice)

    @property
    def chosen(self) -> SomeRival:
        return self.rivals[self.choice]

    def keep(self) -> object:
        return self.choice

    def restore(self, kept: Any) -> None:
        if kept in self.rivals and not self.chosen.training:
            self.choice = kept

    def start(self, choice: str) -> None:
        self.choose(choice)
        if not self.chosen.done:
            self.train()

    @action
    def choose(self, choice: str) -> None:
        if choice != self.choice:
            self.chosen.pause()
            self.choice = choice

    @action
    def train(self) -> None:
        self.chosen.train()

    @action
    def pause(self) -> None:
        self.chosen.pause()

    @action
    def reset(self) -> None:
        self.chosen.reset()

    @view
    def choices(self) -> Html:
        labels = {choice: rival.label for choice, rival in self.rivals.items()}
        return radios(self.legend, f"{self.name}.choose", labels, self.choice)

    @view
    def buttons(self) -> Html:
        return self.chosen.buttons()

    @view
    def status(self) -> str:
        return self.chosen.status()

    def curves(self, chart: Chart, measure: Callable[[Moment], float | None], role: str) -> Html:
        """The chosen rival's line is bold, and each is named at its end."""
        marks, ends = [], []
        for rival in self.rivals.values():
            history = rival.run.history if rival.steps else []
            places = [(now.age, y) for now in history if (y := measure(now)) is not None]
            if places:
                style = role if rival is self.chosen else "muted"
                marks.append(chart.line(places, f"{style} {'bold' * (rival is self.chosen)}"))
                ends.append((*places[-1], rival.label.lower(), style))
        for rank, (x, y, label, style) in enumerate(sorted(ends, key=lambda end: -end[1])):
            crowded = rank and chart.up.fraction(max(end[1] for end in ends) - y) < 0.15
            anchor = "end" if chart.across.fraction(x) > 0.3 else "start"
            lift = 16 if crowded else -8
            marks.append(
                chart.text(x, y, label, dy=lift, text_anchor=anchor, class_=f"{style} halo")
            )
        return svg(marks)
