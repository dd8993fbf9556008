"""A history as plain data for JSON, so that a run outlasts a reload. Knobs keep every bit."""

from array import array
from base64 import b64decode, b64encode
from collections.abc import Sequence
from typing import Any

from .history import Moment
from .run import Run


def keep_run(run: Run) -> dict[str, Any]:
    """The curve so far, and the state to carry on from."""
    now = run.now
    curve = [*(moment for moment in run.history if moment.age < now.age), now]
    return {
        "curve": [[*moment[:3], dict(moment.measures)] for moment in curve],
        "knobs": packed(now.knobs),
        "memories": list(map(packed, now.memories)),
    }


def past_of(kept: Any, knob_count: int) -> list[Moment]:
    """What `keep_run` gave, as the `past` of a new run. A damaged record raises ValueError."""
    *before, last = (Moment(int(age), *rest) for age, *rest in kept["curve"])
    knobs, memories = unpacked(kept["knobs"]), tuple(map(unpacked, kept["memories"]))
    if len(knobs) != knob_count or any(len(slot) not in (1, knob_count) for slot in memories):
        raise ValueError("These numbers belong to another model.")
    return [*before, last._replace(knobs=knobs, memories=memories)]


def packed(numbers: Sequence[float]) -> str:
    return b64encode(array("f", numbers)).decode()


def unpacked(text: str) -> "array[float]":
    return array("f", b64decode(text))
