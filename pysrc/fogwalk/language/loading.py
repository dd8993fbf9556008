"""A model from its files, whether Fogwalk saved them or `transformers` did."""

import json
from array import array
from collections.abc import Sequence
from functools import cache, partial
from math import prod
from typing import Any, TypeVar

from ..compiler.arrays.rounded import Rounded
from ..compiler.arrays.rounding import Rounder
from ..engine.arrays import Array, Shape
from ..engine.safetensors import Packed
from . import tokenizer_file
from .folders import (
    ADDED_TOKENS,
    CONFIG,
    SHARD,
    SHARDS,
    SPECIAL_TOKENS,
    TOKENIZER,
    TOKENIZER_CONFIG,
    WEIGHTS,
    Files,
    blaming,
    reading,
)
from .layout import apart, layout_for
from .model_files import VERSION, fingerprint, tensors
from .tokenizer import Tokenizer
from .tokenizer_settings import check_settings
from .transformer import Transformer

Model = TypeVar("Model", bound=Transformer)


def model_from(files: Files, architectures: Sequence[type[Model]]) -> Model:
    """The weights come last, so that none is downloaded for a model that will be refused."""
    fill(model := blank_from(files, architectures), files)
    return model


def blank_from(
    files: Files, architectures: Sequence[type[Model]], context: int | None = None, **options: Any
) -> Model:
    """It holds at most `context` tokens, if that is given."""
    known: dict[str, Any] = {kind.layout.model_type: kind for kind in architectures}
    with reading(files, CONFIG) as content:
        config = json.loads(content)
        ours = config.get("fogwalk") or {"version": VERSION, "masked": True}
        if ours["version"] != VERSION:
            raise ValueError(f"it is of version {ours['version']}, from a newer Fogwalk")
        kind = known[layout_for(config, [each.layout for each in architectures]).model_type]
        sizes, size_of_vocabulary = kind.layout.sizes_in(config), config["vocab_size"]
        sizes["context"] = min(sizes["context"], context) if context else sizes["context"]
    tokenizer = tokenizer_from(files, size_of_vocabulary)
    with reading(files, CONFIG):
        model: Model = kind(tokenizer, **sizes, **options, blank=True)
        model.masked = bool(ours["masked"])
    return model


def fill(model: Transformer, files: Files) -> None:
    shards = shards_in(files)
    with reading(files, TOKENIZER):
        noted = {shard.notes.get("vocabulary") for shard in shards} - {None}
        if noted and noted != {fingerprint(model.tokenizer)}:
            raise ValueError("it is the wrong vocabulary: the model was trained with other tokens")
    with blaming(WEIGHTS):
        load_weights(model, {name: shard for shard in shards for name in shard.header})


def settings_in(files: Files) -> dict[str, Any]:
    """The tokenizer's."""
    settings: dict[str, Any] = {}
    for name in filter(files.__contains__, (SPECIAL_TOKENS, ADDED_TOKENS, TOKENIZER_CONFIG)):
        with reading(files, name) as content:
            check_settings(found := json.loads(content))
            settings |= {"added_special_tokens": [*found]} if name == ADDED_TOKENS else found
    return settings


def tokenizer_from(files: Files, size: int) -> Tokenizer:
    settings = settings_in(files)
    with reading(files, TOKENIZER) as content:
        tokenizer = tokenizer_file.rebuild(json.loads(content), settings)
        if len(tokenizer) != size:
            raise ValueError(
                f"it is the wrong vocabulary, of {len(tokenizer):,} tokens where the model has "
                f"{size:,}"
            )
    return tokenizer


def shard_names(files: Files) -> list[str]:
    names = [WEIGHTS]
    if SHARDS in files and WEIGHTS not in files:
        with reading(files, SHARDS) as content:
            names = sorted(set(json.loads(content)["weight_map"].values()))
            if not all(map(SHARD.fullmatch, names)):
                raise ValueError("its shards are not named like model-00001-of-00002.safetensors")
    return names


def shards_in(files: Files) -> list[Packed]:
    shards = []
    for name in shard_names(files):
        with reading(files, name) as content:
            shards.append(Packed(content))
    return shards


def load_weights(model: Transformer, homes: dict[str, Packed]) -> None:
    """`homes` gives the shard that each tensor is in."""
    layout, wanted, blocks = model.layout, tensors(model), len(model.blocks)
    prefix = "" if next(iter(wanted)) in homes else layout.prefix

    def read(name: str, shape: Shape, start: int, stop: int) -> "array[float]":
        """Some of a tensor's rows."""
        if prefix + name not in homes:
            raise ValueError(f"it has no {prefix + name}")
        span = start * prod(shape[1:]), stop * prod(shape[1:])
        numbers, twin = homes[prefix + name].numbers(prefix + name, shape, *span), twins.get(name)
        if twin in homes and homes[twin].numbers(twin, shape, *span) != numbers:
            raise ValueError(f"its {twin} differs from its {name}, and only tied ones are read")
        return numbers

    twins: dict[str, Any] = {name: x for name, x in layout.tied.items() if x not in wanted}
    later = layout.names(blocks + 1).keys() - layout.names(blocks).keys()
    if any(prefix + name in homes for name in later):
        raise ValueError(f"it has more than the {blocks} blocks that {CONFIG} gives")
    rounder_for = cache(Rounder)
    for name, knobs in wanted.items():
        *rows, width = knobs[0].shape
        shape = (*rows, width * len(knobs))
        matrix: Any = knobs[0].data
        if isinstance(matrix, Rounded):
            rounder_for(matrix.memory).fill(matrix, partial(read, name, shape))
            continue
        parts: list[Any] = apart(Array(read(name, shape, 0, shape[0]), shape), len(knobs))
        for knob, part in zip(knobs, parts, strict=True):
            knob.data = part
