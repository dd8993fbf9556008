"""Points as the reader knows them: in their own units, with their own names."""

from array import array
from collections.abc import Sequence
from typing import NamedTuple

from ... import datasets
from ...ui.numbers import brief
from ..settings.schema import Settings

Dot = tuple[float, float, float]  # across, up, and the answer: a number, or a class counted from 0
DRAWN_CLASSES = "ABCDEF"


class Column(NamedTuple):
    name: str
    values: Sequence[float]
    categories: tuple[str, ...] = ()  # for a column of words; a value is then a place among them
    unit: str = ""  # for a column of numbers, such as "kg" or "%"

    @property
    def suffix(self) -> str:
        """What follows a number."""
        return self.unit if self.unit in ("", "%") else f" {self.unit}"

    def shown(self, value: float) -> str:
        return self.categories[int(value)] if self.categories else brief(value) + self.suffix


class Data(NamedTuple):
    columns: tuple[Column, ...]  # the inputs
    target: Column
    axes: tuple[int, ...] = (0, 1)  # the columns across and up the picture; one, if that is all
    pixels: bytes = b""  # if the columns are an image's pixels: the images, one after another

    @property
    def classes(self) -> tuple[str, ...]:
        """None, if the answer is a number."""
        return self.target.categories

    @property
    def size(self) -> int:
        return len(self.target.values)

    def row(self, index: int) -> tuple[float, ...]:
        return tuple(column.values[index] for column in (*self.columns, self.target))

    def rows(self) -> list[tuple[float, ...]]:
        return list(zip(*[column.values for column in (*self.columns, self.target)], strict=True))

    def dots(self) -> list[Dot]:
        return [(x, y, answer) for x, y, answer in self.rows()]


def from_rows(
    names: Sequence[str],
    rows: Sequence[Sequence[float]],
    categories: Sequence[Sequence[str]],
    units: Sequence[str] = (),
) -> Data:
    """In each of these the target comes last."""
    values = zip(*rows, strict=True) if rows else [()] * len(names)
    parts = zip(names, values, categories, units or [""] * len(names), strict=True)
    *columns, target = (
        Column(name, array("d", numbers), tuple(words), unit)
        for name, numbers, words, unit in parts
    )
    return Data(tuple(columns), target, (0, 1)[: len(columns)])


def made_up(settings: Settings) -> Data:
    entry, count = datasets.CATALOGUE[settings.source], settings.points
    if count == "auto":
        count = 500 if entry.classes else 1200
    points = datasets.sample(entry.pattern, count, settings.seed, settings.noise / 100)
    return from_rows(entry.names, [(*at, answer) for at, answer in points], [(), (), entry.classes])


def drawn(dots: Sequence[Dot]) -> Data:
    count = max([2, *(int(label) + 1 for _, _, label in dots)])
    return from_rows(("x", "y", "class"), dots, [(), (), DRAWN_CLASSES[:count]])


NO_DATA = drawn([])
