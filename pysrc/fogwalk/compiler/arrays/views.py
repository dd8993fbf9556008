"""Where an array's numbers lie. Slicing, transposing and most reshaping only change the strides."""

from collections.abc import Sequence
from itertools import permutations
from typing import NamedTuple

from ...engine.arrays import Shape
from ...engine.indexing import Window
from ...engine.plain import strides_of
from ..memory import Lease

# Memory that the driver names, or the node whose result it holds, or where a rounded matrix is.
Region = str | int | Lease


class Axis(NamedTuple):
    """One level of a nest of loops: its size, and the stride of each array that is walked."""

    size: int
    strides: tuple[int, ...]


class View(NamedTuple):
    """The first axis runs over the examples of a pass. `start` and `strides` count numbers."""

    region: Region
    start: int
    shape: Shape
    strides: Shape

    def transpose(self, order: Sequence[int]) -> "View":
        order = [0, *(axis + 1 for axis in order)]
        shape, strides = (tuple(sizes[n] for n in order) for sizes in (self.shape, self.strides))
        return self._replace(shape=shape, strides=strides)

    def window(self, window: Window, shape: Shape) -> "View":
        start, strides = window.place(self.strides[1:])
        return View(self.region, self.start + start, shape, (self.strides[0], *strides))

    def spread(self, shape: Shape) -> "View":
        """Repeated to fill a larger shape. Missing axes go in after the examples'."""
        own = [s if size > 1 else 0 for size, s in zip(self.shape, self.strides, strict=True)]
        missing = [0] * (len(shape) - len(own))
        return self._replace(shape=shape, strides=(own[0], *missing, *own[1:]))

    def reshape(self, shape: Shape) -> "View | None":
        """None if no strides can do it, and the numbers have to be copied first."""
        runs = [(size, s) for size, s in zip(self.shape, self.strides, strict=True) if size > 1]
        strides, left, stride = [], 1, 0
        for size in reversed(shape):
            while left % size:
                more, next_stride = runs.pop()
                if left == 1:
                    stride = next_stride
                elif next_stride != stride * left:
                    return None
                left *= more
            strides.append(stride if size > 1 else 0)
            left, stride = left // size, stride * size
        return self._replace(shape=shape, strides=tuple(reversed(strides)))

    def cut(self, *stretches: range) -> "View":
        """Only these stretches of its last axes."""
        kept = len(self.shape) - len(stretches)
        skipped = sum(s.start * by for s, by in zip(stretches, self.strides[kept:], strict=True))
        shape = (*self.shape[:kept], *map(len, stretches))
        return self._replace(start=self.start + skipped, shape=shape)

    def part(self, axes: slice) -> "View":
        return self._replace(shape=self.shape[axes], strides=self.strides[axes])


def dense(region: Region, shape: Shape, start: int = 0) -> View:
    return View(region, start, shape, strides_of(shape))


def axes_of(shape: Shape, views: Sequence[View]) -> tuple[Axis, ...]:
    """The fewest loops that walk all these views through `shape` together."""
    strides = zip(*(view.spread(shape).strides for view in views), strict=True) if shape else ()
    return merged([Axis(*axis) for axis in zip(shape, strides, strict=True)])


def merged(axes: Sequence[Axis]) -> tuple[Axis, ...]:
    axes = [axis for axis in axes if axis.size > 1]
    for (i, outer), (j, inner) in permutations(enumerate(axes), 2):
        if outer.strides == tuple(inner.size * stride for stride in inner.strides):
            axes[j] = Axis(outer.size * inner.size, inner.strides)
            return merged(axes[:i] + axes[i + 1 :])
    return tuple(axes)
