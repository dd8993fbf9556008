"""NumPy's indexing, read as a few moves, each of which changes no number and can be undone."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from math import prod
from typing import Any, NamedTuple

from .arithmetic import StandIn, choose

Shape = tuple[int, ...]
EVERY = slice(None)


class Window(NamedTuple):
    """Where a part of an array lies. Two of its axes may walk one of the array's, and overlap."""

    starts: Shape  # along each axis of the array
    walks: tuple[tuple[int, int], ...]  # for each axis of the part: an axis of the array, a step

    def place(self, strides: Shape) -> tuple[int, Shape]:
        """The part's start and strides, from the array's strides."""
        start = sum(at * stride for at, stride in zip(self.starts, strides, strict=True))
        return start, tuple(step and step * strides[axis] for axis, step in self.walks)


class Move(NamedTuple):
    operation: str
    shape: Shape  # of the result
    detail: Any = None  # a Window, an order of axes, or the rows to gather

    def undone(self, before: Shape) -> Move:
        """The move that takes each number back where it came from, as its slope has to go."""
        if self.operation == "transpose":
            return Move("transpose", before, tuple(map(self.detail.index, range(len(before)))))
        return Move(OPPOSITES[self.operation], before, self.detail)


OPPOSITES = {"reshape": "reshape", "window": "unwindow", "unwindow": "window", "gather": "scatter"}


def transposing(shape: Shape, order: Sequence[int]) -> Move:
    return Move("transpose", tuple(shape[axis] for axis in order), tuple(order))


def placing(shape: Shape, starts: Shape) -> Move:
    """Puts an array among zeros of a larger shape."""
    return Move("unwindow", shape, Window(starts, tuple((axis, 1) for axis in range(len(shape)))))


def joining(shapes: Sequence[Shape], axis: int) -> Iterator[Move]:
    """A move for each array, such that the results add up to all of them end to end."""
    first, start = shapes[0], 0
    whole = (
        *first[:axis],
        sum(sum(shape[axis : axis + 1]) for shape in shapes),
        *first[axis + 1 :],
    )
    for shape in shapes:
        if len(shape) != len(first) or without(shape, [axis]) != without(first, [axis]):
            raise ValueError(f"The shapes {first} and {shape} cannot be joined along axis {axis}.")
        yield placing(whole, tuple(start * (each == axis) for each in range(len(whole))))
        start += shape[axis]


def without(shape: Shape, axes: Sequence[int]) -> Shape:
    return tuple(size for axis, size in enumerate(shape) if axis not in axes)


def moves_for(shape: Shape, key: Any, as_data: Callable[[Any], Any]) -> Iterator[Move]:
    """What `x[key]` does: a window for the slices, then one gather for the arrays of indices."""
    parts = spelt_out(shape, key, as_data)
    starts: list[int] = []
    sliced: list[tuple[int, int, int]] = []  # each as its size, axis and step
    gathered: dict[int, Any] = {}
    for part in parts:
        axis = len(starts)
        if part is None or part is ...:
            sliced += [(1, 0, 0)] * (part is None)
        elif isinstance(part, slice):
            if not (places := range(shape[axis])[part]):
                raise ValueError(f"An array holds at least one number, but {part} leaves none.")
            if places.step < 0:
                yield from moves_for(shape, (*[EVERY] * axis, places), as_data)
                shape, places = (*shape[:axis], len(places), *shape[axis + 1 :]), range(len(places))
            starts.append(places.start)
            sliced.append((len(places), axis, places.step))
        else:
            require(part, range(-shape[axis], shape[axis]), "An index")
            part = choose(-part, part + shape[axis], part)
            starts.append(0 if isinstance(part, StandIn) else int(part))
            gathered |= {axis: part} if isinstance(part, StandIn) else {}

    walks = [*((shape[axis], axis, 1) for axis in gathered), *sliced]
    if walks != [(size, axis, 1) for axis, size in enumerate(shape)]:
        window = Window(tuple(starts), tuple(walk[1:] for walk in walks))
        yield Move("window", tuple(walk[0] for walk in walks), window)
    if gathered:
        rest = tuple(walk[0] for walk in sliced)
        yield from gathering([shape[axis] for axis in gathered], gathered.values(), rest, parts)


def gathering(
    sizes: Sequence[int], indices: Iterable[Any], rest: Shape, parts: Sequence[Any]
) -> Iterator[Move]:
    rows, *others = indices
    for size, index in zip(sizes[1:], others, strict=True):
        rows = rows * size + index
    yield Move("reshape", (prod(sizes), *rest))
    yield Move("gather", shape := (*rows.shape, *rest), rows)
    # Indices that stand side by side keep their place among the axes. Others go first.
    places = [place for place, part in enumerate(parts) if isinstance(part, float | StandIn)]
    if places[-1] - places[0] < len(places):
        axes, own = range(len(shape)), len(rows.shape)
        before = own + sum(part is not ... for part in parts[: places[0]])
        yield transposing(shape, [*axes[own:before], *axes[:own], *axes[before:]])


def spelt_out(shape: Shape, key: Any, as_data: Callable[[Any], Any]) -> list[Any]:
    """The key with a slice, a number or an array for every axis, among any None and `...`."""
    is_tuple = getattr(key, "stands_for", type(key)) is tuple
    # A tuple of tokens that is too long to be x[i, j] can only mean rows.
    if is_tuple and len(key) > len(shape) > 0 and not any(map(is_special, key)):
        is_tuple = False
    parts: list[Any] = []
    for part in key if is_tuple else [key]:
        data = part if is_special(part) else as_data(part)
        is_mask = getattr(data, "is_mask", False) or type(part).__name__ in ("bool", "bool_")
        parts += [Marked(data, axis) for axis in axes_of_mask(data)] if is_mask else [data]

    left = len(shape) - sum(part is not None and part is not ... for part in parts)
    dots = [place for place, part in enumerate(parts) if part is ...]
    if not shape and left:
        raise TypeError("This is one number, so it has no rows to pick.")
    if left < 0 or len(dots) > 1:
        raise NotAllowed(f"The shape {shape} takes up to {len(shape)} indices, and one `...`.")
    gap = dots[0] if dots else len(parts)
    parts[gap:gap] = [EVERY] * left
    sizes = iter(shape)
    for place, part in enumerate(parts):
        size = 0 if part is None or part is ... else next(sizes)
        parts[place] = as_data(part.places(size)) if isinstance(part, Marked) else part
    return parts


def is_special(part: Any) -> bool:
    return part is None or part is ... or isinstance(part, slice)


def axes_of_mask(mask: Any) -> range:
    if not hasattr(mask, "numbers"):
        raise TypeError(
            "Only an array of true and false that is known beforehand can pick numbers, since it "
            "decides the shape of the result. Use where(mask, x, 0) instead."
        )
    return range(len(mask.shape))


class Marked(NamedTuple):
    """One axis of a mask, which stands for the places where it is true."""

    mask: Any
    axis: int

    def places(self, size: int) -> list[int]:
        shape = self.mask.shape
        if shape[self.axis] != size:
            raise NotAllowed(f"A mask of shape {shape} does not fit an axis of {size}.")
        stride = prod(shape[self.axis + 1 :])
        return [at // stride % size for at, is_true in enumerate(self.mask.numbers) if is_true]


class NotAllowed(IndexError, ValueError):
    """An index or a label that does not exist."""


def require(x: Any, allowed: range, what: str) -> None:
    """Refuse any number that is not allowed, now or as soon as the numbers are known."""
    if isinstance(x, StandIn):
        x.require(allowed, what)
    else:
        require_among([x], allowed, what)


def require_among(numbers: Iterable[float], allowed: range, what: str) -> None:
    for number in set(numbers):
        if number % 1 or int(number) not in allowed:
            low = allowed[0] if number < 0 else 0
            raise NotAllowed(
                f"{what} is a whole number from {low} to {allowed[-1]}, not {number:g}."
            )
