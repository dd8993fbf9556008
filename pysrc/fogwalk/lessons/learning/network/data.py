"""The points that the networks learn from, and the square that they are drawn on."""

from functools import cache
from typing import NamedTuple

from .... import datasets
from ....datasets import CATALOGUE
from ....draw.chart import Chart, Place, Scale, svg
from ....engine.training import Point
from ....ui.markup import Html

COUNT, SEED = 100, 7
REACH = 2.0  # networks learn best from small numbers around zero
INPUTS = Chart(Scale(-REACH, REACH), Scale(-REACH, REACH))
PLAIN = Chart(Scale(-REACH, REACH, "across"), Scale(-REACH, REACH, "up"))
WEATHER = Chart(Scale(5, 35, "temperature (°C)"), Scale(10, 90, "humidity (%)"))


class DataSet(NamedTuple):
    title: str
    pattern: datasets.Pattern
    chart: Chart = PLAIN
    inputs: tuple[str, str] = ("across", "up")
    noun: str = "point"
    answers: tuple[str, ...] = ("hollow", "filled")

    def in_own_units(self, x: float, y: float) -> Place:
        across, up = self.chart
        return across.value(INPUTS.across.fraction(x)), up.value(INPUTS.up.fraction(y))


def plain(key: str) -> DataSet:
    return DataSet(CATALOGUE[key].title, CATALOGUE[key].pattern)


_days = CATALOGUE["days"]
DAYS = DataSet(_days.title, _days.pattern, WEATHER, _days.names[:2], "day", _days.classes)
DATA_SETS = {"days": DAYS, **{key: plain(key) for key in ("gauss", "xor", "spiral")}}


@cache
def points_of(data: DataSet, count: int = COUNT) -> list[Point]:
    shrink = REACH / datasets.EDGE
    drawn = datasets.sample(data.pattern, count, SEED)
    return [((x * shrink, y * shrink), int(label)) for (x, y), label in drawn]


@cache
def dots(data: DataSet) -> Html:
    marks = [
        INPUTS.dot(x, y, "yes ringed", 5) if label else INPUTS.dot(x, y, "hollow", 3.8)
        for (x, y), label in points_of(data)
    ]
    return svg(data.chart.axes(6, 4), marks)
