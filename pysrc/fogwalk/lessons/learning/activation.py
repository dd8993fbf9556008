"""The reader's activation: traced in the worker, and rebuilt on the page from plain data."""

from collections.abc import Callable
from inspect import signature
from typing import Any

from ...cells.example import Mistake, Names, function_called
from ...compiler import Formula, TraceError, fit, pruned, trace
from ...draw.chart import Chart, Scale, svg
from ...draw.curves import headroom
from ...draw.portraits.series import plot
from ...engine import MLP, SGD, Value
from ...engine.arithmetic import PRIMITIVES
from ...ui.markup import Html, tag
from ...ui.numbers import brief

MOST_STEPS = 200
LARGEST = 1e12
ACROSS = Scale(-4, 4, "x")
PLACES = [step / 20 for step in range(-80, 81)]
OPERANDS = {name: len(signature(function).parameters) for name, function in PRIMITIVES.items()}


def record(names: Names) -> Formula:
    """The function's value and slope, as one formula that the network is known to accept."""
    function = function_called("activation", names, "x")

    def value_and_slope(number: float) -> list[float]:
        x = Value(number)
        result = function(x)
        if not isinstance(result, Value) or x not in result.history():
            raise Mistake("`activation` should `return` a Value made from `x`, like `x.tanh()`.")
        result.backward()
        return [result.data, x.grad]

    formula = pruned(trace(value_and_slope, 1))
    check(formula)
    return formula


def check(formula: Formula) -> None:
    too_long = Mistake(
        "That is too much arithmetic for the network. An activation and its slope may take "
        f"{MOST_STEPS} operations between them, and fewer if many are powers."
    )
    if len(formula.steps) > MOST_STEPS:
        raise too_long
    for x in sorted(PLACES, key=abs):
        for what, number in zip(("value", "slope"), formula(x), strict=True):
            if not abs(number) < LARGEST:
                raise Mistake(
                    f"At x = {brief(x)} the {what} is {brief(number, 3)}, which a network cannot "
                    "learn from. A neuron’s total can be any number: zero and negative ones too."
                )
    # Try it on a network as deep as the figure's, and on as many points.
    model = MLP([1, 2, 2, 1], activation=as_function(formula))
    try:
        fit(model, [((0.0,), 0)] * 100, SGD(model.parameters()), steps=1)
    except (TraceError, RecursionError):
        raise too_long from None


def read(steps: Any, outputs: Any) -> Formula:
    """A formula from JSON, provided that it is only arithmetic on one input."""

    def earlier(indices: list[Any], limit: int) -> bool:
        return all(type(index) is int and 0 <= index < limit for index in indices)

    for index, step in enumerate(steps):
        match step:
            case ["input", int(0)] | ["constant", float()]:
                pass
            case [str(name), *used] if OPERANDS.get(name) == len(used) and earlier(used, index):
                pass
            case _:
                raise ValueError(f"Step {index} is not arithmetic.")
    if len(outputs) != 2 or not earlier(outputs, len(steps)):
        raise ValueError("An activation gives a value and a slope.")
    formula = Formula(tuple(map(tuple, steps)), tuple(outputs))
    check(formula)
    return formula


def as_function(formula: Formula) -> Callable[[Value], Value]:
    def activation(x: Value) -> Value:
        value, slope = formula(x.data)
        return Value(value, ((x, slope),), "activation")

    return activation


def draw(formula: Formula) -> Html:
    values, slopes = zip(*[formula(x) for x in PLACES], strict=True)
    low, high = min(*values, *slopes), max(*values, *slopes, 0.1)
    margin = (high - min(low, 0)) / 50  # keeps a flat stretch off the edge, where it would be cut
    chart = Chart(ACROSS, Scale(min(low, 0) - margin, headroom(high) + margin))
    return svg(
        chart.axes(4, 4),
        chart.line([(ACROSS.low, 0), (ACROSS.high, 0)], "muted thin"),
        chart.line(zip(PLACES, slopes, strict=True), "slope dashed"),
        chart.line(zip(PLACES, values, strict=True), "yes"),
    )


def describe(formula: Formula) -> Html:
    ends = [brief(formula(x)[0], 2) for x in (-4.0, 0.0, 4.0)]
    return plot(
        draw(formula),
        tag("b", "Your activation", class_="yes"),
        " (solid) and ",
        tag("b", "its slope", class_="slope"),
        " (dashed). At −4, 0 and 4 it gives {}, {} and {}. ".format(*ends),
        "To watch it learn, ",
        tag("a", "go to the network", href="#network"),
        " and press Train.",
    )
