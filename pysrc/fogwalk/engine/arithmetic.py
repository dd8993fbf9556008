"""Arithmetic that never raises and never turns complex, because training can run away.

Each function also accepts a `StandIn`, which is how the compiler watches the engine work.
"""

import math
from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar, cast

Function = TypeVar("Function", bound=Callable[..., float])


class StandIn:
    """Passes for a float, and does something else with the arithmetic asked of it."""

    __slots__ = ()

    def apply(self, operation: str, *operands: Any) -> Any:
        raise NotImplementedError


def traceable(function: Function) -> Function:
    @wraps(function)
    def on_either(*operands: float) -> Any:
        for operand in operands:
            if isinstance(operand, StandIn):
                return operand.apply(function.__name__, *operands)
        return function(*operands)

    return cast(Function, on_either)


@traceable
def choose(test: float, if_positive: float, otherwise: float) -> float:
    return if_positive if test > 0 else otherwise


@traceable
def larger(a: float, b: float) -> float:
    return max(a, b)


@traceable
def divide(a: float, b: float) -> float:
    return a / b if b else a * math.copysign(math.inf, b)


@traceable
def exp(x: float) -> float:
    try:
        return math.exp(x)
    except OverflowError:
        return math.inf


@traceable
def log(x: float) -> float:
    if x > 0:
        return math.log(x)
    return -math.inf if x == 0 else math.nan


@traceable
def tanh(x: float) -> float:
    return math.tanh(x)


@traceable
def power(base: float, exponent: float) -> float:
    if base < 0 and exponent % 1:
        return math.nan
    try:
        return math.pow(base, exponent)
    except (OverflowError, ValueError):  # too large, or zero to a negative power
        return math.copysign(math.inf, base) if exponent % 2 == 1 else math.inf
