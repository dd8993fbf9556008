"""The reader draws a digit, and the network reads it."""

from ...draw.chalk import Chalk
from ...engine import Value
from ...ui.figure import Palette, Pixels, aside, picture, view
from ...ui.markup import Html, join, tag
from ...ui.numbers import fixed
from ..lab import Lab
from ..learning.scoring import softmax
from .base import LabFigure
from .images import in_ink


class Slate(Chalk, LabFigure):
    def __init__(self, lab: Lab) -> None:
        LabFigure.__init__(self, lab)
        Chalk.__init__(self, "slate")

    def read_strokes(self) -> None:
        super().read_strokes()
        self.inputs = [[level] for level in self.ink]

    @view
    def surface(self) -> Html:
        return super().surface() if self.has_images else Html()

    @picture
    def seen(self, palette: Palette) -> Pixels:
        return in_ink(palette).square([self.ink])

    @aside
    def reading(self) -> Html:
        run, chances = self.lab.run, [0.0] * 10
        if self.has_images and any(self.ink):
            scores = run.gauge.survey(run.now.knobs, run.gauge.scores, self.inputs)
            chances = [chance.data for chance in softmax([Value(score) for (score,) in scores])]
        best = max(range(10), key=chances.__getitem__)
        bars = [
            tag("li", tag("span", tag("i", style=f"height:{100 * c:.0f}%")), str(n))
            for n, c in enumerate(chances)
        ]
        sure = (
            f"{fixed(100 * chances[best], 0)}% sure" if run.now.age else "but it is not trained yet"
        )
        answer = tag("b", str(best) if any(chances) else "–", data_readout="digit")
        words = tag("p", "It reads ", answer, tag("small", sure) if any(chances) else None)
        return join(words, tag("ol", bars, aria_hidden="true"))
