"""A GPT as named files, in Hugging Face's GPT-2 layout. They hold JSON and numbers, never code."""

import json
import math
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from ..engine import SGD, Adam, Momentum, RMSProp, WarmThenCool
from ..engine.arrays import Array
from ..engine.layers import filled
from ..engine.pacing import Schedule, steady
from ..engine.safetensors import Packed, checksum, pack
from . import layout, tokenizer_file
from .gpt import GPT

Files = Mapping[str, bytes]

VERSION = 1
CONFIG, WEIGHTS, TOKENIZER = "config.json", "model.safetensors", "tokenizer.json"
TOKENIZER_CONFIG, TRAINING, MEMORY = "tokenizer_config.json", "training.json", "memory.safetensors"
NAMES = (CONFIG, WEIGHTS, TOKENIZER, TOKENIZER_CONFIG, TRAINING, MEMORY)

OPTIMIZERS = {kind.__name__: kind for kind in (SGD, Momentum, RMSProp, Adam)}
SETTINGS = ("rate", "l1", "l2", "clip")
OWN = "own"  # an optimizer or schedule whose code has to be brought along by whoever resumes


class Unreadable(ValueError):
    """A saved model that is damaged, or of a kind that is not ours."""


def to_files(gpt: GPT, optimizer: SGD | None = None, notes: object = None) -> dict[str, bytes]:
    """With the optimizer, training can be carried on. `notes` are kept in training.json."""
    if not is_standard(gpt):
        raise ValueError("This GPT has parts of your own, which GPT-2's layout has no place for.")
    arrays = {
        f"transformer.{name}": layout.side_by_side([knob.data for knob in knobs])
        for name, knobs in layout.tensors(gpt)
    }
    if not all(math.isfinite(sum(each.numbers)) for each in arrays.values()):
        raise ValueError("Some of this model's knobs are not finite numbers, so it was not saved.")
    ours = {"version": VERSION, "masked": gpt.masked}
    theirs = {"tokenizer_class": "PreTrainedTokenizerFast", "clean_up_tokenization_spaces": False}
    files = {
        CONFIG: as_json(layout.configuration(gpt) | {"fogwalk": ours}),
        TOKENIZER: as_json(tokenizer_file.describe(gpt.tokenizer)),
        TOKENIZER_CONFIG: as_json(theirs | {"model_max_length": gpt.context}),
        WEIGHTS: pack(arrays, {"vocabulary": fingerprint(gpt.tokenizer)}),
    }
    if optimizer is not None:
        files[MEMORY], state = describe_optimizer(gpt, optimizer)
        belongs_with = {name: checksum(files[name]) for name in (WEIGHTS, MEMORY)}
        files[TRAINING] = as_json(state | {"checksums": belongs_with, "notes": notes})
    return files


def from_files(files: Files) -> GPT:
    with reading(files, CONFIG) as content:
        config = json.loads(content)
        ours = config.get("fogwalk", {"version": VERSION, "masked": True})
        if ours["version"] != VERSION:
            raise ValueError(f"it is of version {ours['version']}, from a newer Fogwalk")
        sizes, size_of_vocabulary = layout.sizes_in(config), config["vocab_size"]
    with reading(files, WEIGHTS) as content:
        packed = Packed(content)
    with reading(files, TOKENIZER) as content:
        tokenizer = tokenizer_file.rebuild(json.loads(content))
        if len(tokenizer) != size_of_vocabulary:
            raise ValueError(
                f"it is the wrong vocabulary, of {len(tokenizer):,} tokens where the model has "
                f"{size_of_vocabulary:,}"
            )
        if packed.notes.get("vocabulary") not in (None, fingerprint(tokenizer)):
            raise ValueError("it is the wrong vocabulary: the model was trained with other tokens")
    with reading(files, CONFIG):
        gpt = GPT(tokenizer, **sizes, masked=bool(ours["masked"]), blank=True)
    with reading(files, WEIGHTS):
        load_weights(gpt, packed)
    return gpt


def load_weights(gpt: GPT, packed: Packed) -> None:
    prefix = "" if "wte.weight" in packed.header else "transformer."
    if f"{prefix}h.{len(gpt.blocks)}.ln_1.weight" in packed.header:
        raise ValueError(f"it has more than the {len(gpt.blocks)} blocks that {CONFIG} gives")
    for name, knobs in layout.tensors(gpt):
        *rows, width = knobs[0].shape
        whole = packed.read(prefix + name, (*rows, width * len(knobs)))
        parts: list[Any] = layout.apart(whole, len(knobs))
        for knob, part in zip(knobs, parts, strict=True):
            knob.data = part


def describe_optimizer(gpt: GPT, optimizer: SGD) -> tuple[bytes, dict[str, Any]]:
    names = {knob: name for name, knob in gpt.named_parameters().items()}
    if not names.keys() >= optimizer.state.keys():
        raise ValueError("The optimizer has knobs that are not this model's.")
    memories: dict[str, Any] = {
        f"{names[knob]}.{place}": part if isinstance(part, Array) else filled(knob.shape, part)
        for knob, memory in optimizer.state.items()
        for place, part in enumerate(memory)
    }
    kind, schedule = type(optimizer), optimizer.schedule
    known = vars(schedule) if type(schedule) is WarmThenCool else OWN
    return pack(memories, {}), {
        "optimizer": kind.__name__ if kind in OPTIMIZERS.values() else OWN,
        "schedule": None if schedule is steady else known,
        "steps": optimizer.steps,
        **{name: getattr(optimizer, name) for name in SETTINGS},
        "knobs": [names[knob] for knob in optimizer.state],
    }


def optimizer_from(
    files: Files, gpt: GPT, kind: type[SGD] | None = None, schedule: Schedule | None = None
) -> SGD:
    """For the `gpt` that came from the same files."""
    if TRAINING not in files:
        raise Unreadable("This model was saved without its optimizer, so it cannot carry on.")
    with reading(files, MEMORY) as content:
        packed = Packed(content)
    with reading(files, TRAINING) as content:
        state = json.loads(content)
        if state["checksums"] != {name: checksum(files[name]) for name in (WEIGHTS, MEMORY)}:
            raise ValueError("it was saved with other weights than these")
        for key, given in ("optimizer", kind), ("schedule", schedule):
            if state[key] == OWN and given is None:
                raise ValueError(f"its {key} was your own, so pass that to GPT.resume")
        if type(state["steps"]) is not int or state["steps"] < 0:
            raise ValueError("its count of steps is not a whole number")
        knobs = {name: gpt.named_parameters()[name] for name in state["knobs"]}
        optimizer = (kind or OPTIMIZERS[state["optimizer"]])(knobs.values())
        for name in SETTINGS:
            setattr(
                optimizer, name, None if name == "clip" and not state[name] else float(state[name])
            )
        saved = state["schedule"]
        optimizer.schedule = schedule or (WarmThenCool(**saved) if saved else steady)
        optimizer.steps, places = state["steps"], range(len(optimizer.blank_memory))
        memories: list[Any] = [
            tuple(packed.read(f"{name}.{place}", knob.shape) for place in places)
            for name, knob in knobs.items()
        ]
        optimizer.state = dict(zip(knobs.values(), memories, strict=True))
    return optimizer


@contextmanager
def reading(files: Files, name: str) -> Iterator[bytes]:
    """Whatever goes wrong inside is put down to this file."""
    if name not in files:
        why = " Pickled weights, such as pytorch_model.bin, are never read." * (name == WEIGHTS)
        raise Unreadable(f"This is not a whole saved model: it has no {name}.{why}")
    try:
        yield files[name]
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError) as error:
        reason = str(error).rstrip(".") if type(error) is ValueError else "it is damaged"
        raise Unreadable(f"Cannot use the model's {name}: {reason}.") from None


def is_standard(gpt: GPT) -> bool:
    def parts(thing: object) -> object:
        if isinstance(thing, list):
            return list(map(parts, thing))
        held = getattr(thing, "__dict__", {})
        return type(thing), {name: parts(held[name]) for name in held if name != "tokenizer"}

    return parts(gpt) == parts(GPT(gpt.tokenizer, 1, 1, len(gpt.blocks), 1, blank=True))


def fingerprint(tokenizer: Any) -> str:
    return checksum(repr(tokenizer.vocabulary).encode())


def as_json(content: object) -> bytes:
    return json.dumps(content, indent=1).encode() + b"\n"
