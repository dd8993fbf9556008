"""An `MLP` as a JSON file: for each layer its activation, and each neuron's weights and bias."""

import json
import math
from collections.abc import Callable
from os import PathLike
from pathlib import Path
from typing import Any, TypeVar

from .files import write_file
from .value import Value

Network = TypeVar("Network")

FORMAT, VERSION = "fogwalk network", 1
NAMED: dict[str, Any] = {
    "none": None,
    "tanh": Value.tanh,
    "relu": Value.relu,
    "sigmoid": Value.sigmoid,
}
OWN = "own"  # code is never saved, so whoever loads the file has to bring the function


def save(model: Any, path: str | PathLike[str]) -> None:
    if not all(math.isfinite(knob.data) for knob in model.parameters()):
        raise ValueError("Some of this model's knobs are not finite numbers, so it was not saved.")
    saved = {"format": FORMAT, "version": VERSION, "layers": list(map(describe, model.layers))}
    saved |= {"dropout": model.dropout} if model.dropout else {}
    write_file(path, json.dumps(saved).encode() + b"\n")


def describe(layer: Any) -> dict[str, Any]:
    activation, *others = {neuron.activation for neuron in layer.neurons}
    if others:
        raise ValueError("To be saved, the neurons of a layer must share one activation.")
    return {
        "activation": next((name for name in NAMED if NAMED[name] is activation), OWN),
        "neurons": [[knob.data for knob in neuron.parameters()] for neuron in layer.neurons],
    }


def load(make: Callable[..., Network], path: str | PathLike[str], own: Any) -> Network:
    try:
        saved = json.loads(Path(path).expanduser().read_bytes())
        if saved["format"] != FORMAT:
            raise ValueError("it is of another format")
        if saved["version"] != VERSION:
            raise ValueError(f"it is of version {saved['version']}, and this reads {VERSION}")
        layers = saved["layers"]
        inputs = len(layers[0]["neurons"][0]) - 1
        sizes = [inputs, *(len(layer["neurons"]) for layer in layers)]
        model = make(sizes, dropout=saved.get("dropout", 0.0))
        fill(model, layers, own)
        return model
    except (ValueError, LookupError, TypeError) as error:
        reason = error if type(error) is ValueError else "it is damaged, or is some other file"
        raise ValueError(f"Cannot open {path} as a network: {reason}.") from None


def fill(model: Any, layers: list[dict[str, Any]], own: Any) -> None:
    for layer, saved in zip(model.layers, layers, strict=True):
        if saved["activation"] == OWN and not own:
            raise ValueError("it had an activation of your own. Use MLP.load(path, activation)")
        for neuron, numbers in zip(layer.neurons, saved["neurons"], strict=True):
            neuron.activation = {**NAMED, OWN: own}[saved["activation"]]
            if len(numbers) != len(neuron.parameters()) or not all(map(math.isfinite, numbers)):
                raise ValueError("a neuron has the wrong number of knobs, or one is not finite")
            for knob, number in zip(neuron.parameters(), numbers, strict=True):
                knob.data = float(number)
