"""The loss, step by step."""

import math
from collections.abc import Iterable, Sequence
from functools import lru_cache

from ..training.history import Moment
from ..ui.markup import Html
from .chart import Chart, Place, Scale, round_up

MOST_POINTS = 120

Line = tuple[Sequence[Place], str]  # with its CSS classes


def spread_evenly(losses: Sequence[float]) -> list[Place]:
    """A loss for each step, thinned to what a chart can show, with both its ends."""
    places = [(step, loss) for step, loss in enumerate(losses) if math.isfinite(loss)]
    return [*places[: -1 : len(places) // MOST_POINTS + 1], *places[-1:]]


def places_of(history: Sequence[Moment], loss: str = "train_loss") -> list[Place]:
    """Early moments crowd into the first few pixels of a long run, so one stands for all."""
    places = [(moment.age, getattr(moment, loss)) for moment in history]
    places = [place for place in places if place[1] is not None and math.isfinite(place[1])]
    slots = {200 * age // places[-1][0]: (age, y) for age, y in reversed(places[:-1])}
    return [*reversed(slots.values()), *places[-1:]]


def run_lines(history: Sequence[Moment]) -> list[Line]:
    """The held-back loss dashed, and the training loss solid."""
    return [(places_of(history, "test_loss"), "dashed"), (places_of(history), "loss")]


def frame(lines: Iterable[Line], across: str = "steps", least_age: float = 10) -> Chart:
    """Axes that hold every line. They grow in round jumps, so that they mostly stand still."""
    ages, losses = zip(*[place for line, _ in lines for place in line] or [(0, 1)], strict=True)
    lowest = -headroom(-min(losses)) if min(losses) < 0 else 0
    last = least_age if max(ages) <= least_age else round_up(max(ages))
    return Chart(Scale(0, last, across), Scale(lowest, headroom(max(losses)), "loss"))


def headroom(size: float) -> float:
    size = min(max(size, 1e-30), 1e300)
    gap = round_up(size / 4)
    return gap * math.ceil(size / gap)


def draw_lines(chart: Chart, lines: Iterable[Line]) -> list[Html]:
    return [chart.line(places, style) for places, style in lines if places]


@lru_cache(maxsize=4)  # they change far less often than the curve
def axes(chart: Chart) -> Html:
    return chart.axes(4, 3)
