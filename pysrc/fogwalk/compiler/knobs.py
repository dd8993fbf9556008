"""Knobs of any shape, as one run of float32 numbers, and back."""

from array import array
from collections.abc import Iterable, Iterator, Sequence
from math import prod
from typing import Any

from ..engine import Value
from ..engine.arrays import Array
from ..engine.module import tidied
from ..engine.training import Model

PIECE = 2**20  # numbers


def knobs_of(model: Model) -> list[Value]:
    """A knob that is shared is listed once."""
    return tidied(model.parameters())


def count(knobs: Iterable[Value]) -> int:
    return sum(1 if type(knob.data) is float else prod(knob.shape) for knob in knobs)


def has_arrays(knobs: Iterable[Value]) -> bool:
    return any(issubclass(kind, Array) for kind in {type(knob.data) for knob in knobs})


def flat(knobs: Sequence[Value], datas: Iterable[Any] | None = None) -> "array[float]":
    """The knobs' numbers, or those of one thing for each. A float stands for an array of itself."""
    datas = [knob.data for knob in knobs] if datas is None else datas
    if not has_arrays(knobs):
        return array("f", datas)
    numbers = array("f")
    for piece in in_pieces(knobs, datas):
        numbers += piece
    return numbers


def in_pieces(knobs: Sequence[Value], datas: Iterable[Any]) -> "Iterator[array[float]]":
    """What `flat` gives, a little at a time, so that a large model is never held twice."""
    for knob, data in zip(knobs, datas, strict=True):
        is_array, size = isinstance(data, Array), prod(knob.shape)
        if is_array and data.shape != knob.shape:
            raise ValueError(f"A knob has the shape {knob.shape}, but its slope has {data.shape}.")
        for start in range(0, size, PIECE):
            if is_array:
                yield array("f", data.numbers[start : start + PIECE])
            else:
                yield array("f", [data]) * min(PIECE, size - start)


def shaped(knobs: Sequence[Value], numbers: "array[float]") -> Iterable[Any]:
    """The opposite of `flat`."""
    return pieces([knob.shape for knob in knobs], numbers) if has_arrays(knobs) else numbers


def pieces(shapes: Iterable[tuple[int, ...]], numbers: "array[float]") -> Iterator[Any]:
    start = 0
    for shape in shapes:
        yield Array(numbers[start : start + prod(shape)], shape) if shape else numbers[start]
        start += prod(shape)
