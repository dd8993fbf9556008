"""Neurons, layers of neurons, and stacks of layers."""

from collections.abc import Callable, Sequence
from itertools import pairwise
from operator import mul
from os import PathLike
from random import Random

from .module import Module
from .randomness import dropout, require_share
from .value import Value

Inputs = Sequence[Value | float]
Activation = Callable[[Value], Value] | None


class Weight(Value):
    """A knob that scales an input. Penalties shrink these, and leave biases alone."""

    __slots__ = ()


class Neuron(Module):
    """Weighs its inputs, adds a bias, and squashes the total."""

    def __init__(
        self, inputs: int, activation: Activation = Value.tanh, random: Random | None = None
    ) -> None:
        if activation is not None and not callable(activation):
            raise TypeError(f"An activation is a function, like Value.relu, not {activation!r}.")
        random = random or Random()
        # More inputs, smaller weights: the total then starts out about the same size.
        self.weights = [Weight(random.gauss(0, 1) * (1 / inputs) ** 0.5) for _ in range(inputs)]
        self.bias = Value(0.0)
        self.activation = activation

    def __call__(self, inputs: Inputs) -> Value:
        if len(inputs) != len(self.weights):
            raise ValueError(f"Expected {len(self.weights)} inputs, but got {len(inputs)}.")
        total: Value = sum(map(mul, self.weights, inputs), self.bias)
        return self.activation(total) if self.activation else total

    def parameters(self) -> list[Value]:
        return [*self.weights, self.bias]


class Layer(Module):
    """Several neurons that look at the same inputs."""

    def __init__(
        self,
        inputs: int,
        neurons: int,
        activation: Activation = Value.tanh,
        random: Random | None = None,
    ) -> None:
        self.neurons = [Neuron(inputs, activation, random) for _ in range(neurons)]

    def __call__(self, inputs: Inputs) -> list[Value]:
        return [neuron(inputs) for neuron in self.neurons]

    def parameters(self) -> list[Value]:
        return [knob for neuron in self.neurons for knob in neuron.parameters()]


class MLP(Module):
    """Layers in a row: `MLP([2, 8, 1])` has 2 inputs, 8 hidden neurons and 1 raw score."""

    def __init__(
        self,
        sizes: Sequence[int],
        seed: int | str = 0,
        activation: Activation = Value.tanh,
        dropout: float = 0.0,
    ) -> None:
        require_sizes(sizes, seed)
        self.dropout = require_share(dropout)  # of the hidden neurons, silenced at each step
        random = Random(seed)
        *hidden, last = pairwise(sizes)
        self.layers = [Layer(*shape, activation, random) for shape in hidden]
        self.layers.append(Layer(*last, None, random))

    def __call__(self, inputs: Inputs) -> Value | list[Value]:
        """The score, or a list of scores if the last layer has several neurons."""
        scores = self.outputs(inputs)[-1]
        return scores[0] if len(scores) == 1 else scores

    def outputs(self, inputs: Inputs) -> list[list[Value]]:
        """What every neuron says, layer by layer."""
        said: list[list[Value]] = []
        for layer in self.layers:
            said.append(layer(dropout(said[-1], self.dropout) if said else inputs))
        return said

    def parameters(self) -> list[Value]:
        return [knob for layer in self.layers for knob in layer.parameters()]

    def save(self, path: str | PathLike[str]) -> None:
        from . import network_file  # few pages save a network, and all pay for an import

        network_file.save(self, path)

    @staticmethod
    def load(path: str | PathLike[str], activation: Activation = None) -> "MLP":
        from . import network_file

        return network_file.load(MLP, path, activation)


def require_sizes(sizes: Sequence[int], then: object) -> None:
    if isinstance(sizes, int):  # as micrograd has it
        rest = then if isinstance(then, list | tuple) else [8, 1]
        raise TypeError(f"The number of inputs goes in the list of sizes: MLP({[sizes, *rest]}).")
    if len(sizes) < 2 or min(sizes) < 1:
        raise ValueError(f"Give two or more sizes of at least 1, like [2, 8, 1], not {sizes}.")
