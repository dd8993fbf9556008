"""Arithmetic that never raises and never turns complex, because training can run away.

Each function also accepts a `StandIn`, which is how the compiler watches the engine work.
To add a primitive, define it here. Then give it a function of the same name in
`compiler/elementary.py`, or its instruction in `compiler/wasm.py` if WebAssembly has one.
"""

import math
import operator
from collections.abc import Callable
from functools import wraps
from typing import Any, ClassVar, TypeVar, cast

Function = TypeVar("Function", bound=Callable[..., float])

# All that the compiler has to know. `@primitive` adds the rest.
PRIMITIVES: dict[str, Callable[..., Any]] = {
    "add": operator.add,
    "subtract": operator.sub,
    "multiply": operator.mul,
    "negate": operator.neg,
    "absolute": abs,
}


class StandIn:
    """Passes for a float, and does something else with the arithmetic asked of it."""

    __slots__ = ()
    for_array: ClassVar[Callable[[Any], "StandIn"]]  # for a list or NumPy's: `arrays.py` sets it

    def apply(self, operation: str, *operands: Any) -> Any:
        raise NotImplementedError

    def require(self, allowed: range, what: str) -> None:
        """Refuse any number that is not allowed, now or as soon as the numbers are known."""
        raise NotImplementedError

    def compare(self, sign: str, other: Any) -> Any:
        """1 where it holds, and 0 elsewhere."""
        return COMPARISONS[sign](self, other)


def comparison_for(sign: str) -> Callable[[Any, Any], Any]:
    def method(self: StandIn, other: Any) -> Any:
        is_ours = is_numeric(other) and not hasattr(other, "grad")
        return self.compare(sign, other) if is_ours else NotImplemented

    return method


def is_numeric(x: object) -> bool:
    return isinstance(x, list | tuple | range) or hasattr(x, "__float__")


def is_foreign_array(x: Any) -> bool:
    return isinstance(x, list | tuple) or (hasattr(type(x), "__array_interface__") and x.ndim > 0)


def operator_for(operation: str, swapped: bool = False) -> Callable[..., Any]:
    def method(self: StandIn, *other: Any) -> Any:
        if other and hasattr(other[0], "grad"):  # a Value, which will record the operation
            return NotImplemented
        return self.apply(operation, *((*other, self) if swapped else (self, *other)))

    return method


class Operators(StandIn):
    """A stand-in that sends Python's operators to `apply`."""

    __slots__ = ()

    __add__ = __radd__ = operator_for("add")
    __mul__ = __rmul__ = operator_for("multiply")
    __sub__, __rsub__ = operator_for("subtract"), operator_for("subtract", swapped=True)
    __truediv__, __rtruediv__ = operator_for("divide"), operator_for("divide", swapped=True)
    __pow__, __rpow__ = operator_for("power"), operator_for("power", swapped=True)
    __neg__, __abs__ = operator_for("negate"), operator_for("absolute")
    __lt__, __le__, __gt__, __ge__ = map(comparison_for, ("<", "<=", ">", ">="))
    __eq__, __ne__ = comparison_for("=="), comparison_for("!=")


def primitive(function: Function) -> Function:
    @wraps(function)
    def on_either(*operands: float) -> Any:
        for operand in operands:
            if type(operand) is float:
                continue
            if isinstance(operand, StandIn):
                return operand.apply(function.__name__, *operands)
            if is_foreign_array(operand):
                return StandIn.for_array(operand).apply(function.__name__, *operands)
        return function(*operands)

    PRIMITIVES[function.__name__] = on_either
    return cast(Function, on_either)


@primitive
def choose(test: float, if_positive: float, otherwise: float) -> float:
    return if_positive if test > 0 else otherwise


@primitive
def larger(a: float, b: float) -> float:
    return max(a, b)


@primitive
def smaller(a: float, b: float) -> float:
    return min(a, b)


@primitive
def nearest(x: float) -> float:
    return round(x, 0)


@primitive
def divide(a: float, b: float) -> float:
    return a / b if b else a * math.copysign(math.inf, b)


@primitive
def exp(x: float) -> float:
    try:
        return math.exp(x)
    except OverflowError:
        return math.inf


@primitive
def log(x: float) -> float:
    if x > 0:
        return math.log(x)
    return -math.inf if x == 0 else math.nan


@primitive
def tanh(x: float) -> float:
    return math.tanh(x)


@primitive
def sin(x: float) -> float:
    return math.sin(x) if math.isfinite(x) else math.nan


@primitive
def cos(x: float) -> float:
    return math.cos(x) if math.isfinite(x) else math.nan


@primitive
def power(base: float, exponent: float) -> float:
    if base < 0 and exponent % 1:
        return math.nan
    try:
        return math.pow(base, exponent)
    except (OverflowError, ValueError):  # too large, or zero to a negative power
        return math.copysign(math.inf, base) if exponent % 2 == 1 else math.inf


SCRAMBLED = 2**24  # a float32 holds every whole number up to here
# 2³² over the golden ratio, then each shift and factor of Chris Wellons's hash, lowbias32.
SPREAD, ROUNDS = 0x9E3779B1, ((16, 0x7FEB352D), (15, 0x846CA68B), (16, 1))


@primitive
def scramble(key: float, place: float) -> float:
    """From two whole numbers, one below SCRAMBLED that looks random."""
    if not math.isfinite(key + place):
        return 0.0
    bits = (int(key) * SPREAD + int(place)) % 2**32
    for shift, factor in ROUNDS:
        bits = (bits ^ bits >> shift) * factor % 2**32
    return float(bits >> 8)


# Compiled code runs on many numbers at once, so it has no `if`. These say the usual ones.


def is_positive(x: float) -> float:
    """1 or 0."""
    return choose(x, 1.0, 0.0)


def equals(a: float, b: float) -> float:
    """1 or 0."""
    return choose(abs(a - b), 0.0, 1.0)


COMPARISONS: dict[str, Callable[[Any, Any], Any]] = {
    "<": lambda a, b: is_positive(b - a),
    "<=": lambda a, b: choose(a - b, 0.0, 1.0),
    ">": lambda a, b: is_positive(a - b),
    ">=": lambda a, b: choose(b - a, 0.0, 1.0),
    "==": equals,
    "!=": lambda a, b: is_positive(abs(a - b)),
}


def floor(x: float) -> float:
    whole = nearest(x)
    return whole - is_positive(whole - x)


def unless_zero(test: float, x: float) -> float:
    """`x`, or 0 where `test` is 0."""
    return choose(abs(test), x, 0.0)


def shrink(x: float, by: float) -> float:
    """`x` moved toward zero, and never past it."""
    size = larger(abs(x) - by, 0.0)
    return choose(x, size, -size)


def clamp(x: float, low: float, high: float) -> float:
    return smaller(larger(x, low), high)
