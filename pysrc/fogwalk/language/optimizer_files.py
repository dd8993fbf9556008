"""An optimizer's settings and state, saved beside its model so that training can carry on."""

import json
from typing import Any

from ..engine import SGD, Adam, Momentum, RMSProp, WarmThenCool
from ..engine.arrays import Shape
from ..engine.optimizers import NimbleAdam
from ..engine.pacing import Schedule, steady
from ..engine.safetensors import Packed, checksum, pack
from .folders import OPTIMIZER_STATE, TRAINING, WEIGHTS, Files, Unreadable, reading
from .transformer import Transformer

VERSION = 2  # 1 had a whole array for a number that is the same for every knob
OPTIMIZERS = {kind.__name__: kind for kind in (SGD, Momentum, RMSProp, Adam, NimbleAdam)}
SETTINGS = ("rate", "l1", "l2", "clip")
OWN = "own"  # an optimizer or schedule whose code has to be brought along by whoever resumes


def describe_optimizer(model: Transformer, optimizer: SGD) -> tuple[bytes, dict[str, Any]]:
    names = {knob: name for name, knob in model.named_parameters().items()}
    if not names.keys() >= optimizer.state.keys():
        raise ValueError("The optimizer has knobs that are not this model's.")
    state: dict[str, Any] = {
        f"{names[knob]}.{place}": part
        for knob, memory in optimizer.state.items()
        for place, part in enumerate(memory)
    }
    kind, schedule = type(optimizer), optimizer.schedule
    known = vars(schedule) if type(schedule) is WarmThenCool else OWN
    return pack(state, {}), {
        "version": VERSION,
        "optimizer": kind.__name__ if kind in OPTIMIZERS.values() else OWN,
        "schedule": None if schedule is steady else known,
        "steps": optimizer.steps,
        **{name: getattr(optimizer, name) for name in SETTINGS},
        "knobs": [names[knob] for knob in optimizer.state],
    }


def optimizer_from(
    files: Files,
    model: Transformer,
    kind: type[SGD] | None = None,
    schedule: Schedule | None = None,
) -> SGD:
    """For the `model` that came from the same files."""
    if TRAINING not in files:
        raise Unreadable("This model was saved without its optimizer, so it cannot carry on.")
    with reading(files, OPTIMIZER_STATE) as content:
        packed = Packed(content)
    with reading(files, TRAINING) as content:
        state = json.loads(content)
        if state.get("version", 1) > VERSION:
            raise ValueError(f"it is of version {state['version']}, from a newer Fogwalk")
        if state["checksums"] != {
            name: checksum(files[name]) for name in (WEIGHTS, OPTIMIZER_STATE)
        }:
            raise ValueError("it was saved with other weights than these")
        for key, given in ("optimizer", kind), ("schedule", schedule):
            if state[key] == OWN and given is None:
                raise ValueError(f"its {key} was your own, so pass that to GPT.resume")
        if type(state["steps"]) is not int or state["steps"] < 0:
            raise ValueError("its count of steps is not a whole number")
        knobs = {name: model.named_parameters()[name] for name in state["knobs"]}
        optimizer = (kind or OPTIMIZERS[state["optimizer"]])(knobs.values())
        for name in SETTINGS:
            setattr(
                optimizer, name, None if name == "clip" and not state[name] else float(state[name])
            )
        saved = state["schedule"]
        optimizer.schedule = schedule or (WarmThenCool(**saved) if saved else steady)
        optimizer.steps, places = state["steps"], range(len(optimizer.blank_memory))
        optimizer.state = {
            knob: tuple(state_of(packed, f"{name}.{place}", knob.shape) for place in places)
            for name, knob in knobs.items()
        }
    return optimizer


def state_of(packed: Packed, name: str, shape: Shape) -> Any:
    """One number stands for an array of itself."""
    return packed.read(name, shape if packed.shape(name) else ())


def checksums(files: Files) -> dict[str, str]:
    """Of the files that the settings belong with."""
    return {name: checksum(files[name]) for name in (WEIGHTS, OPTIMIZER_STATE)}
