"""A small autograd that reads in one sitting, and `fit`, which runs it compiled."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from .compiler.fitting import fit
from .compiler.scoring import mean_loss, predict
from .engine import (
    MLP,
    SGD,
    Adam,
    Array,
    Dense,
    Diverged,
    Layer,
    LayerNorm,
    Module,
    Momentum,
    Neuron,
    RMSProp,
    Value,
    WarmThenCool,
    cross_entropy,
    gelu,
    passages,
    softmax,
    squared_error,
    surprises,
    train_step,
)

if TYPE_CHECKING:
    from .language.gpt import GPT
    from .language.tokenizer import Tokenizer

ON_DEMAND = {  # most pages never need these, and all pay for an import
    "GPT": ".language.gpt",
    "Tokenizer": ".language.tokenizer",
}


def __getattr__(name: str) -> Any:
    if name not in ON_DEMAND:
        raise AttributeError(f"module 'fogwalk' has no attribute {name!r}")
    return getattr(import_module(ON_DEMAND[name], __name__), name)


__all__ = [
    "GPT",
    "MLP",
    "SGD",
    "Adam",
    "Array",
    "Dense",
    "Diverged",
    "Layer",
    "LayerNorm",
    "Module",
    "Momentum",
    "Neuron",
    "RMSProp",
    "Tokenizer",
    "Value",
    "WarmThenCool",
    "cross_entropy",
    "fit",
    "gelu",
    "mean_loss",
    "passages",
    "predict",
    "softmax",
    "squared_error",
    "surprises",
    "train_step",
]
