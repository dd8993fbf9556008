"""Symbols cannot be checked, so these try the engine on actual numbers before it is traced."""

from collections.abc import Iterable, Sequence
from itertools import chain

from ..engine import SGD
from ..engine.losses import Loss
from ..engine.training import Model, Point, require_shared_knobs
from .symbols import TraceError

LARGEST_FLOAT32 = 3.4e38


def check_points(model: Model, points: Sequence[Point], loss: Loss) -> None:
    inputs, answers = zip(*points, strict=True)
    if not isinstance(inputs[0], Iterable):
        raise ValueError(f"A point is (inputs, answer), like ((0.1, 0.2), 1), not {points[0]!r}.")
    for number in chain(chain.from_iterable(inputs), answers):
        if not hasattr(number, "__float__") or not abs(float(number)) < LARGEST_FLOAT32:
            raise ValueError(
                "Each input and each answer is one finite number below 3.4e38, "
                f"but one has {number!r}."
            )
    for example in {len(example): example for example in inputs}.values():
        scores = model(example)
    for answer in set(answers):
        loss(scores, answer)
    if repr(model(example)) != repr(scores):
        raise TraceError("To be compiled, a model must give one input the same answer each time.")


def check_optimizer(model: Model, optimizer: SGD) -> None:
    require_shared_knobs(model, optimizer)
    if type(optimizer).step is not SGD.step:
        raise TraceError(
            "An optimizer's own `step` cannot be compiled. Define `direction` instead."
        )
