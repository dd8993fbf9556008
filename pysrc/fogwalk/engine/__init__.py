"""Values, networks, losses and optimizers, in plain Python with no dependencies."""

from .arrays import Array
from .functions import concatenate, maximum, minimum, stack, where
from .layers import Dense, LayerNorm, gelu, log_softmax, softmax, surprises
from .losses import cross_entropy, squared_error
from .module import Module
from .network import MLP, Layer, Neuron
from .optimizers import SGD, Adam, Diverged, Momentum, RMSProp
from .pacing import WarmThenCool
from .randomness import dropout, random_normal, random_uniform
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
    "concatenate",
    "cross_entropy",
    "dropout",
    "gelu",
    "log_softmax",
    "maximum",
    "minimum",
    "passages",
    "random_normal",
    "random_uniform",
    "softmax",
    "squared_error",
    "stack",
    "surprises",
    "train_step",
    "where",
]
