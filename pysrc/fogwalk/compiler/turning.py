"""The optimizer's rule for one knob, as a formula that any back end can run on every knob."""

from collections.abc import Iterable, Sequence
from copy import copy
from itertools import groupby
from typing import Any, NamedTuple

from ..engine import SGD, Value
from ..engine.arrays import numbers_of
from ..engine.optimizers import is_weight
from .knobs import count, has_arrays
from .steadiness import is_ours, require_steady
from .symbols import Formula, Unknown, trace
from .veils import TRACING, veiled

ONLY_MEMORY = (
    "To be compiled, an optimizer must keep what changes in its memory, and look at one knob at a "
    "time. For a rate that changes, give it a `schedule`; to limit the slopes, give it `clip`. "
    "Or use train_step."
)
SETTINGS, FIRST_SLOT = 4, 7  # among the inputs of `turn`


class Rule(NamedTuple):
    turn: Formula  # from (rate, l1, l2, pace, knob, slope, penalised, *state) to (knob, *state)
    clips: bool
    penalised: list[tuple[int, float]]  # the knobs as runs: how many numbers, and 1 or 0
    shared: set[int]  # the slots of the state that are kept once, for all the knobs


def rule_of(optimizer: SGD, knobs: Sequence[Value]) -> Rule:
    turn, turned = trace_turn(optimizer, knobs), optimizer.knobs
    penalised = [(count(run), flag) for flag, run in groupby(turned, is_weight)]
    # Only arrays come in numbers that make sharing worth the while.
    shared = blind_slots(turn, range(len(turn.outputs) - 1)) if has_arrays(turned) else set()
    alike = [slot for slot in shared if are_alike(optimizer.state[knob][slot] for knob in turned)]
    return Rule(turn, optimizer.clip is not None, penalised, blind_slots(turn, alike))


def trace_turn(optimizer: SGD, knobs: Sequence[Value]) -> Formula:
    with TRACING:
        twin: Any = copy(optimizer)
    unknown = Unknown(ONLY_MEMORY)
    twin.steps = unknown
    twin.state = dict.fromkeys(twin.state, (unknown,) * len(twin.blank_memory))

    def try_out(which: int) -> object:
        return twin.turn(0.5, 0.25 + which, 1.0, twin.blank_memory, 1.0)

    def turn(*symbols: Any) -> list[float]:
        twin.rate, twin.l1, twin.l2, pace, knob, slope, penalised, *state = symbols
        knob, state = twin.turn(knob, slope, penalised, tuple(state), pace)
        # A setting that is written to here would have to change from one knob to the next.
        if any(a is not b for a, b in zip((twin.rate, twin.l1, twin.l2), symbols, strict=False)):
            unknown.refuse()
        return [knob, *state]

    with veiled(knobs, data=unknown, grad=unknown):
        if not is_ours(twin):
            require_steady(try_out, [twin], ONLY_MEMORY)
        return trace(turn, FIRST_SLOT + len(twin.blank_memory))


def blind_slots(turn: Formula, slots: Iterable[int]) -> set[int]:
    """Those that nothing about a knob can reach, as with Adam's two bias corrections."""
    slots, sees = set(slots), list[bool]()
    for operation, *operands in turn.steps:
        if operation == "input":
            sees.append(operands[0] >= SETTINGS and operands[0] - FIRST_SLOT not in slots)
        else:
            sees.append(operation != "constant" and any(sees[step] for step in operands))
    blind = {slot for slot in slots if not sees[turn.outputs[1 + slot]]}
    return blind if blind == slots else blind_slots(turn, blind)


def are_alike(datas: Iterable[Any]) -> bool:
    """Whether these floats and arrays hold one number between them."""
    parts = list(map(numbers_of, datas))
    return all(part[0] == parts[0][0] and part[1:] == part[:-1] for part in parts)
