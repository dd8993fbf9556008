"""What a lesson gives a cell: the code that it starts with, and how to check it."""

import math
from collections.abc import Callable, Iterable, Sequence
from inspect import signature
from typing import Any, NamedTuple

from ..engine import Value

Names = dict[str, Any]  # what the reader's code has defined


class Example(NamedTuple):
    """`check` is "module:function", so that only the worker need import it.

    That function takes the `Names`. It returns praise, or plain data for the cell's `deliver`,
    or else raises a `Mistake`. `picture` names another, which gives reports that draw what the code
    does, right or wrong.
    """

    title: str
    code: str
    check: str = ""
    picture: str = ""


class Mistake(Exception):
    """The code runs, but is not right yet. The message is a hint, with code in backticks."""


def function_called(name: str, names: Names, *inputs: str) -> Callable[..., Any]:
    """The reader's function. If `inputs` are named, it must take that many."""
    function: Callable[..., Any] | None = names.get(name)
    if not callable(function):
        raise Mistake(f"This cell needs a function called `{name}`. Reset shows how it starts.")
    try:
        if inputs:
            signature(function).bind(*inputs)
    except TypeError:
        raise Mistake(f"Keep its first line as `def {name}({', '.join(inputs)}):`.") from None
    return function


def number_in(answer: object, hint: str) -> float:
    number = answer.data if isinstance(answer, Value) else answer
    if not isinstance(number, int | float):
        raise Mistake(hint)
    return number


def hint_for(got: Sequence[float], slips: Iterable[tuple[Sequence[float], str]], rule: str) -> str:
    """The hint of the slip that gives these answers in every case, since one case can mislead."""
    return next((hint for answers, hint in slips if all(map(close, got, answers))), rule)


def close(a: float, b: float) -> bool:
    return math.isclose(a, b, rel_tol=1e-6, abs_tol=1e-6)
