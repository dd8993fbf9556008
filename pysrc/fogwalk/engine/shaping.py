"""What a Value can do besides, when it holds an array. These are the only slopes that arrays add.

Each operation here is linear in each input, so its local slope is a `Linear` map.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any, Generic, TypeVar, cast

from .arithmetic import StandIn, choose, divide, equals
from .arrays import Shape, Shaped, along, as_data, moved, product, repeat, shape_of, sum_to, swap
from .indexing import Move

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
    if isinstance(data, list | tuple) and any(type(x.data) is type(data) for x, _ in inputs):
        raise TypeError("Python's + joins lists end to end. Write x.data = Array(numbers).")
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
        return shape_of(self._tidied())

    def _tidied(self) -> Any:
        """`data` is a plain attribute, for speed. So a list or NumPy array is taken in later."""
        if type(self.data) is not float and not isinstance(self.data, StandIn):
            self.data = as_data(self.data)
        return self.data

    def __matmul__(self, other: Any) -> V:
        left, right = self._as_value(self), self._as_value(other)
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

    def moved(self, move: Move) -> V:
        """The same numbers in other places. Each one's slope goes back the way that it came."""
        data, back = moved(self.data, move), move.undone(self.shape)
        if data is self.data:
            return cast(V, self)
        return self._then(data, lambda slope: moved(slope, back), move.operation)

    def _sum(self, axes: Sequence[int]) -> V:
        before, total = self.shape, self.data
        for axis in axes:
            total = along("sum", total, axis)
        return self._then(total, lambda slope: repeat(slope, before), "sum")

    def _largest(self, axes: Sequence[int]) -> V:
        """Numbers that tie for the top share its slope equally."""
        x, top = self.data, along("largest", self.data, *axes)

        def carry(slope: Any) -> Any:
            is_top = equals(x, top)
            return choose(is_top, divide(slope, along("sum", is_top, *axes)), 0.0)

        return self._then(top, carry, "max")

    def _where(self, mask: Any, otherwise: Any) -> V:
        """This where the mask is 1, and the other where it is 0."""
        other = self._as_value(otherwise)
        slopes = [(self, mask), (other, 1 - mask)]
        return self._new(choose(mask, self.data, other.data), slopes, "where")

    def _then(self, data: Any, carry: Callable[[Any], Any], operation: str) -> V:
        return self._new(data, [(self, Linear(carry))], operation)
