"""Values, networks, losses and optimizers, in plain Python with no dependencies."""

from .arrays import Array
from .layers import Dense, LayerNorm, gelu, softmax, surprises
from .losses import cross_entropy, squared_error
from .module import Module
from .network import MLP, Layer, Neuron
from .optimizers import SGD, Adam, Diverged, Momentum, RMSProp
from .pacing import WarmThenCool
from .texts import passages
from .training import train_step
from .value import Value

__all__ = [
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
    "Value",
    "WarmThenCool",
    "cross_entropy",
    "gelu",
    "passages",
    "softmax",
    "squared_error",
    "surprises",
    "train_step",
]
