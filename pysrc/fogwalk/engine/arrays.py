"""Arrays pass for floats: arithmetic works on every number in them. These are the rules for shapes.

An array is plain (`Array`, which holds its numbers) or traced (the compiler's, which holds none).
Either kind only has to `make` the result of an operation whose shape has been worked out here.
"""

from __future__ import annotations

from array import array
from collections.abc import Iterator, Sequence
from functools import reduce
from itertools import zip_longest
from math import prod
from operator import add
from typing import Any

from . import plain
from .arithmetic import COMPARISONS, PRIMITIVES, Operators, StandIn, floor, larger, smaller
from .indexing import Move, joining, moves_for, require_among, transposing
from .indexing import Shape as Shape
from .showing import Shown


class Shaped(Operators):
    __slots__ = ("is_mask", "shape")
    __array_ufunc__ = None  # NumPy then leaves `its array + ours` to us
    shape: Shape
    is_mask: bool  # its ones and zeros mean true and false

    def make(self, operation: str, shape: Shape, operands: Sequence[Any], *detail: Any) -> Any:
        raise NotImplementedError

    def as_array(self) -> Shaped:
        """Itself, unless it stands for one of Python's lists."""
        return self

    def apply(self, operation: str, *operands: Any) -> Any:
        operands = tuple(map(as_data, operands))
        return make(operation, common_shape(*map(shape_of, operands)), operands)

    def compare(self, sign: str, other: Any) -> Any:
        return as_mask(COMPARISONS[sign](as_data(self), as_data(other)))

    def __invert__(self) -> Any:
        return as_mask(1 - only_mask(self))

    def __and__(self, other: Any) -> Any:
        return as_mask(smaller(only_mask(self), only_mask(other)))

    def __or__(self, other: Any) -> Any:
        return as_mask(larger(only_mask(self), only_mask(other)))

    __rand__, __ror__ = __and__, __or__

    def __floordiv__(self, other: Any) -> Any:
        return NotImplemented if hasattr(other, "grad") else floor(self / other)

    def __mod__(self, other: Any) -> Any:
        return NotImplemented if hasattr(other, "grad") else self - self // other * other

    def __len__(self) -> int:
        if not self.shape:
            raise TypeError("One number has no length.")
        return self.shape[0]

    def __iter__(self) -> Iterator[Any]:
        return (self[row] for row in range(len(self)))

    def __getitem__(self, key: Any) -> Any:
        return reduce(moved, moves_for(self.shape, key, data_of), self.as_array())


class Array(Shaped, Shown):
    """`Array([[1, 2], [3, 4]])`, or `Array(numbers, shape)` with the last axis running fastest.

    Operations make new arrays, and never change one. An `array.array` is kept as it is, uncopied.
    """

    __slots__ = ("numbers",)

    def __init__(self, numbers: Any, shape: Sequence[int] | None = None) -> None:
        self.is_mask = False
        if shape is None:
            numbers, shape = plain.flatten(numbers)
            self.is_mask = all(type(number) is bool for number in numbers)
        self.numbers: array[float] = numbers if type(numbers) is array else array("d", numbers)
        self.shape = tuple(shape)
        if min(self.shape, default=0) < 1:
            raise ValueError(f"An array holds at least one number, so {self.shape} is no shape.")
        if len(self.numbers) != prod(self.shape):
            raise ValueError(f"{len(self.numbers)} numbers do not fill the shape {self.shape}.")

    def make(self, operation: str, shape: Shape, operands: Sequence[Any], *detail: Any) -> Any:
        grids = [(x.numbers, x.shape) if isinstance(x, Array) else ([x], ()) for x in operands]
        if operation in PRIMITIVES:
            numbers = plain.each(PRIMITIVES[operation], shape, *grids)
        elif operation in plain.PLACINGS:
            places = plain.PLACINGS[operation](shape, *grids, *detail)
            return Sparse(shape, [(places, grids[0][0])]) if shape else float(sum(grids[0][0]))
        else:
            numbers = plain.OPERATIONS[operation](shape, *grids, *detail)
        return Array(numbers, shape) if shape else float(numbers[0])

    def require(self, allowed: range, what: str) -> None:
        require_among(self.numbers, allowed, what)

    def tolist(self) -> list[Any]:
        numbers = list(map(bool, self.numbers)) if self.is_mask else self.numbers.tolist()
        return plain.nest(numbers, self.shape)

    def compare(self, sign: str, other: Any) -> Any:
        if sign not in ("==", "!="):
            return super().compare(sign, other)
        is_same = isinstance(other, Array) and self.shape == other.shape
        return equality(sign, self, other, is_same and self.numbers == other.numbers)

    def __bool__(self) -> bool:
        raise TypeError(f"An array of shape {self.shape} is neither true nor false.")

    def __float__(self) -> float:
        raise TypeError(f"An array of shape {self.shape} is not one number. {plain.TO_COMPILE}")

    def __format__(self, spec: str) -> str:
        return f"shape {self.shape}" if spec else repr(self)

    def __repr__(self) -> str:
        return f"Array({self.tolist() if len(self.numbers) <= 100 else f'shape={self.shape}'})"


class Deferred(Array):
    """Its numbers are worked out only when they are first asked for."""

    __slots__ = ()

    def work_out(self) -> array[float]:
        raise NotImplementedError

    def __getattr__(self, name: str) -> array[float]:
        if name != "numbers":
            raise AttributeError(f"An Array has no {name!r}.")
        self.numbers = self.work_out()
        return self.numbers


class Sparse(Deferred):
    """Zeros, with numbers added at some places: so the slope of one row costs only that row."""

    __slots__ = ("parts",)

    def __init__(self, shape: Shape, parts: list[tuple[Sequence[int], Sequence[float]]]) -> None:
        self.shape, self.parts, self.is_mask = shape, parts, False

    def work_out(self) -> array[float]:
        total = array("d", bytes(8 * prod(self.shape)))
        for places, numbers in self.parts:
            for place, number in zip(places, numbers, strict=True):
                total[place] += number
        self.parts = [(range(len(total)), total)]
        return total

    def __add__(self, other: Any) -> Any:
        if isinstance(other, Array) and other.shape == self.shape:
            more = (
                other.parts if type(other) is Sparse else [(range(prod(self.shape)), other.numbers)]
            )
            return Sparse(self.shape, [*self.parts, *more])
        return self if type(other) is float and other == 0 else super().__add__(other)

    __radd__ = __add__


class Equality(Deferred):
    """What `==` and `!=` give: a mask, which `in` and `if` can take as one quick verdict."""

    __slots__ = ("sides", "sign", "verdict")

    def __init__(self, shape: Shape, sign: str, sides: Sequence[Any], verdict: bool | None) -> None:
        self.shape, self.sign, self.sides, self.verdict = shape, sign, sides, verdict
        self.is_mask = True

    def work_out(self) -> array[float]:
        return array("d", COMPARISONS[self.sign](*self.sides).numbers)

    def __bool__(self) -> bool:
        return super().__bool__() if self.verdict is None else self.verdict


def equality(sign: str, a: Any, b: Any, is_same: bool | None) -> Any:
    """`is_same` is for the verdict, and None if there is to be none."""
    verdict, b = None if is_same is None else is_same == (sign == "=="), as_data(b)
    if is_traced(a) or is_traced(b):
        return as_mask(COMPARISONS[sign](a, b))
    try:
        shape = common_shape(shape_of(a), shape_of(b))
    except ValueError:
        if verdict is None:
            raise
        return verdict
    return Equality(shape, sign, (a, b), verdict)


PLAIN = Array([0.0])


def is_traced(x: Any) -> bool:
    return isinstance(x, Shaped) and not isinstance(x, Array)


def make(operation: str, shape: Shape, operands: Sequence[Any], *detail: Any) -> Any:
    """The result is traced if any operand is."""
    return next(filter(is_traced, operands), PLAIN).make(operation, shape, operands, *detail)


def as_data(data: Any) -> Any:
    """A float or a stand-in for one, from a number, nested lists or a NumPy array."""
    if type(data) is float or isinstance(data, Operators):
        return data.as_array() if isinstance(data, Shaped) else data
    if hasattr(data, "grad") and not hasattr(data, "__float__"):
        raise TypeError("A Value holds a number or an array, not a Value. Use it as it is.")
    if isinstance(data, list | tuple | range | array) or getattr(data, "ndim", 0) > 0:
        try:
            return Array(data)
        except plain.HasStandIn:
            if not all(isinstance(row, Shaped | float) for row in map(as_data, data)):
                raise
            return joined([reshape(row, (1, *shape_of(row))) for row in map(as_data, data)])
    if not hasattr(data, "__float__"):
        raise TypeError(
            f"A Value holds a number or an array, but {data!r} is a {type(data).__name__}."
        )
    return float(data)


StandIn.for_array = as_data


def data_of(x: Any) -> Any:
    """The same, for indices, labels and masks, which may be Values but get no slope."""
    if isinstance(x, list) and any(hasattr(part, "inputs") for part in x):
        x = list(map(data_of, x))
    return as_data(x.data if hasattr(x, "inputs") else x)


def as_mask(x: Any) -> Any:
    """Marks a result that has just been made."""
    if isinstance(x, Shaped):
        x.is_mask = True
    return x


def only_mask(x: Any) -> Any:
    if not (type(x) is bool or getattr(x := data_of(x), "is_mask", False)):
        raise TypeError("&, | and ~ work on true and false, as in (x > 0) & (x < 1).")
    return as_data(x)


def shape_of(data: Any) -> Shape:
    return data.shape if isinstance(data, Shaped) else ()


def numbers_of(data: Any) -> Sequence[float]:
    return data.numbers if isinstance(data, Array) else (data,)


def common_shape(*shapes: Shape) -> Shape:
    """As in NumPy: shapes line up at their ends, and an axis of 1 or none is repeated."""
    if len(distinct := set(shapes) - {()}) < 2:
        return max(distinct, default=())
    axes = [set(sizes) - {1} for sizes in zip_longest(*map(reversed, shapes), fillvalue=1)]
    if any(len(sizes) > 1 for sizes in axes):
        listed = " and ".join(str(shape) for shape in shapes if shape)
        raise ValueError(f"The shapes {listed} do not fit: from the end, sizes must match or be 1.")
    return tuple(max(sizes, default=1) for sizes in reversed(axes))


def axis_of(shape: Shape, axis: int) -> int:
    if not -len(shape) <= axis < len(shape):
        raise ValueError(f"The shape {shape} has no axis {axis}.")
    return axis % len(shape)


def repeat(x: Any, shape: Shape) -> Any:
    return x if shape_of(x) == shape else make("repeat", shape, [x])


def moved(x: Any, move: Move) -> Any:
    operation, shape, detail = move
    if operation == "reshape" and shape == shape_of(x):
        return x
    if operation == "transpose" and detail == tuple(range(len(shape))):
        return x
    if operation in ("gather", "scatter"):
        result = make(operation, shape, [x, detail])
    else:
        result = make(operation, shape, [x], *(() if detail is None else [detail]))
    return as_mask(result) if getattr(x, "is_mask", False) else result


def reshaping(before: Shape, shape: Shape) -> Move:
    if prod(shape) != prod(before) or min(shape, default=1) < 1:
        raise ValueError(f"The shape {before} cannot be reshaped to {shape}.")
    return Move("reshape", shape)


def swapping(shape: Shape, first: int = -2, second: int = -1) -> Move:
    first, second = axis_of(shape, first), axis_of(shape, second)
    other = {first: second, second: first}
    return transposing(shape, [other.get(axis, axis) for axis in range(len(shape))])


def reshape(x: Any, shape: Shape) -> Any:
    return moved(x, reshaping(shape_of(x), shape))


def swap(x: Any, first: int = -2, second: int = -1) -> Any:
    return moved(x, swapping(shape_of(x), first, second))


def joined(parts: Sequence[Any], axis: int = 0) -> Any:
    total = reduce(add, map(moved, parts, joining(list(map(shape_of, parts)), axis)))
    if isinstance(total, Shaped):
        total.is_mask = all(part.is_mask for part in parts)
    return total


def along(operation: str, x: Any, *axes: int) -> Any:
    """The "sum" or the "largest" along some axes, which are left with a size of 1."""
    axes = tuple(axis_of(shape_of(x), axis) for axis in axes)
    shape = tuple(1 if axis in axes else size for axis, size in enumerate(shape_of(x)))
    return x if shape == shape_of(x) else make(operation, shape, [x], *axes)


def sum_to(x: Any, shape: Shape) -> Any:
    """Add up along each axis that `repeat` would have stretched."""
    padded = (1,) * (len(shape_of(x)) - len(shape)) + shape
    for axis, size in enumerate(padded):
        x = along("sum", x, axis) if size == 1 else x
    return reshape(x, shape)


def product(a: Any, b: Any) -> Any:
    """The matrix product of the last two axes."""
    shape = (*common_shape(a.shape[:-2], b.shape[:-2]), a.shape[-2], b.shape[-1])
    return make("product", shape, [a, b])
