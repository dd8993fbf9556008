"""What the figures that train have in common: a run on a list, and a chart of its loss."""

import math
from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from ...compiler import Trainer, flat
from ...draw.chart import Chart, Scale, round_up, svg
from ...draw.curves import places_of
from ...engine import Adam, WarmThenCool
from ...training.history import Grade, Moment
from ...training.run import Run
from ...ui.controls import readout
from ...ui.figure import Redraw, view
from ...ui.markup import Html, join
from ...ui.numbers import fixed
from ...ui.run_figure import RunFigure
from .corpus import Corpus, guesses
from .material import Material
from .models import MapModel, ScoreTable, surprise_at_last


class Settings(NamedTuple):
    steps: int
    batch_size: int
    rate: float
    l2: float = 0.0


class CorpusRun(Run):
    """A run on one corpus. Nothing is compiled until it takes a step."""

    def __init__(
        self,
        model: ScoreTable | MapModel,
        corpus: Corpus,
        settings: Settings,
        past: Sequence[Moment],
    ) -> None:
        self.corpus, self.context, knobs = corpus, model.context, model.parameters()
        self.last_step = settings.steps

        def make_trainer() -> Trainer:
            adam = Adam(
                knobs, settings.rate, l2=settings.l2, schedule=WarmThenCool(settings.steps, 10)
            )
            points = guesses(corpus.learned, model.context)
            return Trainer(model, points, adam, surprise_at_last, settings.batch_size, seed=0)

        even = math.log(len(corpus.tokens))  # the loss of equal scores, whatever comes next
        self.first = past[-1] if past else Moment(0, even, even, knobs=flat(knobs))
        super().__init__(model, make_trainer, self.grade, past or [self.first])

    def next_milestone(self, age: int) -> int:
        """The square numbers, which come evenly as the figure speeds up."""
        return min((math.isqrt(age) + 1) ** 2, self.last_step)

    def is_due(self, moment: Moment) -> bool:
        """A test on the held-back lines takes longer than a frame's steps, so most go without."""
        return moment.age >= self.next_milestone(self.history[-1].age)

    def measured(self, moment: Moment) -> Moment:
        is_wanted = moment.test_loss is None if moment is self.first else self.is_due(moment)
        return super().measured(moment) if is_wanted else moment

    def test_now(self) -> None:
        self.drop_steps()
        self.replace_now(super().measured(self.now))

    @cached_property
    def held(self) -> list[bytes]:
        return self.trainer.array_backend.held_back(guesses(self.corpus.held, self.context))

    def grade(self, knobs: Sequence[float]) -> Grade:
        self.trainer.set_numbers(knobs)
        return Grade(None, self.trainer.array_backend.loss_on(self.held))


class ListFigure(RunFigure[CorpusRun]):
    settings: Settings
    kind = CorpusRun
    measure, measure_name, style = "test_loss", "held-back loss", "dashed"

    def __init__(self, name: str, material: Material) -> None:
        self.material, self.last_step = material, self.settings.steps
        self.rests_on = (material.name,)
        super().__init__(name)

    def new_model(self, tokens: int) -> ScoreTable | MapModel:
        raise NotImplementedError

    def new_run(self, past: Sequence[Moment]) -> CorpusRun:
        corpus = self.material.corpus
        return self.kind(self.new_model(len(corpus.tokens)), corpus, self.settings, past)

    def premise(self) -> str:
        return str(self.material.corpus.checksum)

    def choices_made(self) -> Sequence[str]:
        whose = "our" if self.material.own is None else "your"
        return [
            f"{whose} {len(self.run.corpus.as_typed):,} {self.material.lines}",
            *super().choices_made(),
        ]

    def tick(self, seconds: float, reduced_motion: bool) -> Redraw:
        """No other figure of its group shows its run."""
        has_moved = super().tick(seconds, reduced_motion) is Redraw.MOVING
        return Redraw.ITSELF if has_moved else Redraw.NOTHING

    def train_afresh(self) -> None:
        if self.steps:
            self.reset()
        self.train()

    def halt(self) -> None:
        super().halt()
        if self.made and getattr(self.made.now, self.measure) is None:
            self.made.test_now()

    @property
    def losses_so_far(self) -> list[float]:
        losses = (getattr(moment, self.measure) for moment in self.run.history)
        return [loss for loss in losses if loss is not None]

    @property
    def loss(self) -> float:
        return self.losses_so_far[-1]

    @view
    def status(self) -> str:
        """On a short list of the reader's, a network ends up worse than it was along the way."""
        losses = self.losses_so_far if self.done else []
        if losses and losses[-1] > (lowest := min(losses)) + 0.1:
            advice = f"It overfitted: its loss was once {fixed(lowest)}. A longer list would help."
            return f"{super().status()} {advice}"
        return super().status()

    @view
    def readouts(self) -> Html:
        return join(
            readout("steps", "steps", str(self.steps)),
            readout(self.measure_name, "loss", fixed(self.loss, 3), self.style),
            readout("knobs", "knobs", str(len(self.run.now.knobs))),
        )

    def race(self, mark: float, name: str, headroom: float) -> Html:
        """The loss so far, against a level `mark`. The axis is close around that."""
        places = places_of(self.run.history, self.measure)
        low = min(mark, *(loss for _, loss in places))
        high = max(mark, places[-1][1] if self.steps > self.settings.steps / 5 else 0) + headroom
        gap = round_up(headroom / 5)
        up = Scale(
            gap * math.floor(low / gap - 0.5), gap * math.ceil(high / gap), self.measure_name
        )
        chart = Chart(Scale(0, self.settings.steps, "steps"), up)
        line = chart.line([(0, mark), (self.settings.steps, mark)], "chance thin")
        label = chart.text(
            0, mark, f"{name}: {fixed(mark, 3)}", dx=4, dy="1.15em", class_="halo chance"
        )
        return svg(chart.axes(3, 3), line, chart.line(places, self.style), label)
