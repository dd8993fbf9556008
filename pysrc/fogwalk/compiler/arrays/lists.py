"""A model's inputs keep their habits when traced: lists join with +, where arrays add."""

from array import array
from collections.abc import Sequence
from typing import Any, NoReturn

from ...engine.arrays import Shape, as_data, as_mask, joined
from ..symbols import TraceError
from .tracing import Graph, Traced

LISTS = list, tuple, array, range


def example_like(graph: Graph, shapes: Sequence[Shape], actual: Sequence[Any]) -> list[Any]:
    arrays = graph.example(shapes)
    return list(map(like, arrays, actual)) if len(actual) else arrays


def like(traced: Any, actual: Any) -> Any:
    """The traced array, behaving as this actual input would."""
    first = actual
    while traced.shape and isinstance(first, LISTS):
        first = first[0]
    if type(first) is bool or str(getattr(first, "dtype", "")) == "bool":
        as_mask(traced)
    return TracedList(traced, actual) if isinstance(actual, LISTS) else traced


class TracedList(Traced):
    """Whatever a list would refuse, such as `x - 1` or `x[:, 0]`, it does as an array."""

    __slots__ = ("actual", "array", "stands_for")

    def __init__(self, traced: Traced, actual: Any) -> None:
        self.array, self.actual, self.stands_for = traced, actual, type(actual)
        self.graph, self.index, self.columns = traced.graph, traced.index, traced.columns
        self.shape, self.is_mask = traced.shape, traced.is_mask

    def as_array(self) -> Traced:
        return self.array

    def __getitem__(self, key: Any) -> Any:
        if isinstance(key, slice):
            return TracedList(self.array[key], self.actual) if range(len(self))[key] else []
        if isinstance(key, int) and isinstance(self.actual[0], LISTS):
            return TracedList(self.array[key], self.actual[0])
        return self.array[key]

    def __add__(self, other: Any) -> Any:
        is_list = isinstance(other, (*LISTS, TracedList))
        return self._joined([self, other]) if is_list else self.array + other

    def __radd__(self, other: Any) -> Any:
        return self._joined([other, self]) if isinstance(other, LISTS) else self.array + other

    def __mul__(self, other: Any) -> Any:
        return self._joined([self] * other) if isinstance(other, int) else self.array * other

    __rmul__ = __mul__

    def __eq__(self, other: object) -> NoReturn:
        raise TraceError(
            "These inputs are a list, and Python's == and != compare a list as a whole. "
            "To compare each number, write Value(x) != 0."
        )

    __ne__ = __eq__

    def _joined(self, parts: list[Any]) -> Any:
        arrays = [as_data(part) for part in parts if len(part)]
        return TracedList(joined(arrays), self.actual) if arrays else []
