"""`predict` and `mean_loss`, for models that work on arrays."""

from array import array
from collections.abc import Callable, Iterator, Sequence
from operator import mul
from typing import Any

from ...engine import Value
from ...engine.layers import count_scored
from ...engine.losses import Loss, one_number, scored_labels, shares_of
from ...engine.plain import nest
from ...engine.training import Model, Point
from ..checks import check_is_point, check_steady
from ..knobs import knobs_of
from ..leftovers import leaving_no_symbols
from .agreement import check_agreement
from .evaluator import ArrayEvaluator
from .examples import examples_of
from .forms import Form, form_of

AT_ONCE = 256  # points


def predict(model: Model, inputs: Sequence[Any]) -> list[Any]:
    form = form_of(model, knobs_of(model))
    single = False

    def scores(x: Any) -> list[Any]:
        nonlocal single
        single = isinstance(said := form.model(x), Value)
        return [said] if single else list(said)

    evaluator, results = evaluate(scores, [(x,) for x in inputs], model, form, None)
    numbers = [number for part in results for number in part]
    several = () if single else (len(evaluator.results),)
    return nest(numbers, (len(inputs), *several, *evaluator.results[0]))


def mean_loss(model: Model, points: Sequence[Point], loss: Loss) -> float:
    check_is_point(points[0])
    form = form_of(model, knobs_of(model), loss)

    def score(inputs: Any, answer: Any) -> list[Any]:
        labels = scored_labels(mean := one_number(form.loss(form.model(inputs), answer)))
        return [mean, 1.0 if labels is None else count_scored(labels)]

    numbers = [x for part in evaluate(score, points, model, form, loss)[1] for x in part]
    return sum(map(mul, numbers[::2], shares_of(numbers[1::2])), 0.0)


def evaluate(
    function: Callable[..., list[Any]],
    points: Sequence[Any],
    model: Model,
    form: Form,
    loss: Loss | None,
) -> "tuple[ArrayEvaluator, Iterator[array[float]]]":
    examples, places = examples_of(points), range(len(points))

    def compiled() -> ArrayEvaluator:
        return ArrayEvaluator(
            function, examples.shapes, form.views, examples=len(points), like=points[0]
        )

    with leaving_no_symbols(model, loss):
        check_steady(lambda _: compiled().graph.nodes, [0], model, form.loss)
        evaluator = compiled()
        examples.require(evaluator.graph.requirements)
        check_agreement(form, model, points, loss)
    evaluator.load(form.numbers())
    parts = (places[start : start + AT_ONCE] for start in places[::AT_ONCE])
    return evaluator, (evaluator.rows(examples.rows(part), len(part)) for part in parts)
