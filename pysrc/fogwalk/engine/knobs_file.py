"""Any model's knobs, by name, as a safetensors file."""

import math
from collections.abc import Mapping

from .arrays import numbers_of
from .claims import Place, resolved
from .files import write_file
from .safetensors import Packed, pack
from .value import Value

VERSION = "1"


def save(knobs: Mapping[str, Value], place: Place) -> None:
    if not knobs:
        raise ValueError("This model has no knobs to save.")
    for name, knob in knobs.items():
        # A frozen mask may well hold infinities.
        if not (knob.frozen or math.isfinite(sum(numbers_of(knob.data)))):
            raise ValueError(f"Some numbers of {name} are not finite, so the model was not saved.")
    write_file(place, pack({name: knob.data for name, knob in knobs.items()}, {"fogwalk": VERSION}))


def load(knobs: Mapping[str, Value], place: Place) -> None:
    try:
        packed = Packed(resolved(place).read_bytes())
        if (version := packed.notes.get("fogwalk", VERSION)) != VERSION:
            raise ValueError(f"it is of version {version}, from a newer Fogwalk")
        datas = [packed.read(name, knob.shape) for name, knob in knobs.items()]
        if others := [name for name in packed.header if name not in knobs]:
            raise ValueError(f"it has {others[0]}, which the model lacks")
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError) as error:
        reason = error if type(error) is ValueError else "it is damaged"
        raise ValueError(f"Cannot load {place} into this model: {reason}.") from None
    for knob, data in zip(knobs.values(), datas, strict=True):
        knob.data = data
