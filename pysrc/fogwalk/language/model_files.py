"""A model as named files, in Hugging Face's layout. They hold JSON and numbers, never code."""

import json
import math
from typing import Any

from ..engine import SGD, Value
from ..engine.safetensors import checksum, pack
from . import tokenizer_file
from .folders import (
    CONFIG,
    GENERATION,
    OPTIMIZER_STATE,
    TOKENIZER,
    TOKENIZER_CONFIG,
    TRAINING,
    WEIGHTS,
)
from .layout import side_by_side
from .optimizer_files import checksums, describe_optimizer
from .transformer import Transformer
from .writing import opening

VERSION = 1


def to_files(
    model: Transformer, optimizer: SGD | None = None, notes: object = None
) -> dict[str, bytes]:
    """With the optimizer, training can be carried on. `notes` are kept in training.json."""
    if getattr(model, "bits", 32) != 32:
        raise ValueError("A rounded model is frozen, so it is not saved. Load it with bits=32.")
    if not is_standard(model):
        raise ValueError("This model has parts of your own, which its files have no place for.")
    arrays = {
        model.layout.prefix + name: side_by_side([knob.data for knob in knobs])
        for name, knobs in tensors(model).items()
    }
    if not all(math.isfinite(sum(each.numbers)) for each in arrays.values()):
        raise ValueError("Some of this model's knobs are not finite numbers, so it was not saved.")
    files = {
        CONFIG: as_json(configuration(model)),
        TOKENIZER: as_json(tokenizer_file.describe(model.tokenizer)),
        TOKENIZER_CONFIG: as_json(tokenizer_settings(model)),
        GENERATION: as_json(generation(model)),
        WEIGHTS: pack(arrays, {"vocabulary": fingerprint(model.tokenizer)}),
    }
    if optimizer is not None:
        files[OPTIMIZER_STATE], state = describe_optimizer(model, optimizer)
        files[TRAINING] = as_json(state | {"checksums": checksums(files), "notes": notes})
    return files


def configuration(model: Transformer) -> dict[str, Any]:
    layout, sizes = model.layout, vars(model) | {"blocks": len(model.blocks)}
    return {
        "model_type": layout.model_type,
        "architectures": [layout.class_name],
        "vocab_size": len(model.tokenizer),
        **{theirs: sizes[ours] for ours, theirs in layout.sizes.items()},
        **layout.fixed,
        **layout.unread,
        **dict.fromkeys(["bos_token_id", "eos_token_id"], end_of(model)),
        "fogwalk": {"version": VERSION, "masked": model.masked},
    }


def tokenizer_settings(model: Transformer) -> dict[str, Any]:
    settings = tokenizer_file.settings(model.tokenizer, model.context)
    if template := getattr(model, "template", None):
        settings |= {"chat_template": template.source, **template.names}
    return settings


def generation(model: Transformer) -> dict[str, Any]:
    """Left to itself, `transformers` writes past the context, and cannot start from no prompt."""
    [start] = opening(model.tokenizer, "")
    return {"max_length": model.context, "bos_token_id": start, "eos_token_id": end_of(model)}


def end_of(model: Transformer) -> int | None:
    if (template := getattr(model, "template", None)) and template.ends:
        return int(template.ends[0])
    end = getattr(model.tokenizer, "markers", {}).get("<|endoftext|>")
    return end.token if end else None


def tensors(model: Transformer) -> dict[str, list[Value]]:
    """Each of their arrays, and those of ours that stand side by side in it."""
    names = model.layout.names(len(model.blocks))
    found = {theirs: [part_at(model, way) for way in ours] for theirs, ours in names.items()}
    return {name: knobs for name, knobs in found.items() if knobs[0] is not None}


def part_at(part: Any, way: str) -> Any:
    """`named_parameters` would give a knob that two blocks share under only one name."""
    for name in way.split("."):
        part = part[int(name)] if name.isdecimal() else getattr(part, name)
    return part


def is_standard(model: Transformer) -> bool:
    no_parts = *model.no_knobs_in, "masked"

    def parts(thing: object) -> object:
        if isinstance(thing, list):
            return list(map(parts, thing))
        held = getattr(thing, "__dict__", {})
        return type(thing), {name: parts(held[name]) for name in held if name not in no_parts}

    architecture: Any = next(kind for kind in type(model).mro() if "layout" in vars(kind))
    switches = {name: x for name, x in vars(model).items() if isinstance(x, bool)}
    sizes = {name: switches.get(name, 2) for name in model.layout.sizes}
    sizes["blocks"] = len(model.blocks)
    return parts(model) == parts(architecture(model.tokenizer, **sizes, blank=True))


def fingerprint(tokenizer: Any) -> str:
    return checksum(repr(tokenizer.vocabulary).encode())


def as_json(content: object) -> bytes:
    return json.dumps(content, indent=1).encode() + b"\n"
