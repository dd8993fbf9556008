"""Symbols cannot be checked, so these try the engine on actual numbers before it is traced."""

from collections.abc import Callable, Iterable, Sequence, Sized
from contextlib import suppress
from itertools import chain
from typing import Any

from ..engine import SGD, Value
from ..engine.batches import require_no_text
from ..engine.losses import Loss
from ..engine.training import Model, Point, require_shared_knobs
from .steadiness import is_ours, require_steady
from .symbols import TraceError
from .veils import TRACING

LARGEST_FLOAT32 = 3.4e38


class NeedsArrays(Exception):
    """The knobs are single numbers, but the code still has to go to the compiler for arrays."""


def check_is_point(point: Any, needs_list: bool = False) -> None:
    is_pair = isinstance(point, Sized) and len(point) == 2
    if not is_pair or (needs_list and not isinstance(next(iter(point)), Iterable)):
        raise ValueError(f"A point is (inputs, answer), like ((0.1, 0.2), 1), not {point!r}.")
    require_no_text(point)


def check_points(model: Model, points: Sequence[Point], loss: Loss) -> None:
    for point in points[0], points[-1]:
        check_is_point(point, needs_list=True)
    inputs, answers = zip(*points, strict=True)
    check_numbers(answers)
    scores = check_inputs(model, inputs)
    for answer in set(answers):
        last = loss(scores, answer)
    if not is_ours(loss):
        check_has_no_arrays(last)
    check_steady(lambda point: loss(model(point[0]), point[1]), points, model, loss)


def check_inputs(model: Model, inputs: Sequence[Sequence[float]]) -> Any:
    """Returns the model's scores for one of them."""
    if not isinstance(inputs[0], Iterable):
        raise ValueError(f"Give a list of inputs, like [(0.1, 0.2)], not of {inputs[0]!r}.")
    check_numbers(chain.from_iterable(inputs))
    examples = {len(example): example for example in inputs}
    with TRACING:
        scores = [model(example) for example in examples.values()]
    if len(examples) > 1:
        raise ValueError(f"Every point needs as many inputs, but there are {sorted(examples)}.")
    if not is_ours(model):
        check_has_no_arrays(scores[0])
        check_reads_as_a_list(model, inputs[len(inputs) // 2])
    return scores[0]


def check_has_no_arrays(results: Any) -> None:
    for result in results if isinstance(results, list | tuple) else [results]:
        if isinstance(result, Value) and any(value.shape for value in result.history()):
            raise NeedsArrays


def check_reads_as_a_list(model: Model, inputs: Any) -> None:
    """The trace gets a list, for which `x * 2` means something else than for a NumPy array."""
    if hasattr(inputs, "tolist"):
        with TRACING, suppress(TypeError, AttributeError, ValueError):
            if repr(model(inputs)) == repr(model(list(inputs))):
                return
        raise NeedsArrays


def check_numbers(numbers: Iterable[Any]) -> None:
    for number in numbers:
        if not hasattr(number, "__float__") or not abs(float(number)) < LARGEST_FLOAT32:
            raise ValueError(
                "Each input and each answer is one finite number below 3.4e38, "
                f"but one has {number!r}."
            )


def check_steady(run: Callable[[Any], object], examples: Sequence[Any], *parts: object) -> None:
    if not is_ours(*parts):
        require_steady(
            lambda which: run(examples[which * len(examples) // 2]),
            parts,
            "To be compiled, a model and its loss must give one input the same answer each time, "
            "and change nothing, not even a counter or a list. Use train_step for these.",
        )


def check_optimizer(model: Model, optimizer: SGD) -> None:
    require_shared_knobs(model, optimizer)
    if getattr(optimizer.step, "__func__", None) is not SGD.step:
        raise TraceError(
            "An optimizer's own `step` cannot be compiled. Define `direction` instead."
        )
