"""Random numbers that are worked out from a key, so plain and compiled code draw the same ones.

In training, the key comes from the seed, the step and the example's place in its batch. So it makes
no difference who works on an example, or when.
"""

import math
import random
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import lru_cache
from itertools import chain, cycle
from typing import Any, overload
from zlib import crc32

from .arithmetic import SCRAMBLED, choose, cos, log, nearest, scramble
from .arrays import Array, Shape
from .hints import hinting
from .spelling import listed
from .value import Value, as_value


class Draws:
    """The random numbers of one example."""

    def __init__(self, key: Any, training: Any) -> None:
        self.key, self.count = key, 0
        self.training = training  # 1 or 0

    def next(self, shape: Shape) -> Any:
        """Whole numbers below SCRAMBLED."""
        self.count += 1
        return scramble(scramble(self.key, float(self.count)), places(shape))


CURRENT: ContextVar[Draws | None] = ContextVar("draws", default=None)


@contextmanager
def drawing(key: Any, training: Any = 1.0) -> Iterator[Draws]:
    token = CURRENT.set(draws := Draws(key, training))
    try:
        yield draws
    finally:
        CURRENT.reset(token)


def keys_for(seed: int | str, step: int) -> Iterator[float]:
    """For each example in turn. None is 0, so compiled code can use the sign for something else."""
    keys, first = range(1, SCRAMBLED + 1), int(scramble(crc32(str(seed).encode()), step))
    return chain(keys[first:], cycle(keys))  # a generator would take longer than a small step


@lru_cache(maxsize=8)
def places(shape: Shape) -> Any:
    if (size := math.prod(shape)) > SCRAMBLED:
        raise ValueError(f"One draw holds at most {SCRAMBLED:,} numbers, not {size:,}.")
    return Array(range(size), shape) if shape else 0.0


def random_uniform(*shape: Any) -> Value:
    """Numbers between 0 and 1, new for each example at each step."""
    draws = CURRENT.get() or Draws(random.randrange(SCRAMBLED), training=0.0)
    # Odd numbers only, which keeps them clear of 0 and of 1.
    odd = nearest(draws.next(listed(shape)) * 0.5 - 0.25) * 2 + 1
    return Value(odd * (1 / SCRAMBLED))


def random_normal(*shape: Any) -> Value:
    """Numbers from a bell curve with a mean of 0 and a spread of 1, by Box and Muller's method."""
    size, turn = random_uniform(*shape).data, random_uniform(*shape).data
    return Value((-2 * log(size)) ** 0.5 * cos(turn * math.tau))


@overload
def dropout(x: list[Value], share: float) -> list[Value]: ...
@overload
def dropout(x: Value, share: float) -> Value: ...
@hinting
def dropout(x: Any, share: float) -> Any:
    """In `fit` and `train_step`, zeroes this share of the numbers and raises the rest to match."""
    require_share(share)
    is_layer = isinstance(x, list | tuple) and all(isinstance(each, Value) for each in x)
    x, draws = x if is_layer else as_value(x), CURRENT.get()
    if not share or not draws or (type(draws.training) is float and not draws.training):
        return x
    dropped = draws.training * float(round(share * SCRAMBLED))
    raised = choose(draws.training, 1 / (1 - share), 1.0)
    factors: Any = choose(dropped - draws.next((len(x),) if is_layer else x.shape), 0.0, raised)
    return [a * b for a, b in zip(x, factors, strict=True)] if is_layer else x * factors


def require_share(share: float) -> float:
    if not isinstance(share, int | float) or not 0 <= share < 1:
        raise ValueError(f"Dropout's share is a number from 0 up to, but not, 1. It is {share!r}.")
    return share
