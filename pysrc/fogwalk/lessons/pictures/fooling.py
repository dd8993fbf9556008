"""Gradient descent on a picture, with the network's knobs left alone."""

from array import array
from functools import cached_property
from random import Random
from typing import Any, NamedTuple

from ...compiler import slopes_of
from ...digits import PIXELS
from ...engine import Value, cross_entropy, maximum, minimum, softmax
from ...ui.controls import radios, select, slider
from ...ui.figure import Figure, Palette, Pixels, action, picture, view
from ...ui.markup import Html, join, tag
from ...ui.slicing import in_slices
from .lightbox import percent, sheet
from .probe import Probe, place_of_largest
from .readers import PICTURE, FilterReader

STEPS, STRIDE = 12, 1 / 4  # of the largest change that is allowed
MOST_CHANGE = 30  # percent


class Trick(NamedTuple):
    original: "array[float]"
    changed: "array[float]"
    before: "array[float]"  # the chances
    after: "array[float]"


class Fooling(Figure):
    still = True
    label, target, turn, limit, is_aimed = 3, 8, 0, 3, True

    def __init__(self, filters: FilterReader) -> None:
        self.filters, self.album = filters, filters.album
        self.last: tuple[object, object, Trick] | None = None

    def step(self, ink: Any, original: Any, target: Any, limit: Any) -> list[Value]:
        """Every pixel goes a little way downhill, and stays near where it began."""
        picture = Value(ink)
        scores = self.filters.model(picture)
        [slopes] = slopes_of(cross_entropy(scores, target), [picture])
        moved = picture - STRIDE * limit * ((slopes > 0) * 1 - (slopes < 0) * 1)
        near = minimum(maximum(moved, original - limit), original + limit)
        return [near.clip(0, 1), softmax(scores)]

    @cached_property
    def probe(self) -> Probe:
        return Probe(self.step, PICTURE, PICTURE, (), (), model=self.filters.model)

    async def get_ready(self) -> None:
        await in_slices(self.filters.host, self.probe.prepare())

    def play_trick(self) -> Trick:
        original = changed = self.album.ink([self.album.example(self.label, self.turn)])
        limit, knobs = self.limit / 100, self.filters.best_knobs
        rest = original + array("f", [self.target, limit])
        if self.is_aimed:
            for _ in range(STEPS if limit else 0):
                changed, _ = self.probe(changed + rest, knobs)
        else:
            changes = Random(self.turn).choices((-limit, limit), k=PIXELS)
            pairs = zip(original, changes, strict=True)
            changed = array("f", [min(max(pixel + change, 0), 1) for pixel, change in pairs])
        before, after = (self.probe(ink + rest, knobs)[1] for ink in (original, changed))
        return Trick(original, changed, before, after)

    @property
    def trick(self) -> Trick:
        choices = self.label, self.target, self.turn, self.limit, self.is_aimed
        knobs = self.filters.best_knobs
        if not self.last or self.last[0] != choices or self.last[1] is not knobs:
            self.last = choices, knobs, self.play_trick()
        return self.last[2]

    @action
    def set_limit(self, percent: float) -> None:
        self.limit = min(max(round(percent), 0), MOST_CHANGE)

    @action
    def set_label(self, digit: str) -> None:
        self.label = int(digit)

    @action
    def set_target(self, digit: str) -> None:
        self.target = int(digit)

    @action
    def aim(self, how: str) -> None:
        self.is_aimed = how == "slopes"

    @action
    def another(self) -> None:
        self.turn += 1

    @view
    def controls(self) -> Html:
        digits, ways = (
            {str(n): str(n) for n in range(10)},
            {"slopes": "By the slopes", "luck": "At random"},
        )
        limits = {"min": 0, "max": MOST_CHANGE, "step": 1}
        return join(
            slider(
                "Largest change to a pixel",
                "fool.set_limit",
                self.limit,
                f"{self.limit}%",
                "slope",
                **limits,
            ),
            radios("Change the pixels", "fool.aim", ways, "slopes" if self.is_aimed else "luck"),
            tag(
                "div",
                select("Turn", "fool.set_label", digits, str(self.label)),
                select("into", "fool.set_target", digits, str(self.target)),
                class_="row",
            ),
        )

    @picture
    def original(self, palette: Palette) -> Pixels:
        return sheet(palette, self.trick.original)

    @picture
    def change(self, palette: Palette) -> Pixels:
        pairs, most = zip(*self.trick[:2], strict=True), (self.limit or 1) / 100
        return sheet(palette, array("f", [(new - old) / most for old, new in pairs]), look="signed")

    @view
    def magnified(self) -> str:
        return f"drawn {100 / self.limit:.0f} times as strong" if self.limit else "none at all"

    @picture
    def changed(self, palette: Palette) -> Pixels:
        return sheet(palette, self.trick.changed)

    def reading(self, chances: "array[float]", name: str) -> Html:
        digit = place_of_largest(chances)
        role = "yes" if digit == self.label else "loss"
        shown = tag("b", str(digit), class_=role, data_readout=name)
        return join(shown, tag("small", f" {percent(max(chances))} sure"))

    @view
    def before(self) -> Html:
        return self.reading(self.trick.before, "before")

    @view
    def after(self) -> Html:
        return self.reading(self.trick.after, "after")

    @view
    def summary(self) -> str:
        before, after = map(place_of_largest, self.trick[2:])
        return (
            f"A held-back {self.label} is read as {before}. With no pixel changed by more than "
            f"{self.limit}%, it is read as {after}."
        )
