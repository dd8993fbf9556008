"""exp, log, tanh, sines and powers in float32, from the few instructions that WebAssembly has.

A function here that is named after a primitive of the engine is how that primitive is compiled.
"""

import math
from collections.abc import Sequence
from typing import Any

from ..engine.arithmetic import choose, clamp, nearest
from .symbols import apply

# ln 2 in two parts. The first has so few bits that whole multiples of it are exact.
LN2_HEAD = 0.693359375
LN2_TAIL = math.log(2) - LN2_HEAD

# π likewise, in parts of 8 bits and what is left.
PI_PARTS = [201 / 2**6, 253 / 2**18, 170 / 2**26]
PI_PARTS.append(math.pi - sum(PI_PARTS))

# tanh(x) / x as a ratio of polynomials in x², fitted for least worst relative error up to 8.5.
TANH_ABOVE = (1.0, 0.134158537, 0.00353707159, 2.12992659e-05, 1.43328499e-08)
TANH_BELOW = (1.0, 0.467491799, 0.0260344648, 0.000335376084, 8.17181921e-07)


def exp(x: Any) -> Any:
    x = clamp(x, -87.5, 89.0)  # beyond these the answer is 0 or infinity
    doublings = nearest(x * (1 / math.log(2)))
    rest = x - doublings * LN2_HEAD - doublings * LN2_TAIL
    # One doubling moves into the series, since 2 ** 128 is too large for a float32.
    twice = polynomial(rest, [2 / math.factorial(n) for n in range(8)])
    return twice * apply("power_of_two", doublings - 1)


def log(x: Any) -> Any:
    lift = choose(1.0 - x, 30.0, -4.0)  # keeps the smallest and largest floats clear of the edges
    scaled = x * apply("power_of_two", lift)
    doublings = apply("exponent", scaled * math.sqrt(2))
    near_one = scaled * apply("power_of_two", -doublings)
    doublings -= lift
    ratio = (near_one - 1) / (near_one + 1)
    series = ratio * polynomial(ratio * ratio, [2 / n for n in (1, 3, 5, 7, 9)])
    result = series + doublings * LN2_TAIL + doublings * LN2_HEAD
    not_positive = apply("square_root", x) - math.inf  # minus infinity at 0, not a number below
    return choose(x, choose(math.inf - x, result, x), not_positive)


def tanh(x: Any) -> Any:
    x = clamp(x, -10.0, 10.0)
    square = x * x
    return clamp(x * polynomial(square, TANH_ABOVE) / polynomial(square, TANH_BELOW), -1.0, 1.0)


def sin(x: Any) -> Any:
    half_turns = nearest(x * (1 / math.pi))
    return wave(x, half_turns, half_turns)


def cos(x: Any) -> Any:
    half_turns = nearest(x * (1 / math.pi) + 0.5)
    return wave(x, half_turns - 0.5, half_turns)


def wave(x: Any, half_turns: Any, flips: Any) -> Any:
    """The sine of what is left of x after these half turns, with its sign flipped so often."""
    for part in PI_PARTS:
        x = x - half_turns * part
    x = clamp(x, -1.6, 1.6)  # only past 100,000, where too few of its digits are left
    sine = x * polynomial(x * x, [(-1) ** n / math.factorial(2 * n + 1) for n in range(7)])
    return choose(off_whole(flips * 0.5), -sine, sine)


def power(base: Any, exponent: Any) -> Any:
    if isinstance(exponent, float):
        if exponent == 0.5:
            return apply("square_root", base)
        if exponent % 1 == 0.5:  # as in layer norm
            return power(apply("square_root", base), 2 * exponent)
        if exponent.is_integer():
            return whole_power(1 / base if exponent < 0 else base, abs(int(exponent)))
    size = exp(exponent * apply("log", abs(base)))
    # A negative base needs a whole exponent, and an odd one keeps its sign.
    signed = choose(off_whole(exponent), math.nan, choose(off_whole(exponent / 2), -size, size))
    return choose(abs(exponent), choose(-base, signed, size), 1.0)


def whole_power(base: Any, exponent: int) -> Any:
    if exponent < 2:
        return base if exponent else 1.0
    half = whole_power(base * base, exponent // 2)
    return half * base if exponent % 2 else half


def off_whole(x: Any) -> Any:
    return abs(x - nearest(x))


def polynomial(x: Any, coefficients: Sequence[float]) -> Any:
    total = coefficients[-1]
    for coefficient in reversed(coefficients[:-1]):
        total = total * x + coefficient
    return total
