"""Values, networks, losses and optimizers, in plain Python with no dependencies."""

from .losses import cross_entropy, squared_error
from .network import MLP, Layer, Neuron
from .optimizers import SGD, Adam, Momentum, RMSProp
from .training import train_step
from .value import Value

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
    "squared_error",
    "train_step",
]
