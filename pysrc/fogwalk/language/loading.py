"""A model from its files, whether Fogwalk saved them or `transformers` did."""

import json
from collections.abc import Sequence
from typing import Any, TypeVar

from ..engine.arrays import Shape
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
from .layout import apart
from .model_files import VERSION, fingerprint, tensors
from .tokenizer import Tokenizer
from .tokenizer_settings import check_settings
from .transformer import Transformer

Model = TypeVar("Model", bound=Transformer)


def model_from(files: Files, architectures: Sequence[type[Model]]) -> Model:
    """The weights come last, so that none is downloaded for a model that will be refused."""
    known: dict[str, Any] = {kind.layout.model_type: kind for kind in architectures}
    with reading(files, CONFIG) as content:
        config = json.loads(content)
        ours = config.get("fogwalk") or {"version": VERSION, "masked": True}
        if ours["version"] != VERSION:
            raise ValueError(f"it is of version {ours['version']}, from a newer Fogwalk")
        if not (kind := known.get(model_type := config.get("model_type"))):
            listed = " or ".join(map(repr, known))
            raise ValueError(f"its model_type is {model_type!r}, and only {listed} is read")
        sizes, size_of_vocabulary = kind.layout.sizes_in(config), config["vocab_size"]
    tokenizer = tokenizer_from(files, size_of_vocabulary)
    with reading(files, CONFIG):
        model: Model = kind(tokenizer, **sizes, blank=True)
        model.masked = bool(ours["masked"])
    shards = shards_in(files)
    with reading(files, TOKENIZER):
        if {shard.notes.get("vocabulary") for shard in shards} - {None, fingerprint(tokenizer)}:
            raise ValueError("it is the wrong vocabulary: the model was trained with other tokens")
    with blaming(WEIGHTS):
        load_weights(model, {name: shard for shard in shards for name in shard.header})
    return model


def tokenizer_from(files: Files, size: int) -> Tokenizer:
    settings: dict[str, Any] = {}
    for name in filter(files.__contains__, (SPECIAL_TOKENS, ADDED_TOKENS, TOKENIZER_CONFIG)):
        with reading(files, name) as content:
            check_settings(found := json.loads(content))
            settings |= {"added_special_tokens": [*found]} if name == ADDED_TOKENS else found
    with reading(files, TOKENIZER) as content:
        tokenizer = tokenizer_file.rebuild(json.loads(content), settings)
        if len(tokenizer) != size:
            raise ValueError(
                f"it is the wrong vocabulary, of {len(tokenizer):,} tokens where the model has "
                f"{size:,}"
            )
    return tokenizer


def shards_in(files: Files) -> list[Packed]:
    names, shards = [WEIGHTS], []
    if SHARDS in files and WEIGHTS not in files:
        with reading(files, SHARDS) as content:
            names = sorted(set(json.loads(content)["weight_map"].values()))
            if not all(map(SHARD.fullmatch, names)):
                raise ValueError("its shards are not named like model-00001-of-00002.safetensors")
    for name in names:
        with reading(files, name) as content:
            shards.append(Packed(content))
    return shards


def load_weights(model: Transformer, homes: dict[str, Packed]) -> None:
    """`homes` gives the shard that each tensor is in."""
    layout, wanted, blocks = model.layout, tensors(model), len(model.blocks)
    prefix = "" if next(iter(wanted)) in homes else layout.prefix

    def read(name: str, shape: Shape) -> Any:
        if name not in homes:
            raise ValueError(f"it has no {name}")
        return homes[name].read(name, shape)

    if any(prefix + name in homes for name in layout.names(blocks + 1).keys() - wanted.keys()):
        raise ValueError(f"it has more than the {blocks} blocks that {CONFIG} gives")
    for name, knobs in wanted.items():
        *rows, width = knobs[0].shape
        whole = read(prefix + name, (*rows, width * len(knobs)))
        if (twin := layout.tied.get(name, "")) in homes and read(twin, whole.shape) != whole:
            raise ValueError(f"its {twin} differs from its {name}, and only tied ones are read")
        parts: list[Any] = apart(whole, len(knobs))
        for knob, part in zip(knobs, parts, strict=True):
            knob.data = part
