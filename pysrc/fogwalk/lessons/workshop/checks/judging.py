"""Checks a student's function of arrays: its shape, its numbers and its slopes.

The right way is a list of `Move`s, as in any exercise. A wrong answer is held against each slip.
"""

import math
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from random import Random
from types import FrameType
from typing import Any

from ....cells.example import Mistake, Names, function_called
from ....cells.moves import RETURN, Move, variables_after, worked
from ....engine import Value
from ....engine.arrays import numbers_of, shape_of
from ....engine.layers import noise

UNFINISHED = "There is still a `...` to fill in."
NO_SLOPES = (
    "The numbers are right, but the slopes are not, so it could not learn. Work on the Values "
    "themselves: `.data`, `.tolist()`, `.item()` and a new `Value(…)` all tear up the receipt."
)
OUR_OWN = "That uses Fogwalk’s own version. Here you write yours, from plain arithmetic."


def demand(truth: object, hint: str) -> None:
    if not truth:
        raise Mistake(hint)


def own(name: str, names: Names, *inputs: str) -> Any:
    """The student's function or class."""
    thing = function_called(name, names, *inputs)
    demand(not str(thing.__module__).startswith("fogwalk"), OUR_OWN)
    return thing


@contextmanager
def without(*ready_made: Callable[..., object]) -> Iterator[None]:
    """It is a Mistake to call one of these functions of ours."""
    names, called = {getattr(x, "__qualname__", "") for x in ready_made}, set()

    def watch(frame: FrameType, event: str, _: object) -> None:
        if str(frame.f_globals.get("__name__")).startswith("fogwalk.engine"):
            called.add(frame.f_code.co_qualname)

    watcher = sys.getprofile()
    sys.setprofile(watch)
    try:
        yield
    finally:
        sys.setprofile(watcher)
    demand(not names & called, OUR_OWN)


def some(*shape: int, spread: float = 1.0) -> Value:
    return Value(noise(shape, spread, Random(str(shape))))


def shaken(module: Any) -> Any:
    """With every knob at random, so that a gain of 1 or a bias of 0 hides no mistake."""
    random = Random(1)
    for knob in module.parameters():
        knob.data = noise(knob.shape, 0.6, random)
    return module


def same(got: object, wanted: object) -> bool:
    """Each is a Value, an array, a list or a number."""
    try:
        a, b = (x.data if isinstance(x, Value) else Value(x).data for x in (got, wanted))
    except (TypeError, ValueError):
        return False
    pairs = zip(numbers_of(a), numbers_of(b), strict=False)
    return shape_of(a) == shape_of(b) and all(
        math.isclose(x, y, rel_tol=1e-3, abs_tol=1e-4) for x, y in pairs
    )


def judge(function: Any, cases: Iterable[Names], moves: Sequence[Move]) -> None:
    """A case is the function's inputs, in order. For a module, it starts with `self`."""
    for case in cases:
        got, wanted = function(*case.values()), worked(case, moves, {})[RETURN]
        demand(got is not ..., UNFINISHED)
        demand(got is not None, "It gives nothing back. Does it end with `return`?")
        if not same(got, wanted):
            raise Mistake(slip_behind(got, case, moves) or first_fault(function, case, moves, got))
        demand(isinstance(got, Value), NO_SLOPES)
        sources = [x for x in case.values() if isinstance(x, Value)]
        sources += case["self"].parameters() if "self" in case else []
        demand(all(map(same, slopes(got, sources), slopes(wanted, sources))), NO_SLOPES)


def slopes(result: Value, sources: list[Value]) -> list[Value]:
    for source in sources:
        source.grad = 0.0
    (result * some(*result.shape) if result.shape else result).sum().backward()
    return [Value(source.grad) + Value(noise(source.shape or (1,), 0, None)) for source in sources]


def slip_behind(got: object, case: Names, moves: Sequence[Move]) -> str:
    for move in moves:
        for slip, hint in move.slips:
            with suppress(ValueError, IndexError):  # a slip need not be possible in every case
                if same(got, worked(case, moves, {move.name: slip})[RETURN]):
                    return hint
    return ""


def first_fault(function: Any, case: Names, moves: Sequence[Move], got: object) -> str:
    """Reads the student's own variables, where they have kept the names that they were given."""
    theirs, ours, praise = variables_after(function, case), worked(case, moves, {}), ""
    suspects = []
    for move in moves:
        suspects.append(move.hint)
        if move.name in theirs:
            if not same(theirs[move.name], ours[move.name]):
                break
            praise, suspects = f"It is right as far as `{move.name}`. ", []
    fault = contrast(move.name, theirs.get(move.name, got), ours[move.name])
    return " ".join([praise + fault, *suspects])


def contrast(name: str, got: object, wanted: Any) -> str:
    called = "The result" if name == RETURN else f"`{name}`"
    if got is ...:
        return UNFINISHED
    if not isinstance(got, Value):
        return f"{called} is not what it should be."
    if got.shape != (shape := Value(getattr(wanted, "data", wanted)).shape):
        return f"{called} has the shape {got.shape}, where it should have {shape}."
    if any(map(math.isnan, numbers_of(got.data))):
        return f"{called} has `nan` in it, which comes of 0 ÷ 0, or of infinity meeting infinity."
    return f"{called} has the right shape, but not the right numbers."


def called(self: Any, *inputs: Any) -> Any:
    return self(*inputs)


def method_of(module: Any) -> Any:
    """What runs when it is called, as a function that takes `self`."""
    return vars(type(module)).get("__call__", called)


def parts_of(module: Any, name: str, kind: type, count: int) -> list[Any]:
    """A list of parts that the student makes in `__init__`."""
    parts, one = getattr(module, name, None), kind.__name__
    demand(parts is not ..., UNFINISHED)
    is_list = isinstance(parts, list | tuple) and all(isinstance(x, kind) for x in parts)
    demand(is_list, f"`self.{name}` should be a list, in square brackets, of your `{one}`s.")
    made = list(parts or ())
    demand(len(made) == count, f"Asked for {count} {name}, it made {len(made)}.")
    demand(
        len(set(map(id, made))) == count,
        f"That is one `{one}` several times over, so they share their knobs. Make a new one for "
        "each place in the list.",
    )
    return made
