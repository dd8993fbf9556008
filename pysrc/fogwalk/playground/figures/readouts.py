"""How the run is going, in numbers."""

import math

from ...ui.figure import view
from ...ui.numbers import NOTHING, brief, fixed
from ..keeping.labels import loss_text
from ..learning.run import TaskRun
from .base import LabFigure


def percent(run: TaskRun, share: float | None) -> str:
    return fixed(100 * share, 1) if share is not None and run.task.data.classes else NOTHING


class Readouts(LabFigure):
    @view
    def epochs(self) -> str:
        return str(self.lab.run.now.age)

    @view
    def train_loss(self) -> str:
        return loss_text(self.lab.run.now.train_loss)

    @view
    def test_loss(self) -> str:
        return loss_text(self.lab.run.now.test_loss)

    @view
    def accuracy(self) -> str:
        return percent(self.lab.run, self.lab.run.now.measures.get("accuracy"))

    @view
    def train_accuracy(self) -> str:
        return percent(self.lab.run, self.lab.run.now.measures.get("train_accuracy"))

    @view
    def miss(self) -> str:
        """The root of the mean squared miss, in the target's own units."""
        run = self.lab.run
        loss = run.now.train_loss if run.now.test_loss is None else run.now.test_loss
        if run.task.data.classes or loss is None:
            return NOTHING
        return brief(math.sqrt(2 * loss) * run.task.target_scaling.unit, 3)


class Totals(LabFigure):
    """Those that training does not change."""

    still = True

    @view
    def knobs(self) -> str:
        return str(len(self.lab.run.parameters))

    @view
    def rows(self) -> str:
        return str(self.lab.run.task.data.size)

    @view
    def inputs(self) -> str:
        return str(len(self.lab.run.task.data.columns))

    @view
    def left_out(self) -> str:
        table = self.lab.bench.plan.table
        return str(len(table.account().left_out) if table else 0)

    @view
    def baseline(self) -> str:
        return percent(self.lab.run, self.lab.run.task.baseline)

    @view
    def baseline_miss(self) -> str:
        miss = self.lab.run.task.baseline_miss
        return NOTHING if miss is None else brief(miss, 3)

    @view
    def accuracy_name(self) -> str:
        task = self.lab.run.task
        return "Test accuracy" if task.is_real and task.tested.start else "Accuracy"
