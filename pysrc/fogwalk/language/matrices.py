"""A layer with no bias, whose matrix may be rounded to 8 bits, and may wear a patch."""

from random import Random

from ..compiler.arrays.rounded import Rounded
from ..compiler.arrays.rounding import Rounder
from ..compiler.memory import Memory
from ..engine import Value
from ..engine.layers import noise
from ..engine.module import Module
from ..engine.network import Weight


class Matrices:
    """Makes one model's matrices. With no `seed` they are zeros, to be loaded over."""

    def __init__(self, bits: int, seed: int | str | None) -> None:
        self.random = None if seed is None else Random(seed)
        self.rounder = Rounder(Memory()) if bits == 8 else None

    def __call__(self, neurons: int, inputs: int) -> Value:
        if not self.rounder:
            return Weight(noise((neurons, inputs), 0.02, self.random))
        matrix = Rounded((neurons, inputs), self.rounder.memory)
        if self.random:
            self.rounder.fill(
                matrix, lambda a, b: noise((b - a, inputs), 0.02, self.random).numbers
            )
        return Value(matrix)


class Patch(Module):
    """LoRA: a few numbers are read from each row, and then spread out over the layer's neurons."""

    def __init__(self, down: Value, up: Value, strength: float) -> None:
        self.down, self.up, self.strength = down, up, strength

    def __call__(self, rows: Value) -> Value:
        return (rows @ self.down.swap() * self.strength) @ self.up.swap()


class Linear(Module):
    """A row of weights for each neuron."""

    def __init__(self, inputs: int, neurons: int, new: Matrices) -> None:
        self.weights = new(neurons, inputs)
        self.patch: Patch | None = None

    def __call__(self, rows: Value) -> Value:
        totals = rows @ self.weights.swap()
        return totals + self.patch(rows) if self.patch else totals
