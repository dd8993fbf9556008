"""The loss at each step of the latest walks, side by side."""

from ...draw.chart import Chart, Scale, svg
from ...draw.controls import button
from ...draw.curves import headroom
from ...draw.figure import Figure, action, drawing, view
from ...draw.markup import Html, join, tag
from ...draw.numbers import brief
from .narration import ending
from .problem import PRESETS
from .valley import Valley
from .walk import Walk

SHOWN_STEPS = 50


class Comparison(Figure):
    def __init__(self, valley: Valley) -> None:
        self.valley, self.walker = valley, valley.walker

    @property
    def walks(self) -> list[tuple[Walk, str]]:
        walks = [walk for walk in (*self.walker.earlier, self.walker.walk) if walk.steps]
        styles = [*PRESETS, None]
        return [(walk, f"walk-{styles.index(walk.preset)}") for walk in walks]

    @action
    def run(self, preset: str) -> None:
        self.valley.choose_preset(preset)
        self.valley.walk()

    @view
    def buttons(self) -> Html:
        return join(button(preset, "walks.run", value=preset) for preset in PRESETS)

    @drawing
    def marks(self) -> Html:
        first = max(walk.trail[0].loss for walk in (*self.walker.earlier, self.walker.walk))
        chart = Chart(Scale(0, SHOWN_STEPS, "steps"), Scale(0, headroom(2 * first), "loss"))
        lines = [
            chart.line(enumerate(f.loss for f in walk.trail[: SHOWN_STEPS + 1]), style)
            for walk, style in self.walks
        ]
        hint = chart.text(SHOWN_STEPS / 2, chart.up.value(0.55), "No walks yet", class_="hint halo")
        return svg(chart.axes(5, 4), lines or hint)

    @view
    def legend(self) -> Html:
        return join(
            tag(
                "li",
                svg(tag("path", d="M1 5h30", class_=style)),
                tag(
                    "span",
                    tag("b", f"{walk.preset or 'Rate'} {brief(walk.rate)}"),
                    f" {ending(walk)}",
                ),
            )
            for walk, style in self.walks
        )
