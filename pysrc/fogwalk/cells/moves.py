"""Checks an answer one move at a time, so that a hint is about the line that went wrong.

Any function that returns the right numbers passes. If it does not, its own variables are read,
and the first that is wrong gets the blame.
"""

import math
import sys
from collections.abc import Callable, Mapping, Sequence
from copy import deepcopy
from types import FrameType, SimpleNamespace
from typing import Any, NamedTuple

from ..engine import Value
from ..ui.numbers import brief
from .example import Mistake, Names, function_called

Rule = Callable[[Any], object]  # is given the inputs and the earlier moves, as attributes
RETURN = "return"
TOLERANCE = 0.005  # lets through 2.72 for e, and a slope that was found by nudging


class Move(NamedTuple):
    name: str  # of its variable in the example's code, or RETURN for the last
    right: Rule
    hint: str  # for when no slip fits
    slips: Sequence[tuple[Rule, str]] = ()  # a wrong way to make this move, and its hint


def check_moves(name: str, names: Names, cases: Sequence[Names], moves: Sequence[Move]) -> None:
    """Try the reader's function `name` on each case's inputs, and raise the first Mistake."""
    function = function_called(name, names, *cases[0])
    runs = [(case, variables_after(function, case)) for case in cases]

    def misses(move: Move, slip: Mapping[str, Rule]) -> list[tuple[Names, object, object]]:
        results = [(c, worked(c, moves, slip)[move.name], run[move.name]) for c, run in runs]
        return [(case, wanted, got) for case, wanted, got in results if not agree(got, wanted)]

    if not misses(moves[-1], {}):
        return
    praise, suspects = "", []
    for move in moves:
        suspects.append(move)  # one with no variable can only be judged by what comes after it
        if any(move.name not in run for _, run in runs):
            continue
        if wrong := misses(move, {}):
            fitting = (
                hint
                for suspect in suspects
                for slip, hint in suspect.slips
                if not misses(move, {suspect.name: slip})
            )
            hint = next(fitting, " ".join(suspect.hint for suspect in suspects))
            raise Mistake(f"{praise}{contrast(name, move, *wrong[0])} {hint}")
        praise, suspects = f"It is right as far as `{move.name}`. ", []


def variables_after(function: Callable[..., object], case: Names) -> Names:
    """Call the function, and give its variables as it left them, with its answer under RETURN."""
    variables: Names = {}

    def watch(frame: FrameType, event: str, _: object) -> None:
        if event == "return" and frame.f_code is getattr(function, "__code__", None):
            variables.update(frame.f_locals)

    inputs, watcher = deepcopy(case).values(), sys.getprofile()
    sys.setprofile(watch)
    try:
        answer = function(*inputs)
    finally:
        sys.setprofile(watcher)
    return variables | {RETURN: answer}


def worked(case: Names, moves: Sequence[Move], slip: Mapping[str, Rule]) -> Names:
    """Every move's result, made the right way but for the slip."""
    known = dict(case)
    for move in moves:
        known[move.name] = slip.get(move.name, move.right)(SimpleNamespace(**known))
    return known


def agree(got: object, wanted: object) -> bool:
    got = got.data if isinstance(got, Value) else got
    if isinstance(got, list | tuple) and isinstance(wanted, list | tuple):
        return len(got) == len(wanted) and all(map(agree, got, wanted))
    if isinstance(got, int | float) and isinstance(wanted, int | float):
        return math.isclose(got, wanted, rel_tol=TOLERANCE, abs_tol=1e-9)
    return got is wanted


def contrast(name: str, move: Move, case: Names, wanted: object, got: object) -> str:
    inputs = ", ".join(f"{key}={shown(value)}" for key, value in case.items())
    should = "it should `return`" if move.name == RETURN else f"`{move.name}` should be"
    return f"In `{name}({inputs})`, {should} {shown(wanted)}. Yours is {shown(got)}."


def shown(thing: object, depth: int = 2) -> str:
    """Four digits are enough to tell apart any two numbers that do not agree."""
    thing = thing.data if isinstance(thing, Value) else thing
    if isinstance(thing, list | tuple) and depth:
        more = ["…"] if len(thing) > 8 else []
        return f"[{', '.join([*(shown(part, depth - 1) for part in thing[:8]), *more])}]"
    if isinstance(thing, int | float):
        return brief(thing, 4)
    return "nothing" if thing is None else f"of the kind `{type(thing).__name__}`"
