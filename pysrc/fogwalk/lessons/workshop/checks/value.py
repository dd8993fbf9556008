"""Step 1. Only what a Value does is checked, so it may keep its receipt in any way."""

import math
from typing import Any

from ....cells.example import Mistake, Names, close, hint_for
from ....cells.graph import Node
from ....engine import Value as Ours
from .drawing import Picture
from .judging import OUR_OWN, UNFINISHED, demand, own


def check(names: Names) -> str:
    Value = own("Value", names)
    demand(not isinstance(Value(1.0), Ours), OUR_OWN)
    check_numbers(Value)
    check_local_slopes(Value)
    check_chains(Value)
    return "Your `backward` finds every slope in one pass. All the rest is built on this."


def check_numbers(Value: Any) -> None:
    a, b = Value(0.7), Value(-1.3)
    for name, got, wanted in (
        ("*", a * b, -0.91),
        ("+", a + b, -0.6),
        ("tanh", a.tanh(), math.tanh(0.7)),
    ):
        demand(got is not ..., UNFINISHED)
        demand(isinstance(got, Value), f"`{name}` should `return` a new `Value`, with its receipt.")
        demand(isinstance(got.data, int | float), f"In `{name}`, work on plain numbers: `.data`.")
        demand(close(got.data, wanted), f"`{name}` gives the wrong number, before any slopes.")


def check_local_slopes(Value: Any) -> None:
    a, b = Value(0.7), Value(-1.3)
    (total := a + b).backward()
    demand(
        total.grad == 1, "`backward` starts from `self.grad = 1.0`, once the slopes are cleared."
    )
    demand(a.grad == b.grad == 1, "`backward` should hand each value’s slope on to its inputs.")

    a, b = Value(0.7), Value(-1.3)
    (a * b).backward()
    if not (close(a.grad, -1.3) and close(b.grad, 0.7)):
        slips: list[tuple[list[float], str]] = [
            ([0.7, -1.3], "The slopes of `*` are swapped. Nudge `a`, and `a * b` moves by `b`."),
            ([1, 1], "Those are the slopes of a sum. For `*`, each is the other one’s number."),
            ([-1.3, 0], "Only one input of `*` gets a slope. Put both on the receipt."),
        ]
        rule = "In a product, each input’s local slope is the other one’s number."
        raise Mistake(hint_for([a.grad, b.grad], slips, rule))

    a, result = Value(0.7), math.tanh(0.7)
    a.tanh().backward()
    if not close(a.grad, 1 - result**2):
        slips = [
            ([1 - 0.7**2], "The slope of `tanh` uses its result, and not its input."),
            ([1 - result], "In the slope of `tanh`, the result is squared."),
        ]
        raise Mistake(hint_for([a.grad], slips, "The slope of `tanh` is `1 - result**2`."))


def check_chains(Value: Any) -> None:
    a, b, c = Value(0.7), Value(-1.3), Value(2.1)
    (a * b * c).backward()
    if not close(a.grad, -1.3 * 2.1):
        slips: list[tuple[list[float], str]] = [
            ([0], "The slope stops after one step. Go through the whole history, last to first."),
            ([-1.3], "Multiply each local slope by the slope of the value that it belongs to."),
        ]
        raise Mistake(hint_for([a.grad], slips, "Along a chain, the local slopes multiply."))

    a = Value(0.7)
    (a * a).backward()
    demand(close(a.grad, 1.4), "A value that is used twice gets a slope from each use. Use `+=`.")

    a, b = Value(0.7), Value(-1.3)
    shared = a * b
    result = shared.tanh() * shared + shared
    slope = -1.3 * ((1 - math.tanh(-0.91) ** 2) * -0.91 + math.tanh(-0.91) + 1)
    result.backward()
    demand(close(a.grad, slope), "Each value hands its slope on once, after all its uses have.")
    result.backward()
    demand(close(a.grad, slope), "A second `backward` adds to the first. Clear every slope first.")


def picture(names: Names) -> Picture:
    weight, x, bias = map(names["Value"], (0.5, 3.0, -1.0))
    total = (product := weight * x) + bias
    (result := total.tanh()).backward()
    boxes: list[tuple[str, str, Any, list[int]]] = [
        ("weight", "", weight, []),
        ("x", "", x, []),
        ("", "*", product, [0, 1]),
        ("bias", "", bias, []),
        ("", "+", total, [2, 3]),
        ("result", "tanh", result, [4]),
    ]
    nodes = [Node(name, made, float(v.data), float(v.grad), of) for name, made, v, of in boxes]
    return [["graph", nodes, len(nodes)]]
