"""NumPy's functions of several arrays. Each takes Values, lists or numbers, and gives a Value."""

from collections.abc import Iterable
from functools import partial
from typing import Any

from .arithmetic import COMPARISONS, is_positive, larger
from .arrays import axis_of, data_of, joined, moved
from .hints import hinting
from .indexing import joining
from .shaping import Linear
from .value import Value, as_value


@hinting
def concatenate(parts: Iterable[Any], axis: int = 0) -> Value:
    """The arrays end to end, along an axis that they have."""
    values = some_values(parts)
    axis = axis_of(values[0].shape, axis)
    moves = joining([value.shape for value in values], axis)
    backs = [move.undone(value.shape) for value, move in zip(values, moves, strict=True)]
    slopes: list[Any] = [Linear(partial(moved, move=back)) for back in backs]
    whole = joined([value.data for value in values], axis)
    return Value(whole, list(zip(values, slopes, strict=True)), "concatenate")


@hinting
def stack(parts: Iterable[Any], axis: int = 0) -> Value:
    """Arrays of one shape side by side, along a new axis."""
    values = some_values(parts)
    shape = values[0].shape
    for value in values:
        if value.shape != shape:
            raise ValueError(f"Stacked arrays have one shape, not both {shape} and {value.shape}.")
    axis = axis_of((*shape, 1), axis)
    return concatenate([value.reshape(*shape[:axis], 1, *shape[axis:]) for value in values], axis)


def where(test: Any, if_true: Any, otherwise: Any) -> Value:
    """Number by number, the first where the test holds, and the second elsewhere."""
    is_mask = getattr(mask := data_of(test), "is_mask", False)
    return as_value(if_true)._where(mask if is_mask else is_positive(abs(mask)), otherwise)


def maximum(a: Any, b: Any) -> Value:
    """Number by number, the larger. In a tie, each gets half of the slope."""
    a, b = as_value(a), as_value(b)
    share = (COMPARISONS[">"](a.data, b.data) + COMPARISONS[">="](a.data, b.data)) * 0.5
    return Value(larger(a.data, b.data), [(a, share), (b, 1 - share)], "maximum")


def minimum(a: Any, b: Any) -> Value:
    return -maximum(-as_value(a), -as_value(b))


def some_values(parts: Iterable[Any]) -> list[Value]:
    values = [as_value(part) for part in parts if not (isinstance(part, list | tuple) and not part)]
    if not values:
        raise ValueError("Give at least one array to join, in a list.")
    return values
