"""What each operation on arrays means, in slow, plain Python. The compiler is tested against it.

Each takes the shape of its result, and gives the numbers in a row, the last axis running fastest.
"""

from collections.abc import Callable, Sequence
from math import prod
from operator import mul
from typing import Any

from .arithmetic import StandIn
from .indexing import Shape, Window

Numbers = Sequence[float]
Grid = tuple[Numbers, Shape]

TO_COMPILE = "A model is compiled with arrays only if it has one among its knobs."


def strides_of(shape: Shape) -> Shape:
    """How far apart neighbours lie along each axis. An axis of 1 has none, and gets 0."""
    return tuple(prod(shape[axis + 1 :]) if size > 1 else 0 for axis, size in enumerate(shape))


def places_in(shape: Shape, strides: Sequence[int], start: int = 0) -> list[int]:
    places = [start]
    for size, stride in zip(shape, strides, strict=True):
        places = [place + step * stride for place in places for step in range(size)]
    return places


def walk(numbers: Numbers, shape: Shape, strides: Sequence[int], start: int = 0) -> Numbers:
    return [numbers[place] for place in places_in(shape, strides, start)]


def runs(numbers: Numbers, length: int) -> list[Numbers]:
    return [numbers[start : start + length] for start in range(0, len(numbers), length)]


def repeat(shape: Shape, x: Grid) -> Numbers:
    numbers, own = x
    if len(numbers) == 1:
        return [numbers[0]] * prod(shape)
    padded = (1,) * (len(shape) - len(own)) + own
    return numbers if padded == shape else walk(numbers, shape, strides_of(padded))


def each(function: Callable[..., float], shape: Shape, *operands: Grid) -> Numbers:
    return list(map(function, *(repeat(shape, x) for x in operands)))


def transpose(shape: Shape, x: Grid, order: Shape) -> Numbers:
    strides = strides_of(x[1])
    return walk(x[0], shape, [strides[axis] for axis in order])


def window(shape: Shape, x: Grid, window: Window) -> Numbers:
    start, strides = window.place(strides_of(x[1]))
    return walk(x[0], shape, strides, start)


def lines(x: Grid, axis: int) -> list[Numbers]:
    """The numbers that lie along an axis, line by line."""
    numbers, shape = x
    step = prod(shape[axis + 1 :])
    return [run[start::step] for run in runs(numbers, shape[axis] * step) for start in range(step)]


def reduction(combine: Callable[[Numbers], float]) -> Callable[..., Numbers]:
    def along(shape: Shape, x: Grid, *axes: int) -> Numbers:
        for axis in axes:
            x = list(map(combine, lines(x, axis))), (*x[1][:axis], 1, *x[1][axis + 1 :])
        return x[0]

    return along


def product(shape: Shape, a: Grid, b: Grid) -> Numbers:
    *stack, height, width = shape
    a_shape, b_shape = (*stack, *a[1][-2:]), (*stack, *b[1][-2:])
    rows = lines((repeat(a_shape, a), a_shape), len(stack) + 1)
    columns = lines((repeat(b_shape, b), b_shape), len(stack))
    return [
        sum(map(mul, row, columns[index // height * width + column]))
        for index, row in enumerate(rows)
        for column in range(width)
    ]


def gather(shape: Shape, table: Grid, rows: Grid) -> Numbers:
    width = prod(table[1][1:])
    return [x for row in map(int, rows[0]) for x in table[0][row * width : (row + 1) * width]]


OPERATIONS: dict[str, Callable[..., Numbers]] = {
    "repeat": repeat,
    "reshape": lambda shape, x: x[0],
    "transpose": transpose,
    "window": window,
    "gather": gather,
    "sum": reduction(sum),
    "largest": reduction(max),
    "product": product,
}


# The opposites of a window and a gather add numbers to an array of zeros. These say where.


def unwindow(shape: Shape, part: Grid, window: Window) -> list[int]:
    start, strides = window.place(strides_of(shape))
    return places_in(part[1], strides, start)


def scatter(shape: Shape, part: Grid, rows: Grid) -> list[int]:
    width = prod(shape[1:])
    return [int(row) * width + column for row in rows[0] for column in range(width)]


PLACINGS: dict[str, Callable[..., list[int]]] = {"unwindow": unwindow, "scatter": scatter}


class HasStandIn(TypeError):
    """Some of the numbers are not known yet."""


def flatten(nested: Any) -> tuple[list[float], Shape]:
    """The numbers and the shape of nested lists, or of a NumPy array. True and False stay so."""
    if hasattr(nested, "grad"):
        raise TypeError("To make one array of several Values, write stack([a, b]).")
    if isinstance(nested, StandIn) and not hasattr(nested, "numbers"):
        raise HasStandIn(f"Compiled code cannot make an array of these numbers. {TO_COMPILE}")
    nested = nested.to_numpy() if hasattr(nested, "to_numpy") else nested  # a data frame
    nested = nested.tolist() if hasattr(nested, "tolist") else nested
    if not isinstance(nested, list | tuple | range):
        if not hasattr(nested, "__float__"):
            raise TypeError(f"An array holds numbers, but {nested!r} is a {type(nested).__name__}.")
        return [nested if type(nested) is bool else float(nested)], ()
    if set(map(type, nested)) <= {int, float, bool}:
        return list(nested), (len(nested),)
    rows, shapes = zip(*map(flatten, nested), strict=True)
    for shape in shapes:
        if shape != shapes[0]:
            raise ValueError(f"An array's rows have one shape, not both {shapes[0]} and {shape}.")
    return [number for row in rows for number in row], (len(rows), *shapes[0])


def nest(numbers: list[Any], shape: Shape) -> list[Any]:
    for size in reversed(shape[1:]):
        numbers = runs(numbers, size)
    return numbers
