"""Low-rank patches (LoRA) on a Llama's layers, and their files, which are those of `peft`."""

import json
import math
from collections.abc import Mapping, Sequence
from random import Random
from typing import Any

from ..engine.layers import filled, noise
from ..engine.network import Weight
from ..engine.safetensors import Packed, pack
from .folders import ADAPTER, ADAPTER_WEIGHTS, Files, reading
from .layout import LLAMA_LAYERS
from .matrices import Linear, Patch
from .model_files import as_json, part_at

Patches = dict[str, Patch]  # by the way to their layer, such as "blocks.0.attention.value"

VERSION = 1
USUAL_LAYERS = ("attention.value", "narrow")
MOST_RANK = 64
PREFIX = "base_model.model."
UNSUPPORTED = (
    *("use_dora", "use_qalora", "lora_bias", "fan_in_fan_out", "rank_pattern", "alpha_pattern"),
    *("modules_to_save", "layer_replication", "alora_invocation_tokens", "trainable_token_indices"),
)


def new(model: Any, rank: int = 4, seed: int = 0, layers: Sequence[str] = USUAL_LAYERS) -> Patches:
    """For these layers of every block. They change nothing until they have been tuned."""
    if not isinstance(rank, int) or not 1 <= rank <= MOST_RANK:
        raise ValueError(f"The rank is a whole number from 1 to {MOST_RANK}, not {rank!r}.")
    random, patches = Random(seed), {}
    for way in (f"blocks.{n}.{layer}" for n in range(len(model.blocks)) for layer in layers):
        neurons, inputs = part_at(model, way).weights.shape
        down = noise((rank, inputs), (3 * inputs) ** -0.5, random)  # the spread that peft gives
        patches[way] = Patch(Weight(down), Weight(filled((neurons, rank))), strength=1.0)
    return patches


def worn_by(model: Any) -> Patches:
    return {way: layer.patch for way, layer in layers_of(model).items() if layer.patch}


def put_on(model: Any, patches: Patches) -> None:
    """In place of any others."""
    for way, layer in layers_of(model).items():
        layer.patch = patches.get(way)


def take_off(model: Any) -> Patches:
    patches = worn_by(model)
    put_on(model, {})
    return patches


def layers_of(model: Any) -> dict[str, Linear]:
    ways = (f"blocks.{n}.{ours}" for n in range(len(model.blocks)) for ours in LLAMA_LAYERS)
    return {way: part_at(model, way) for way in ways}


def their_name(way: str) -> str:
    _, block, layer = way.split(".", 2)
    return f"model.layers.{block}.{LLAMA_LAYERS[layer]}"


def tensor_names(way: str) -> list[str]:
    return [f"{PREFIX}{their_name(way)}.lora_{half}.weight" for half in "AB"]


def to_files(patches: Patches, base: str) -> dict[str, bytes]:
    """`base` is the model that they are for: its name on Hugging Face, or its folder."""
    if len(kinds := {(len(patch.down), patch.strength) for patch in patches.values()}) != 1:
        raise ValueError("To be saved, there must be patches, all of one rank and one strength.")
    [(rank, strength)] = kinds
    arrays: dict[str, Any] = {}
    for way, patch in patches.items():
        arrays.update(zip(tensor_names(way), (patch.down.data, patch.up.data), strict=True))
    if not all(math.isfinite(sum(each.numbers)) for each in arrays.values()):
        raise ValueError("Some of these patches' knobs are not finite, so they were not saved.")
    config = {
        "peft_type": "LORA",
        "task_type": "CAUSAL_LM",
        "base_model_name_or_path": base,
        "r": rank,
        "lora_alpha": rank * strength,
        "target_modules": list(map(their_name, patches)),
    }
    return {ADAPTER: as_json(config), ADAPTER_WEIGHTS: pack(arrays, {"fogwalk": str(VERSION)})}


def base_of(files: Files) -> str:
    with reading(files, ADAPTER) as content:
        check_config(config := json.loads(content))
        if not isinstance(base := config.get("base_model_name_or_path"), str) or not base:
            raise ValueError("it does not say which model it is for")
        return base


def check_config(config: Mapping[str, Any]) -> None:
    if config["peft_type"] != "LORA":
        raise ValueError(f"its peft_type is {config['peft_type']!r}, and only 'LORA' is read")
    for option in filter(config.get, UNSUPPORTED):
        raise ValueError(f"it asks for {option}, which is not supported")
    # The other ways to start a patch also change the weights beneath it.
    if (start := config.get("init_lora_weights", True)) not in (True, False, "gaussian"):
        raise ValueError(f"its init_lora_weights is {start!r}, which is not supported")


def from_files(files: Files, model: Any) -> Patches:
    with reading(files, ADAPTER) as content:
        check_config(config := json.loads(content))
        if (rank := config["r"]) < 1:
            raise ValueError(f"its rank is {rank}")
        strength = config["lora_alpha"] / (rank**0.5 if config.get("use_rslora") else rank)
    with reading(files, ADAPTER_WEIGHTS) as content:
        packed, patches = Packed(content), {}
        if (version := packed.notes.get("fogwalk", str(VERSION))) != str(VERSION):
            raise ValueError(f"it is of version {version}, from a newer Fogwalk")
        for way, layer in layers_of(model).items():
            (down, up), (neurons, inputs) = tensor_names(way), layer.weights.shape
            if down in packed.header:
                halves = packed.read(down, (rank, inputs)), packed.read(up, (neurons, rank))
                patches[way] = Patch(Weight(halves[0]), Weight(halves[1]), strength)
        for name in sorted(
            packed.header.keys() - {x for way in patches for x in tensor_names(way)}
        ):
            raise ValueError(f"this model has no place for its {name}")
    return patches
