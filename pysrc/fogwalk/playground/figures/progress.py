"""How the run is going: its numbers, its curve, and the runs before it."""

import math
from collections.abc import Sequence
from functools import lru_cache

from ...draw.chart import Chart, Scale, round_up, svg
from ...draw.controls import button, slider
from ...draw.curves import headroom
from ...draw.figure import action, drawing, view
from ...draw.markup import Html, join, tag
from ...draw.numbers import brief, counted, fixed
from ..history import Moment
from ..lab import Experiment
from ..settings import SETTINGS, Changes, as_text, differences
from .base import LabFigure

NOTHING = "–"


def loss_text(loss: float | None) -> str:
    return NOTHING if loss is None else fixed(loss, 5) if loss < 100 else brief(loss, 3)


class Readouts(LabFigure):
    @view
    def epochs(self) -> str:
        return str(self.lab.run.now.epoch)

    @view
    def train_loss(self) -> str:
        return loss_text(self.lab.run.now.train_loss)

    @view
    def test_loss(self) -> str:
        return loss_text(self.lab.run.now.test_loss)

    @view
    def accuracy(self) -> str:
        accuracy = self.lab.run.now.accuracy
        return NOTHING if accuracy is None else fixed(100 * accuracy, 1)

    @view
    def miss(self) -> str:
        """The root of the mean squared miss, in the target's own units."""
        run = self.lab.run
        loss = run.now.train_loss if run.now.test_loss is None else run.now.test_loss
        if run.task.data.classes or loss is None:
            return NOTHING
        return brief(math.sqrt(2 * loss) * run.task.target.unit, 3)


class Curves(LabFigure):
    def chart(self) -> Chart:
        history = self.lab.run.history
        earlier = [other.history[-1].epoch for other in self.lab.earlier]
        last = round_up(max(100, history[-1].epoch, min(max(earlier, default=0), 1000)))
        highest = max([max(m.train_loss or 0, m.test_loss or 0) for m in history]) or 1
        return Chart(Scale(0, last, "epochs"), Scale(0, headroom(highest), "loss"))

    @drawing
    def backdrop(self) -> Html:
        return backdrop(self.chart(), tuple(map(Trail, self.lab.earlier)))

    @drawing
    def lines(self) -> Html:
        run, chart = self.lab.run, self.chart()
        history = visible(run.history, chart)
        tests = [(m.epoch, m.test_loss) for m in history if m.test_loss is not None]
        now = run.now.train_loss
        return svg(
            chart.line(tests, "dashed"),
            chart.line(train_losses(history), "loss"),
            None if now is None else chart.dot(run.now.epoch, now, "loss ringed", 4),
        )


class Trail:
    """An earlier run's curve, which never changes, so it is told apart by identity."""

    def __init__(self, experiment: Experiment) -> None:
        self.history = experiment.history

    def __hash__(self) -> int:
        return id(self.history)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Trail) and other.history is self.history


@lru_cache(maxsize=1)
def backdrop(chart: Chart, trails: tuple[Trail, ...]) -> Html:
    marks = []
    for number, trail in enumerate(trails, 1):
        places = train_losses(trail.history)
        marks.append(chart.line(places, "muted thin"))
        if inside := [place for place in places if chart.holds(*place)]:
            marks.append(chart.text(*inside[-1], str(number), dx=3, dy=-3, class_="muted halo"))
    return svg(chart.axes(4, 4), marks)


def visible(history: Sequence[Moment], chart: Chart) -> list[Moment]:
    """Early moments crowd into the first few pixels of a long run, so one stands for all."""
    slots = {int(200 * m.epoch / chart.across.high): m for m in reversed(history[:-1])}
    return [*reversed(slots.values()), history[-1]]


def train_losses(history: Sequence[Moment]) -> list[tuple[float, float]]:
    return [(m.epoch, m.train_loss) for m in history if m.train_loss is not None]


class Runs(LabFigure):
    def reachable(self) -> list[Moment]:
        return [moment for moment in self.lab.run.history if moment.knobs]

    @action
    def rewind(self, index: float) -> None:
        self.lab.finish_building()
        moments = self.reachable()
        self.lab.run.go_to(moments[min(int(index), len(moments) - 1)])
        self.lab.pause()

    @action
    def bring_back(self, index: str) -> None:
        for experiment in self.lab.earlier[int(index) :][:1]:
            self.lab.take_up(experiment)

    @view
    def knobs(self) -> str:
        return str(len(self.lab.run.parameters))

    @view
    def rows(self) -> str:
        return str(len(self.lab.run.task.rows))

    @view
    def status(self) -> str:
        lab, now = self.lab, self.lab.run.now
        if lab.training or not lab.status or now.train_loss is None:
            return lab.status
        return f"{lab.status} The training loss is {brief(now.train_loss, 3)}."

    @view
    def scrubber(self) -> Html:
        moments, epoch = self.reachable(), self.lab.run.now.epoch
        last = max(len(moments) - 1, 1)
        index = last if self.lab.training else sum(moment.epoch < epoch for moment in moments)
        shown = "now" if self.lab.training else f"epoch {epoch}"
        return slider("Rewind", "runs.rewind", index, shown, "muted", min=0, max=last, step=1)

    @view
    def earlier(self) -> Html:
        items = [
            tag(
                "li",
                tag("span", self.describe(other)),
                button(
                    "Bring back", "runs.bring_back", value=n, aria_label=f"Bring back run {n + 1}"
                ),
            )
            for n, other in enumerate(self.lab.earlier)
        ]
        return join(tag("h3", "Earlier runs"), tag("ol", items)) if items else Html()

    def describe(self, other: Experiment) -> str:
        if not other.history[-1].epoch:
            kind = "table" if other.table else "drawing"
            return f"Your {kind} of {counted(len(other.data.rows), 'point')}"
        unlike = [
            f"{setting.label.lower()} {setting.kind.menu.get(text, text) or 'none'}"
            for key in differences(other.settings, self.lab.settings)
            for setting, text in [(SETTINGS[key], as_text(other.settings[key]))]
            if setting.changes > Changes.LOOKS
        ]
        last = other.history[-1]
        how = ", ".join(unlike[:3]) + "…" * (len(unlike) > 3) or "these settings"
        return f"Loss {loss_text(last.train_loss)} after {counted(last.epoch, 'epoch')}, with {how}"
