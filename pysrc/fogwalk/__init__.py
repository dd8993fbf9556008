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
    concatenate,
    cross_entropy,
    dropout,
    gelu,
    hints,
    log_softmax,
    maximum,
    minimum,
    passages,
    random_normal,
    random_uniform,
    softmax,
    squared_error,
    stack,
    surprises,
    train_step,
    where,
)
from .engine.showing import Shown

if TYPE_CHECKING:
    from .engine.convolution import Conv, max_pool
    from .language.gpt import GPT
    from .language.llama import Llama
    from .language.rewards import reinforce
    from .language.tokenizer import Tokenizer

ON_DEMAND = {  # most pages never need these, and all pay for an import
    "Conv": ".engine.convolution",
    "max_pool": ".engine.convolution",
    "GPT": ".language.gpt",
    "reinforce": ".language.rewards",
    "Llama": ".language.llama",
    "Tokenizer": ".language.tokenizer",
}


def __getattr__(name: str) -> Any:
    if name in hints.NAMES:  # an import would throw an AttributeError's words away
        raise ImportError(f"Fogwalk has no `{name}`. Write {hints.NAMES[name]}.")
    if name not in ON_DEMAND:
        raise AttributeError(f"module 'fogwalk' has no attribute {name!r}")
    return getattr(import_module(ON_DEMAND[name], __name__), name)


def in_a_notebook(thing: object) -> str | None:
    from .draw.notebook import as_html

    return as_html(thing)


Shown.as_html = in_a_notebook

__all__ = [
    "GPT",
    "MLP",
    "SGD",
    "Adam",
    "Array",
    "Conv",
    "Dense",
    "Diverged",
    "Layer",
    "LayerNorm",
    "Llama",
    "Module",
    "Momentum",
    "Neuron",
    "RMSProp",
    "Tokenizer",
    "Value",
    "WarmThenCool",
    "concatenate",
    "cross_entropy",
    "dropout",
    "fit",
    "gelu",
    "log_softmax",
    "max_pool",
    "maximum",
    "mean_loss",
    "minimum",
    "passages",
    "predict",
    "random_normal",
    "random_uniform",
    "reinforce",
    "softmax",
    "squared_error",
    "stack",
    "surprises",
    "train_step",
    "where",
]
