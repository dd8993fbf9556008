"""A frozen matrix in 8 bits: whole numbers from −127 to 127, and a scale for each neuron.

It passes for an array of neurons × inputs, but lives in a `Memory`, never in Python's heap. Its
neurons lie in panels of 16. A panel holds each one's weights for inputs 0 and 1, then for 2 and 3,
and so on. After the panels come the scales, as float32. Both sizes are padded with zeros to 16s.
"""

from array import array
from collections.abc import Iterable, Sequence
from copy import copy
from typing import Any

from ...engine.arrays import Array, Shape, Shaped, is_traced, make
from ..memory import Lease, Memory

PANEL = 16


def padded(size: int) -> int:
    return size + -size % PANEL


class Rounded(Shaped):
    """It starts as zeros. Its transpose shares its numbers, and `is_turned`."""

    __slots__ = ("address", "inputs", "is_turned", "lease", "neurons", "size")
    is_fixed = True  # so it is no knob

    def __init__(self, shape: Shape, memory: Memory) -> None:
        self.shape, self.is_mask, self.is_turned = shape, False, False
        self.neurons, self.inputs = shape
        self.size = padded(self.neurons) * (padded(self.inputs) + 4)  # in bytes
        self.lease = Lease(memory)
        self.address = self.lease.reserve(self.size)

    @property
    def memory(self) -> Memory:
        return self.lease.memory

    def row(self, neuron: int) -> "array[float]":
        """One neuron's weights, as the products see them."""
        if not 0 <= neuron < self.neurons:
            raise IndexError(f"A row is from 0 to {self.neurons - 1}, not {neuron}.")
        depth, within = padded(self.inputs), neuron % PANEL
        panel = array(
            "H", self.memory.read(self.address + (neuron - within) * depth, PANEL * depth)
        )
        scales = self.address + padded(self.neurons) * depth
        [scale] = array("f", self.memory.read(scales + 4 * neuron, 4))
        wholes = array("b", panel[within::PANEL].tobytes())[: self.inputs]
        return array("f", [scale * whole for whole in wholes])

    def rows(self, neurons: Iterable[float]) -> "array[float]":
        return array("f", b"".join(self.row(int(neuron)).tobytes() for neuron in neurons))

    def unrounded(self) -> Any:
        plain = Array(self.rows(range(self.neurons)), (self.neurons, self.inputs))
        return make("transpose", self.shape, [plain], (1, 0)) if self.is_turned else plain

    def make(self, operation: str, shape: Shape, operands: Sequence[Any], *detail: Any) -> Any:
        if operation == "transpose":
            twin = copy(self)
            twin.shape, twin.is_turned = shape, not self.is_turned
            return twin
        for operand in operands:
            if is_traced(operand) and not isinstance(operand, Rounded):
                return operand.make(operation, shape, operands, *detail)
        if operation == "gather" and not self.is_turned:
            return Array(self.rows(operands[1].numbers), shape)
        plain = [x.unrounded() if isinstance(x, Rounded) else x for x in operands]
        return make(operation, shape, plain, *detail)

    def __repr__(self) -> str:
        return f"Rounded(shape={self.shape})"
