"""A trace is only true of code that treats a stand-in like the real thing. This tries both."""

import math
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from ...engine import Value
from ...engine.arrays import Array, as_data, data_of, make, numbers_of, shape_of
from ...engine.losses import Loss
from ...engine.plain import walk
from ...engine.randomness import drawing
from ...engine.training import Model
from ..steadiness import is_ours
from ..symbols import TraceError
from ..veils import TRACING
from .evaluator import ArrayEvaluator
from .forms import Form
from .schedule import work_of
from .tracing import count_uses

MOST_PLAIN_WORK = 500_000  # operations: about a tenth of a second
KEY = 1.0

Function = Callable[..., list[Any]]


def check_agreement(
    form: Form, model: Model, points: Sequence[Any], loss: Loss | None = None
) -> bool:
    """With no `loss`, a point is only inputs. Gives False if a plain call cannot be made at all."""
    if is_ours(model, loss):
        return True
    knobs, views = form.knobs, form.views
    plain = partial(results_of, model, loss)
    traceable = partial(results_of, form.model, loss and form.loss)
    shapes = [shape_of(as_data(part)) for part in points[0]]
    traced = ArrayEvaluator(traceable, shapes, views, like=points[0])
    affordable = MOST_PLAIN_WORK // (work_of(traced.graph.nodes) + len(knobs))
    places = dict.fromkeys([len(points) // 2, 0, len(points) - 1])
    for place in list(places)[: max(1, affordable)]:
        try:
            if affordable:
                with TRACING, drawing(KEY, training=0.0):
                    expected = plain(*points[place])
            else:
                expected = with_only_knobs_traced(traceable, points[place], form)
        except (TypeError, AttributeError):
            return False  # such as a list's x.T, which has no meaning but an array's
        if affordable and are_close(expected, replay(traced, points[place], knobs), bool(loss)):
            continue
        traced.load(form.numbers())
        if not are_close(expected, traced(*points[place], key=KEY), bool(loss)):
            raise TraceError(
                f"Compiled, this would give point {place} another answer than a plain call does. "
                "It must treat its inputs alike whatever their type: write x = Value(x) first, "
                "and use only what a Value can do. Or use train_step."
            )
    return True


def results_of(
    model: Callable[[Any], Any], loss: Loss | None, inputs: Any, *answer: Any
) -> list[Any]:
    said = model(inputs)
    parts = said if isinstance(said, list | tuple) else [said]
    scores = [part for part in parts if isinstance(part, Value)]
    return [*scores, loss(said, *answer)] if loss else scores


def with_only_knobs_traced(function: Function, point: Any, form: Form) -> list[Any]:
    """For a large model. What it does with the point is still plain Python."""
    return ArrayEvaluator(lambda: function(*point), [], form.views, numbers=form.numbers())(key=KEY)


def replay(traced: ArrayEvaluator, point: Any, knobs: Sequence[Value]) -> list[Any]:
    """The trace in Python's floats. It needs no compiling, and no rounding can mislead it."""
    regions = {
        "examples": [x for part in point for x in numbers_of(as_data(part))],
        "knobs": [x for knob in knobs for x in numbers_of(knob.data)],
        "keys": [KEY],
    }
    nodes, outputs = traced.unfinished
    results: list[Any] = []
    for node, uses in zip(nodes, count_uses(nodes, outputs), strict=True):
        if not uses or node.operation in ("constant", "table"):
            results.append(node.detail)
        elif node.operation == "given":
            region, start, shape, strides = node.detail
            numbers = walk(regions[region], shape, strides, start)
            results.append(Array(numbers, node.shape) if node.shape else numbers[0])
        else:
            operands = [results[operand] for operand in node.operands]
            results.append(make(node.operation, node.shape, operands, *node.detail))
    return [results[output] for output in outputs]


def are_close(expected: list[Any], found: list[Any], has_loss: bool) -> bool:
    """A difference in meaning is a gross one. A large loss must not hide one among the scores."""
    ours, theirs = ([x for r in each for x in numbers_of(data_of(r))] for each in (expected, found))
    scores = ours[:-1] if has_loss else ours
    scale = max(map(abs, filter(math.isfinite, scores)), default=0.0)
    return len(ours) == len(theirs) and not any(
        abs(a - b) > 1e-3 * max(scale, abs(a)) + 1e-6 for a, b in zip(ours, theirs, strict=True)
    )
