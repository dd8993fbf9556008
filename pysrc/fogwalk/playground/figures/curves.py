"""The loss, epoch by epoch, over the curves of earlier runs."""

from ...draw.chart import Chart, svg
from ...draw.curves import draw_lines, frame, run_lines
from ...ui.figure import aside
from ...ui.markup import Html
from ..keeping.shelf import Card
from .base import LabFigure
from .runs import listed


class Curves(LabFigure):
    drawn_for: tuple[Chart, list[tuple[int, Card]]] | None = None
    drawn = Html()

    def earlier(self) -> list[tuple[int, Card]]:
        """With their numbers in the list."""
        cards = enumerate(listed(self.lab), 1)
        return [(n, card) for n, card in cards if card.curve and not self.lab.is_in_hand(card.name)]

    def chart(self) -> Chart:
        longest = max([card.curve[-1][0] for _, card in self.earlier()], default=0)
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


def backdrop(chart: Chart, earlier: list[tuple[int, Card]]) -> Html:
    marks = []
    for number, card in earlier:
        marks.append(chart.line(card.curve, "muted thin"))
        if inside := [place for place in card.curve if chart.holds(*place)]:
            marks.append(chart.text(*inside[-1], str(number), dx=3, dy=-3, class_="muted halo"))
    return svg(chart.axes(4, 4), marks)
