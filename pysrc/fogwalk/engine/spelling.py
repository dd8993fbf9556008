"""NumPy's ways with an array, spelt with those of `shaping.py`. None has a slope of its own."""

from __future__ import annotations

import operator
from collections.abc import Callable, Iterator, Sequence
from math import prod
from typing import Any, cast

from . import arrays
from .arithmetic import StandIn, divide, equals, floor, is_numeric
from .arrays import Shape, along, axis_of, data_of
from .hints import hinting
from .indexing import moves_for, transposing, without
from .shaping import Shaping, V

Axes = int | Sequence[int] | None  # None means all of them


class Place(int):
    """What `argmax` finds in a whole array: an int, that also answers as a Value would."""

    data = property(int)
    item = tolist = int.__int__


def comparison(sign: str, on_floats: Callable[[Any, Any], Any]) -> Callable[[Any, Any], Any]:
    """Single numbers give True or False, and arrays a mask of those."""

    def method(self: Spelling[Any], other: Any) -> Any:
        is_value, is_equality = isinstance(other, Shaping), sign in ("==", "!=")
        if is_equality and is_value and not (self.shape or other.shape):
            return (self is other) == (sign == "==")
        if not (is_value or is_numeric(other)):
            return NotImplemented
        mine, theirs = self.data, data_of(other)
        if is_equality and (self.shape or arrays.shape_of(theirs)):
            is_same = self is other if is_value else None
            return self._if_array(arrays.equality(sign, mine, theirs, is_same))
        return self._if_array(on_floats(mine, theirs))

    return method


class Spelling(Shaping[V]):
    __slots__ = ()

    @property
    def ndim(self) -> int:
        return len(self.shape)

    def __len__(self) -> int:
        if not self.shape:
            raise TypeError("This Value is one number, so it has no length.")
        return self.shape[0]

    def __iter__(self) -> Iterator[V]:
        return (self[row] for row in range(len(self)))

    def __getitem__(self, key: Any) -> V:
        result: Any = self
        for move in moves_for(self.shape, key, data_of):
            result = result.moved(move)
        return cast(V, result)

    def reshape(self, *sizes: Any) -> V:
        """The same numbers in the same order. One size may be −1, for whatever is left."""
        count, shape = prod(self.shape), listed(sizes)
        known = -prod(shape)
        if shape.count(-1) == 1 and known and count % known == 0:
            shape = tuple(count // known if size == -1 else size for size in shape)
        return self.moved(arrays.reshaping(self.shape, shape))

    def flatten(self, *unwanted: int) -> V:
        if unwanted:
            raise TypeError(
                "flatten() makes one row. To keep an axis, write x.reshape(len(x), -1)."
            )
        return self.reshape(-1)

    def swap(self, first: int = -2, second: int = -1) -> V:
        """Exchange two axes. By default, rows become columns."""
        return self.moved(arrays.swapping(self.shape, first, second))

    def transpose(self, *axes: Any) -> V:
        """The axes in this order, or else backwards."""
        every = list(range(self.ndim))
        order = [axis_of(self.shape, axis) for axis in listed(axes)] or every[::-1]
        # Of a matrix, transpose(-2, -1) swaps in PyTorch and does nothing in NumPy.
        if sorted(order) != every or order == [0, 1]:
            raise ValueError(
                f"transpose takes all {self.ndim} axes in their new order, as in NumPy. "
                "To exchange two, write x.swap(-2, -1)."
            )
        return self.moved(transposing(self.shape, order))

    @property
    def T(self) -> V:
        return self.transpose()

    def __rmatmul__(self, other: Any) -> V:
        return cast(V, self._as_value(other) @ self)

    @hinting
    def sum(self, axis: Axes = None, keepdims: bool = False) -> V:
        """Along some axes, or of everything. With `keepdims` they stay, with a size of 1."""
        return self._reduced(self._sum, axis, keepdims)

    @hinting
    def mean(self, axis: Axes = None, keepdims: bool = False) -> V:
        total: Any = self.sum(axis, keepdims)
        return cast(V, total * (prod(total.shape) / prod(self.shape)))

    @hinting
    def var(self: Any, axis: Axes = None, keepdims: bool = False, ddof: int = 0) -> V:
        """The mean square distance from the mean. PyTorch's default is ddof=1."""
        centred = self - self.mean(axis, keepdims=True)
        total = (centred * centred).sum(axis, keepdims)
        return cast(V, total * divide(1.0, prod(self.shape) // prod(total.shape) - ddof))

    @hinting
    def std(self: Any, axis: Axes = None, keepdims: bool = False, ddof: int = 0) -> V:
        return cast(V, self.var(axis, keepdims, ddof).sqrt())

    @hinting
    def max(self, axis: Axes = None, keepdims: bool = False) -> V:
        return self._reduced(self._largest, axis, keepdims)

    @hinting
    def min(self: Any, axis: Axes = None, keepdims: bool = False) -> V:
        return cast(V, -(-self).max(axis, keepdims))

    @hinting
    def argmax(self, axis: int | None = None, keepdims: bool = False) -> Any:
        """The first place of the largest number. It has no slope."""
        x: Any = self.flatten() if axis is None else self.swap(axis, -1)
        is_top = equals(x.data, along("largest", x.data, -1))
        places: Any = self._new(range(x.shape[-1]))
        first = places._where(is_top, x.shape[-1]).min(-1, keepdims=True)
        first = first.reshape([1] * self.ndim) if axis is None else first.swap(axis, -1)
        place = self._reduced(lambda _: first, axis, keepdims).data
        return Place(place) if type(place) is float else self._if_array(place)

    @hinting
    def argmin(self: Any, axis: int | None = None, keepdims: bool = False) -> Any:
        return (-self).argmax(axis, keepdims)

    def sqrt(self: Any) -> V:
        return cast(V, self**0.5)

    @hinting
    def clip(self, low: Any = None, high: Any = None) -> V:
        x: Any = self
        x = x if low is None else self._as_value(low)._where(data_of(x < low), x)
        return cast(V, x if high is None else self._as_value(high)._where(data_of(x > high), x))

    def __floordiv__(self, other: Any) -> V:
        return self._new(floor(divide(self.data, data_of(other))))

    def __mod__(self: Any, other: Any) -> V:
        return cast(V, self - self // other * other)

    __lt__, __le__ = comparison("<", operator.lt), comparison("<=", operator.le)
    __gt__, __ge__ = comparison(">", operator.gt), comparison(">=", operator.ge)
    __eq__, __ne__ = comparison("==", operator.eq), comparison("!=", operator.ne)
    __hash__ = object.__hash__

    def __invert__(self) -> V:
        return self._new(~arrays.only_mask(self))

    def __and__(self, other: Any) -> V:
        return self._new(arrays.only_mask(self) & other)

    def __or__(self, other: Any) -> V:
        return self._new(arrays.only_mask(self) | other)

    __rand__, __ror__ = __and__, __or__

    def detach(self) -> V:
        """The same numbers, through which no slope goes back."""
        return self._new(self.data)

    def item(self) -> float:
        if prod(self.shape) != 1:
            raise ValueError(f"item() gives one number, but this has the shape {self.shape}.")
        return cast(float, arrays.reshape(self.data, ()))

    def tolist(self) -> Any:
        return self.data.tolist() if self.shape else self.data

    def _reduced(self, reduce: Callable[[Shape], Any], axis: Axes, keepdims: bool) -> V:
        named = range(self.ndim) if axis is None else listed([axis])
        axes = tuple({axis_of(self.shape, each): None for each in named})
        kept = reduce(axes)
        return cast(V, kept if keepdims else kept.reshape(without(self.shape, axes)))

    def _if_array(self, data: Any) -> Any:
        return self._new(data) if isinstance(data, StandIn) and arrays.shape_of(data) else data


def listed(numbers: Sequence[Any]) -> Shape:
    """Sizes or axes, given one by one or together."""
    together = len(numbers) == 1 and isinstance(numbers[0], tuple | list)
    return tuple(map(operator.index, numbers[0] if together else numbers))
