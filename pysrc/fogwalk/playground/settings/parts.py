"""What an experiment can be made of. An entry added here reaches controls, links and exports."""

import math
from collections.abc import Callable
from typing import NamedTuple

from ...datasets import CATALOGUE
from ...engine import SGD, Adam, Momentum, RMSProp, Value, network


class Feature(NamedTuple):
    label: str
    of: Callable[[float, float], float]
    source: str


class ActivationChoice(NamedTuple):
    label: str
    function: network.Activation
    source: str
    torch_module: str


class OptimizerChoice(NamedTuple):
    label: str
    make: type[SGD]
    torch_source: str


CLASS_PATTERNS = {key: entry.title for key, entry in CATALOGUE.items() if entry.classes}
NUMBER_PATTERNS = {key: entry.title for key, entry in CATALOGUE.items() if not entry.classes}

FEATURES = {
    "x": Feature("x", lambda x, y: x, "x"),
    "y": Feature("y", lambda x, y: y, "y"),
    "xSquared": Feature("x²", lambda x, y: x * x, "x * x"),
    "ySquared": Feature("y²", lambda x, y: y * y, "y * y"),
    "xTimesY": Feature("xy", lambda x, y: x * y, "x * y"),
    "sinX": Feature("sin x", lambda x, y: math.sin(x), "math.sin(x)"),
    "sinY": Feature("sin y", lambda x, y: math.sin(y), "math.sin(y)"),
}

ACTIVATIONS = {
    "tanh": ActivationChoice("Tanh", Value.tanh, "math.tanh(total)", "Tanh"),
    "relu": ActivationChoice("ReLU", Value.relu, "max(total, 0.0)", "ReLU"),
    "sigmoid": ActivationChoice(
        "Sigmoid", Value.sigmoid, "(1 + math.tanh(total / 2)) / 2", "Sigmoid"
    ),
    "linear": ActivationChoice("Linear", None, "total", "Identity"),
}

OPTIMIZERS = {
    "sgd": OptimizerChoice("Plain descent (SGD)", SGD, "SGD(model.parameters(), lr=RATE)"),
    "momentum": OptimizerChoice(
        "Momentum", Momentum, "SGD(model.parameters(), lr=RATE, momentum=0.9)"
    ),
    "rmsprop": OptimizerChoice(
        "RMSProp", RMSProp, "RMSprop(model.parameters(), lr=RATE, alpha=0.9)"
    ),
    "adam": OptimizerChoice("Adam", Adam, "Adam(model.parameters(), lr=RATE)"),
}
