"""The chart of the reader's model: its two losses, and the lines for them to pass."""

from ....draw.chart import Chart, Scale, round_up, svg
from ....draw.curves import draw_lines, run_lines
from ....ui.figure import Figure, aside, view
from ....ui.markup import Html
from ....ui.numbers import fixed
from ..studio import Studio
from .parts import key, level, loss_frame

LINES = {"loss": "training loss", "dashed": "held-back loss", "dot": "a sample"}


class Losses(Figure):
    def __init__(self, studio: Studio) -> None:
        self.studio = studio

    def chart(self) -> Chart:
        learner = self.studio.learner
        reach = min(round_up(max(learner.now.age, 200)), self.studio.goal)
        levels = learner.guessing, *(learner.counting or ())
        return loss_frame(run_lines(learner.history), Scale(0, reach, "steps"), *levels)

    @aside
    def axes(self) -> Html:
        learner, chart = self.studio.learner, self.chart()
        levels = [level(chart, learner.guessing, "guessing", "muted")]
        if learner.counting:
            levels += [
                level(chart, learner.counting.pairs, "the grid", "chance"),
                level(chart, learner.counting.best, "best counting", "chance", on_left=True),
            ]
        return svg(chart.axes(4, 4), levels)

    @aside
    def curves(self) -> Html:
        learner, chart = self.studio.learner, self.chart()
        history = learner.history
        sampled = (moment for moment in history if moment.age in learner.samples)
        dots = (chart.dot(m.age, m.test_loss or 0, "ringed", 4) for m in sampled)
        return svg(draw_lines(chart, run_lines(history)), dots)

    @view
    def key(self) -> Html:
        return key(LINES)

    @view
    def summary(self) -> str:
        learner = self.studio.learner
        words = f"The two losses, step by step. Guessing scores {fixed(learner.guessing)}"
        if counting := learner.counting:
            words += f", the grid {fixed(counting.pairs)}, the best counting {fixed(counting.best)}"
        return f"{words}."
