"""The loss, epoch by epoch, over the curves of earlier runs."""

from contextlib import suppress

from ...draw.chart import Chart, Place, svg
from ...draw.curves import draw_lines, frame, run_lines
from ...ui.figure import aside
from ...ui.markup import Html
from ...ui.work import Card
from .base import LabFigure
from .runs import listed_runs

Curve = list[Place]


class Curves(LabFigure):
    drawn_for: tuple[Chart, dict[int, Curve]] | None = None
    drawn = Html()
    read_from: object = None

    def earlier(self) -> dict[int, Curve]:
        """By their numbers in the list."""
        in_hand, listed = self.lab.keeper.draft.card, enumerate(listed_runs(self.lab), 1)
        cards = {n: c for n, c in listed if not c.deleted and not (in_hand and c.id == in_hand.id)}
        if cards != self.read_from:
            self.read_from = cards
            self.curves = {n: curve for n, card in cards.items() if (curve := curve_of(card))}
        return self.curves

    def chart(self) -> Chart:
        longest = max([curve[-1][0] for curve in self.earlier().values()], default=0)
        least = max(10 if self.has_images else 100, min(longest, 1000))
        return frame(run_lines(self.lab.run.history), "epochs", least)

    @aside
    def backdrop(self) -> Html:
        wanted = self.chart(), self.earlier()
        if self.drawn_for != wanted:  # it changes far less often than the curve
            self.drawn_for, self.drawn = wanted, backdrop(*wanted)
        return self.drawn

    @aside
    def lines(self) -> Html:
        run, chart, loss = self.lab.run, self.chart(), self.lab.run.now.train_loss
        now = None if loss is None else chart.dot(run.now.age, loss, "loss ringed", 4)
        return svg(draw_lines(chart, run_lines(run.history)), now)


def curve_of(card: Card) -> Curve:
    """A card may have come from anyone's file."""
    with suppress(TypeError, ValueError, OverflowError):
        places = [(float(age), float(loss)) for age, loss in card.label.extra]
        return [(age, loss) for age, loss in places if abs(age) + abs(loss) < 1e38]
    return []


def backdrop(chart: Chart, earlier: dict[int, Curve]) -> Html:
    marks = []
    for number, curve in earlier.items():
        marks.append(chart.line(curve, "muted thin"))
        if inside := [place for place in curve if chart.holds(*place)]:
            marks.append(chart.text(*inside[-1], str(number), dx=3, dy=-3, class_="muted halo"))
    return svg(chart.axes(4, 4), marks)
