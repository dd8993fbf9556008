"""Asking a model about many points at once. No knob is turned."""

from array import array
from collections.abc import Callable, Iterable, Sequence
from typing import Any

from ..engine import Value, cross_entropy
from ..engine.batches import listed
from ..engine.losses import Loss
from ..engine.training import Model, Point
from .checks import check_inputs, check_points, check_steady
from .choosing import takes_arrays, until_it_needs_arrays
from .evaluator import Evaluator
from .knobs import knobs_of
from .leftovers import leaving_no_symbols

AT_ONCE = 2048  # points: keeps memory small, and Ctrl+C heard


def predict(model: Model, inputs: Iterable[Sequence[float]]) -> list[Any]:
    """What `model(x)` gives for each `x`, as floats: a score, or a list of scores."""
    rows = list(inputs.to_numpy() if hasattr(inputs, "to_numpy") else inputs)  # a data frame
    if not rows:
        return []
    if not takes_arrays(model):
        with until_it_needs_arrays(training=0.0):
            return predict_by_numbers(model, rows)
    from .arrays import scoring

    return scoring.predict(model, rows)


def predict_by_numbers(model: Model, rows: Sequence[Sequence[float]]) -> list[Any]:
    single = isinstance(check_inputs(model, rows), Value)
    check_steady(model, rows, model)

    def scores(*row: float) -> Any:
        return [model(row)] if single else model(row)

    columns = evaluate(scores, rows, model)
    return list(columns[0]) if single else list(map(list, zip(*columns, strict=True)))


def mean_loss(model: Model, points: Iterable[Point], loss: Loss = cross_entropy) -> float:
    """The loss that `train_step` would report for these points."""
    points = listed(points)
    if not takes_arrays(model, None, loss, points[0]):
        with until_it_needs_arrays(training=0.0):
            return mean_loss_by_numbers(model, points, loss)
    from .arrays import scoring

    return scoring.mean_loss(model, points, loss)


def mean_loss_by_numbers(model: Model, points: Sequence[Point], loss: Loss) -> float:
    check_points(model, points, loss)
    rows = [(*inputs, answer) for inputs, answer in points]
    (losses,) = evaluate(lambda *row: [loss(model(row[:-1]), row[-1])], rows, model, loss)
    return sum(losses) / len(losses)


def evaluate(
    function: Callable[..., Any], rows: Sequence[Sequence[float]], model: Model, *parts: object
) -> "list[array[float]]":
    with leaving_no_symbols(model, *parts):
        evaluator = Evaluator(function, len(rows[0]), knobs_of(model))
    size = min(AT_ONCE, len(rows))
    columns = [array("f") for _ in evaluator.plan.outputs]
    for start in range(0, len(rows), size):
        some = [*rows[start : start + size]]
        padded = some + [rows[0]] * (size - len(some))  # the same size needs no new module
        results = evaluator.feed(*zip(*padded, strict=True))()
        for column, result in zip(columns, results, strict=True):
            column += result[: len(some)]
    return columns
