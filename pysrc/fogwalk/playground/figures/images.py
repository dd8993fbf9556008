"""What a network makes of the digits: its first weights as pictures, and those it gets wrong."""

import math
from array import array
from collections.abc import Sequence

from ...digits import PIXELS, SIDE, ink_of
from ...draw.audit import neuron_name
from ...draw.shading import Paint, end_to_end, tile
from ...ui.figure import Palette, Pixels, aside, picture, view
from ...ui.markup import Html, join, tag
from .base import NO_PIXELS, LabFigure

ACROSS, PITCH, TALL = 8, SIDE + 4, SIDE + 14  # a picture with its gap, and with its caption
MOST_MISTAKES = 24
SPREADS = 3.5  # a weight this many times the usual size is at full strength


def gallery(pixels: "array[float]", rows: int) -> Pixels:
    places = (divmod(index, ACROSS) for index in range(len(pixels) // PIXELS))
    corners = [(PITCH * column + 2, TALL * row) for row, column in places]
    return tile(PITCH * ACROSS, TALL * rows, SIDE, pixels, corners)


def captions(texts: Sequence[str | Html], rows: int) -> Html:
    style = f"aspect-ratio:{PITCH * ACROSS}/{TALL * rows};grid-template-rows:repeat({rows},1fr)"
    return tag("ol", [tag("li", tag("i"), text) for text in texts], style=style)


def in_ink(palette: Palette) -> Paint:
    return Paint((palette("ink"), palette("ink")), strongest=1.0)


class Images(LabFigure):
    @property
    def neurons(self) -> int:
        return self.lab.run.task.sizes[1] if self.has_images else 0

    @aside
    @picture
    def weights(self, palette: Palette) -> Pixels:
        if not self.has_images:
            return NO_PIXELS
        knobs, starts = self.lab.run.now.knobs, range(0, self.neurons * (PIXELS + 1), PIXELS + 1)
        weights = end_to_end(knobs[start : start + PIXELS] for start in starts)
        some = weights[::13]
        usual = SPREADS * sum(map(abs, some)) / len(some) or 1.0
        colours = palette("class-0"), palette("class-1")
        pixels = Paint(colours, strongest=1.0)([array("f", [weight / usual for weight in weights])])
        return gallery(pixels, math.ceil(self.neurons / ACROSS))

    @view
    def neuron_names(self) -> Html:
        run = self.lab.run
        hidden = len(run.task.sizes) > 2
        names = [neuron_name(run.model, 0, n) if hidden else str(n) for n in range(self.neurons)]
        return captions(names, max(1, math.ceil(self.neurons / ACROSS)))

    def wrong(self) -> tuple[list[int], Sequence[float]]:
        """The tested points that it gets wrong, the worst first, and its pick for every point."""
        if not self.has_images:
            return [], []
        losses, picks, hits = self.lab.run.gauge.mark(self.lab.run.now.knobs)
        wrong = [point for point in self.lab.run.task.tested if not hits[point]]
        return sorted(wrong, key=losses.__getitem__, reverse=True), picks

    @aside
    @picture
    def mistakes(self, palette: Palette) -> Pixels:
        task, (wrong, _) = self.lab.run.task, self.wrong()
        if not wrong:
            return NO_PIXELS
        rows = [task.order[point] for point in wrong[:MOST_MISTAKES]]
        images = b"".join(task.data.pixels[row * PIXELS : (row + 1) * PIXELS] for row in rows)
        return gallery(in_ink(palette)([ink_of(images)]), MOST_MISTAKES // ACROSS)

    @aside
    def misreadings(self) -> Html:
        (wrong, picks), answers = self.wrong(), self.lab.run.task.answers
        texts = [
            join(f"{answers[n]:.0f} as ", tag("b", f"{picks[n]:.0f}"))
            for n in wrong[:MOST_MISTAKES]
        ]
        return captions(texts, MOST_MISTAKES // ACROSS)

    @aside
    def mistake_count(self) -> str:
        tested, count = self.lab.run.task.tested, len(self.wrong()[0])
        worst = f" These are the {MOST_MISTAKES} worst." if count > MOST_MISTAKES else ""
        which = "held-back" if tested.start else "training"
        return (
            f"It misreads {count:,} of the {len(tested):,} {which} digits.{worst}"
            if self.has_images
            else ""
        )
