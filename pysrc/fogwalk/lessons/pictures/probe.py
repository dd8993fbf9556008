"""Runs a part of a model, compiled, with any knobs."""

from array import array
from collections.abc import Callable, Sequence
from functools import cached_property
from math import prod
from typing import Any

from ...compiler import ArrayEvaluator
from ...engine import Module
from ...ui.slicing import Work, until


class Probe:
    """`function` takes arrays of these `shapes`, and gives a list of arrays."""

    def __init__(
        self,
        function: Callable[..., Sequence[Any]],
        *shapes: tuple[int, ...],
        model: Module | None = None,
        examples: int = 1,
    ) -> None:
        self.function, self.shapes, self.model, self.examples = function, shapes, model, examples
        self.loaded: Sequence[float] = ()

    @cached_property
    def evaluator(self) -> ArrayEvaluator:
        knobs = self.model.parameters() if self.model else ()
        return ArrayEvaluator(self.function, self.shapes, knobs, examples=self.examples)

    def prepare(self) -> Work[None]:
        yield from until(self.evaluator.prepare)

    def __call__(self, inputs: "array[float]", knobs: Sequence[float] = ()) -> "list[array[float]]":
        """`inputs` holds any number of examples end to end, and so does each result."""
        evaluator = self.evaluator
        if knobs is not self.loaded:
            evaluator.load(array("f", knobs))
            self.loaded = knobs
        numbers = evaluator.rows(inputs.tobytes(), len(inputs) // evaluator.width)
        results, start = [array("f") for _ in evaluator.results], 0
        while start < len(numbers):
            for result, size in zip(results, map(prod, evaluator.results), strict=True):
                result += numbers[start : start + size]
                start += size
        return results


def place_of_largest(numbers: Sequence[float]) -> int:
    return numbers.index(max(numbers))
