"""A model as named files, in Hugging Face's layout. They hold JSON and numbers, never code."""

import json
import math
from collections.abc import Sequence
from typing import Any, TypeVar

from ..engine import SGD, Value
from ..engine.safetensors import Packed, checksum, pack
from . import tokenizer_file
from .folders import (
    CONFIG,
    OPTIMIZER_STATE,
    TOKENIZER,
    TOKENIZER_CONFIG,
    TRAINING,
    WEIGHTS,
    Files,
    reading,
)
from .layout import apart, side_by_side
from .optimizer_files import checksums, describe_optimizer
from .transformer import Transformer

Model = TypeVar("Model", bound=Transformer)

VERSION = 1


def to_files(
    model: Transformer, optimizer: SGD | None = None, notes: object = None
) -> dict[str, bytes]:
    """With the optimizer, training can be carried on. `notes` are kept in training.json."""
    if not is_standard(model):
        raise ValueError("This model has parts of your own, which its files have no place for.")
    arrays = {
        model.layout.prefix + name: side_by_side([knob.data for knob in knobs])
        for name, knobs in tensors(model).items()
    }
    if not all(math.isfinite(sum(each.numbers)) for each in arrays.values()):
        raise ValueError("Some of this model's knobs are not finite numbers, so it was not saved.")
    theirs = {"tokenizer_class": "PreTrainedTokenizerFast", "clean_up_tokenization_spaces": False}
    files = {
        CONFIG: as_json(configuration(model)),
        TOKENIZER: as_json(tokenizer_file.describe(model.tokenizer)),
        TOKENIZER_CONFIG: as_json(theirs | {"model_max_length": model.context}),
        WEIGHTS: pack(arrays, {"vocabulary": fingerprint(model.tokenizer)}),
    }
    if optimizer is not None:
        files[OPTIMIZER_STATE], state = describe_optimizer(model, optimizer)
        files[TRAINING] = as_json(state | {"checksums": checksums(files), "notes": notes})
    return files


def configuration(model: Transformer) -> dict[str, Any]:
    layout, sizes = model.layout, vars(model) | {"blocks": len(model.blocks)}
    end = getattr(model.tokenizer, "markers", {}).get("<|endoftext|>")
    return {
        "model_type": layout.model_type,
        "architectures": [layout.class_name],
        "vocab_size": len(model.tokenizer),
        **{theirs: sizes[ours] for ours, theirs in layout.sizes.items()},
        **layout.fixed,
        **layout.unread,
        **dict.fromkeys(["bos_token_id", "eos_token_id"], end),
        "fogwalk": {"version": VERSION, "masked": model.masked},
    }


def tensors(model: Transformer) -> dict[str, list[Value]]:
    """Each of their arrays, and those of ours that stand side by side in it."""
    names = model.layout.names(len(model.blocks))
    return {theirs: [part_at(model, way) for way in ours] for theirs, ours in names.items()}


def part_at(part: Any, way: str) -> Any:
    """`named_parameters` would give a knob that two blocks share under only one name."""
    for name in way.split("."):
        part = part[int(name)] if name.isdecimal() else getattr(part, name)
    return part


def model_from(files: Files, architectures: Sequence[type[Model]]) -> Model:
    known: dict[str, Any] = {kind.layout.model_type: kind for kind in architectures}
    with reading(files, CONFIG) as content:
        config = json.loads(content)
        ours = config.get("fogwalk", {"version": VERSION, "masked": True})
        if ours["version"] != VERSION:
            raise ValueError(f"it is of version {ours['version']}, from a newer Fogwalk")
        if not (kind := known.get(model_type := config.get("model_type"))):
            listed = " or ".join(map(repr, known))
            raise ValueError(f"its model_type is {model_type!r}, and only {listed} is read")
        sizes, size_of_vocabulary = kind.layout.sizes_in(config), config["vocab_size"]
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
        model: Model = kind(tokenizer, **sizes, blank=True)
        model.masked = bool(ours["masked"])
    with reading(files, WEIGHTS):
        load_weights(model, packed)
    return model


def load_weights(model: Transformer, packed: Packed) -> None:
    wanted, blocks = tensors(model), len(model.blocks)
    prefix = "" if next(iter(wanted)) in packed.header else model.layout.prefix
    one_block_more = model.layout.names(blocks + 1).keys() - wanted.keys()
    if any(prefix + name in packed.header for name in one_block_more):
        raise ValueError(f"it has more than the {blocks} blocks that {CONFIG} gives")
    for name, knobs in wanted.items():
        *rows, width = knobs[0].shape
        whole = packed.read(prefix + name, (*rows, width * len(knobs)))
        parts: list[Any] = apart(whole, len(knobs))
        for knob, part in zip(knobs, parts, strict=True):
            knob.data = part


def is_standard(model: Transformer) -> bool:
    def parts(thing: object) -> object:
        if isinstance(thing, list):
            return list(map(parts, thing))
        held = getattr(thing, "__dict__", {})
        return type(thing), {name: parts(held[name]) for name in held if name != "tokenizer"}

    architecture: Any = next(kind for kind in type(model).mro() if "layout" in vars(kind))
    sizes = dict.fromkeys(model.layout.sizes, 1) | {"blocks": len(model.blocks)}
    return parts(model) == parts(architecture(model.tokenizer, **sizes, blank=True))


def fingerprint(tokenizer: Any) -> str:
    return checksum(repr(tokenizer.vocabulary).encode())


def as_json(content: object) -> bytes:
    return json.dumps(content, indent=1).encode() + b"\n"
