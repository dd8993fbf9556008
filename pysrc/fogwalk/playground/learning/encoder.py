"""From the data's columns to the network's inputs."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ..data.dataset import Column, Data
from ..settings.parts import FEATURES
from ..settings.schema import Settings

# Real data is brought to about the size of the made-up data, so that the same settings suit both.
PAIR_SPREAD, SPREAD, TARGET_SPREAD = 2.0, 1.0, 0.5


class Scaling(NamedTuple):
    centre: float = 0.0
    unit: float = 1.0

    def apply(self, values: Sequence[float]) -> Sequence[float]:
        centre, unit = self
        return values if self == (0, 1) else [(value - centre) / unit for value in values]

    def undo(self, scaled: float) -> float:
        return self.centre + scaled * self.unit


def scalings_from(data: Data, rows: Sequence[int]) -> tuple[Scaling, ...]:
    """One for each column and one for the target, going by these rows alone."""

    def scaling(column: Column, spread: float) -> Scaling:
        if column.categories:
            return Scaling()
        values = list(map(column.values.__getitem__, rows))
        if min(values) == max(values):
            return Scaling(values[0], abs(values[0]) or 1.0)
        mean = math.fsum(values) / len(values)
        deviation = math.dist(values, [mean] * len(values)) / math.sqrt(len(values))
        return Scaling(mean, deviation / spread)

    spread = PAIR_SPREAD if len(data.columns) <= 2 else SPREAD
    return (*(scaling(c, spread) for c in data.columns), scaling(data.target, TARGET_SPREAD))


def flagged(categories: int) -> range:
    """The categories that get an input, which is 1 or 0. Of two, the second says it all."""
    return range(1 if categories == 2 else 0, categories)


def input_count(column: Column) -> int:
    return len(flagged(len(column.categories))) or 1


class Encoder(NamedTuple):
    """Two tasks with the same encoder can use the same network."""

    scalings: tuple[Scaling, ...]
    plain: tuple[tuple[int, int], ...]  # each column that goes in, with its count of categories
    extras: tuple[str, ...]  # features such as x², which follow them
    extras_of: tuple[int, ...]  # the columns that those take as x and y

    def __call__(self, columns: Sequence[Sequence[float]]) -> Iterator[Sequence[float]]:
        """A column for each input."""
        for index, categories in self.plain:
            values = columns[index]
            if not categories:
                yield self.scalings[index].apply(values)
                continue
            flags = [[0.0] * len(values) for _ in range(categories)]
            for row, value in enumerate(values):
                flags[round(value)][row] = 1.0
            yield from (flags[category] for category in flagged(categories))
        places = [self.scalings[index].apply(columns[index]) for index in self.extras_of]
        for key in self.extras:
            yield list(map(FEATURES[key].of, *places))

    def inputs(self, data: Data) -> list[tuple[str, tuple[int, ...]]]:
        """Each input's name, and the columns that it comes from."""
        found: list[tuple[str, tuple[int, ...]]] = []
        for index, categories in self.plain:
            name, _, words, _ = data.columns[index]
            names = [f"{name}: {words[category]}" for category in flagged(categories)] or [name]
            found += [(each, (index,)) for each in names]
        return found + [(FEATURES[key].label, self.extras_of) for key in self.extras]


def encoder_for(settings: Settings, data: Data, scalings: tuple[Scaling, ...]) -> Encoder:
    left_out = set()
    if len(data.columns) == 2:  # with more, each column has a tick of its own
        left_out = {
            c for c, used in zip(data.axes, (settings.x, settings.y), strict=True) if not used
        }
    plain = [(n, len(c.categories)) for n, c in enumerate(data.columns) if n not in left_out]
    extras = tuple(key for key in settings.features if key in extras_for(data))
    axes = (data.axes[0], data.axes[-1]) if extras else ()
    return Encoder(scalings, tuple(plain), extras, axes)


def extras_for(data: Data) -> list[str]:
    if data.pixels:
        return []
    return list(FEATURES)[2:] if len(data.axes) == 2 else ["xSquared", "sinX"]
