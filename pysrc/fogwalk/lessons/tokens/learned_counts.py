"""A table of scores that starts blank, and learns what counting knows."""

import math
from collections.abc import Sequence

from ...draw.chart import svg
from ...training.history import Grade, Moment
from ...ui.figure import aside, drawing
from ...ui.markup import Html
from ...ui.numbers import fixed
from ..question import Experiment, Finding
from .counting import table_of
from .grid import labels, page_of, shaded
from .models import ScoreTable
from .training import CorpusRun, ListFigure, Settings

LEVEL = 0.02  # two losses that are closer than this are called the same


def chances_in(scores: Sequence[float]) -> list[list[float]]:
    """Softmax of each row. On every frame, plain floats are far quicker than Values."""
    size, raised = math.isqrt(len(scores)), list(map(math.exp, scores))
    rows = [raised[start : start + size] for start in range(0, len(scores), size)]
    return [[x / total for x in row] for row, total in zip(rows, map(sum, rows), strict=True)]


class TableRun(CorpusRun):
    def is_due(self, moment: Moment) -> bool:
        return True

    def grade(self, knobs: Sequence[float]) -> Grade:
        """The loss on every name that it learns from: each pair, as often as it was counted."""
        chances, counts = chances_in(knobs), table_of(self.corpus, 1).counts
        total = sum(-times * math.log(chances[a][b]) for (a, b), times in counts.items())
        return Grade(total / counts.total())


class LearnedCounts(ListFigure):
    title = "A table of scores"
    settings = Settings(steps=1000, batch_size=256, rate=0.025)
    kind = TableRun
    measure, measure_name, style = "train_loss", "loss", "loss"

    def new_model(self, tokens: int) -> ScoreTable:
        return ScoreTable(tokens)

    @property
    def floor(self) -> float:
        return table_of(self.material.corpus, 1).floor

    def verdict(self) -> str:
        return f"Done. Its loss is {fixed(self.loss, 3)}, and counting’s is {fixed(self.floor, 3)}."

    @drawing
    def learned(self) -> Html:
        return shaded(chances_in(self.run.now.knobs))

    @drawing
    def counted(self) -> Html:
        return page_of(table_of(self.material.corpus, 1))

    @drawing
    def letters(self) -> Html:
        return svg(labels(self.material.corpus))

    @aside
    def losses(self) -> Html:
        return self.race(self.floor, "counting", headroom=0.9)

    def against_counting(self) -> Experiment:
        def observe() -> Finding | None:
            if not self.done:
                return None
            gap = self.loss - self.floor
            option = "same" if abs(gap) < LEVEL else "worse" if gap > 0 else "better"
            story = (
                f"It ended at {fixed(self.loss, 3)}, against {fixed(self.floor, 3)} for counting."
            )
            return Finding(option, story)

        return Experiment(
            "When it has finished learning, how will its loss compare with counting’s?",
            {"worse": "Clearly worse", "same": "About the same", "better": "Clearly better"},
            self.train_afresh,
            observe,
            self.premise,
        )
