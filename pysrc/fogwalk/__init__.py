"""A small autograd that reads in one sitting, and `fit`, which runs it compiled."""

from .compiler.trainer import fit
from .engine import (
    MLP,
    SGD,
    Adam,
    Layer,
    Momentum,
    Neuron,
    RMSProp,
    Value,
    cross_entropy,
    squared_error,
    train_step,
)

__all__ = [
    "MLP",
    "SGD",
    "Adam",
    "Layer",
    "Momentum",
    "Neuron",
    "RMSProp",
    "Value",
    "cross_entropy",
    "fit",
    "squared_error",
    "train_step",
]
