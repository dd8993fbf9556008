"""A moment that a run can carry on from: to and from a trainer, and plain data for JSON.

Knobs and optimizer state keep every bit, so a run is the same through a reload.
"""

from array import array
from base64 import b64decode, b64encode
from collections.abc import Iterable, Sequence
from typing import Any

from ..compiler.trainer import Snapshot
from .history import Moment


def with_snapshot(moment: Moment, snapshot: Snapshot) -> Moment:
    knobs, _slopes, *state = snapshot.arrays
    return moment._replace(
        knobs=array("f", knobs), optimizer_state=tuple(array("f", part) for part in state)
    )


def snapshot_of(knobs: Sequence[float], state: Iterable["array[float]"], steps: int) -> Snapshot:
    content = array("f", knobs).tobytes()
    return Snapshot((content, bytes(len(content)), *map(bytes, state)), steps)


def pack_state(moment: Moment) -> list[str]:
    """Its knobs, and then each part of its optimizer state."""
    parts = moment.knobs, *moment.optimizer_state
    return [b64encode(array("f", part)).decode() for part in parts]


def unpack_state(moment: Moment, texts: Iterable[str]) -> Moment:
    knobs, *state = (array("f", b64decode(text)) for text in texts)
    return moment._replace(knobs=knobs, optimizer_state=tuple(state))


def pack_curve(history: Iterable[Moment]) -> list[list[Any]]:
    return [[*moment[:3], dict(moment.measures)] for moment in history]


def unpack_curve(curve: Iterable[Sequence[Any]]) -> list[Moment]:
    return [Moment(int(age), *rest[:3]) for age, *rest in curve]


def pack(history: Sequence[Moment]) -> dict[str, Any]:
    """The curve, and its last moment whole."""
    knobs, *state = pack_state(history[-1])
    recent = list(history[-1].recent_losses)
    return {"curve": pack_curve(history), "knobs": knobs, "memories": state, "recent": recent}


def unpack(record: Any, knob_count: int) -> list[Moment]:
    """What `pack` gave, as the `past` of a new run. A damaged record raises ValueError."""
    *before, last = unpack_curve(record["curve"])
    last = unpack_state(last, [record["knobs"], *record["memories"]])
    sizes = {len(part) for part in last.optimizer_state}
    if len(last.knobs) != knob_count or sizes - {knob_count, 1}:  # one number can stand for all
        raise ValueError("These numbers belong to another model.")
    return [*before, last._replace(recent_losses=list(map(float, record.get("recent", ()))))]
