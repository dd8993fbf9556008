"""What a Value can do besides, when it holds an array. These are the only slopes that arrays add.

Each operation here is linear in each input, so its local slope is a `Linear` map.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from math import prod
from typing import Any, Generic, TypeVar, cast

from . import arrays
from .arrays import Shape, Shaped, as_data, product, repeat, reshape, shape_of, sum_to, swap

V = TypeVar("V", bound="Shaping[Any]")  # Value itself, which is built on this


class Linear:
    """A local slope that is more than a factor. `backward` multiplies by it, which applies it."""

    __slots__ = ("carry",)

    def __init__(self, carry: Callable[[Any], Any]) -> None:
        self.carry = carry

    def __mul__(self, slope: Any) -> Any:
        return self.carry(slope)


def adopt(data: Any, inputs: Sequence[tuple[Any, Any]]) -> tuple[Any, Any]:
    """A Value's data and inputs. An input that was repeated gets the sum of its copies' slopes."""
    data = as_data(data)
    if not isinstance(data, Shaped):
        return data, inputs

    def fitted(local_slope: Any, shape: Shape) -> Linear:
        return Linear(lambda slope: sum_to(local_slope * repeat(slope, data.shape), shape))

    return data, [(source, fitted(local, source.shape)) for source, local in inputs]


class Shaping(Generic[V]):
    __slots__ = ()
    __array_priority__ = 1.0  # NumPy then leaves `its array @ a Value` to us
    data: Any

    def _new(self, *arguments: Any) -> V:
        raise NotImplementedError

    def _as_value(self, x: Any) -> Any:
        return x if isinstance(x, Shaping) else self._new(x)

    @property
    def shape(self) -> Shape:
        """The size of each axis. One number has the shape ()."""
        return shape_of(self.data)

    def __len__(self) -> int:
        if not self.shape:
            raise TypeError("This Value is one number, so it has no length.")
        return self.shape[0]

    def __matmul__(self, other: Any) -> V:
        left, right = self, self._as_value(other)
        a, b = left.shape, right.shape
        if not a or not b or a[-1] != b[-min(2, len(b))]:
            raise ValueError(
                f"The shapes {a} and {b} have no matrix product: "
                "a row of the first must be as long as a column of the second."
            )
        if len(b) == 1:
            return cast(V, (left @ right.reshape(-1, 1)).reshape(*a[:-1]))
        if len(a) == 1:
            return cast(V, (left.reshape(1, -1) @ right).reshape(*b[:-2], b[-1]))
        x, y = left.data, right.data
        by_left = Linear(lambda slope: product(slope, swap(y)))
        by_right = Linear(lambda slope: product(swap(x), slope))
        return self._new(product(x, y), [(left, by_left), (right, by_right)], "@")

    def __getitem__(self, rows: Any) -> V:
        """Pick along the first axis: one row, a slice, or a row for each number in a list."""
        shape = self.shape
        rows = arrays.row_numbers(shape, rows.data if isinstance(rows, Shaping) else rows)
        picked = arrays.pick(self.data, rows)
        return self._then(picked, lambda slope: arrays.put_back(slope, rows, shape), "pick")

    def reshape(self, *sizes: Any) -> V:
        """The same numbers in the same order. One size may be −1, for whatever is left."""
        before = self.shape
        shape: Shape = tuple(sizes[0]) if sizes and isinstance(sizes[0], tuple | list) else sizes
        known = -prod(shape)
        if shape.count(-1) == 1 and known and prod(before) % known == 0:
            shape = tuple(prod(before) // known if size == -1 else size for size in shape)
        if shape == before:
            return cast(V, self)
        return self._then(
            reshape(self.data, shape), lambda slope: reshape(slope, before), "reshape"
        )

    def swap(self, first: int = -2, second: int = -1) -> V:
        """Exchange two axes. By default, rows become columns."""
        swapped = swap(self.data, first, second)
        return self._then(swapped, lambda slope: swap(slope, first, second), "swap")

    def sum(self, axis: int | None = None, keep: bool = False) -> V:
        """Along one axis, or of everything. With `keep`, the axis stays, with a size of 1."""
        before = self.shape
        if axis is None:
            return self._then(sum_to(self.data, ()), lambda slope: repeat(slope, before), "sum")
        axis = arrays.axis_of(before, axis)
        summed = arrays.along("sum", self.data, axis)
        total = self._then(summed, lambda slope: repeat(slope, before), "sum")
        return total if keep else total.reshape(*before[:axis], *before[axis + 1 :])

    # The rest is spelling: it needs no slopes of its own.

    def mean(self, axis: int | None = None, keep: bool = False) -> V:
        total: Any = self.sum(axis, keep)
        return cast(V, total * (prod(total.shape) / prod(self.shape)))

    def __rmatmul__(self, other: Any) -> V:
        return cast(V, self._as_value(other) @ self)

    def _then(self, data: Any, carry: Callable[[Any], Any], operation: str) -> V:
        return self._new(data, [(self, Linear(carry))], operation)
