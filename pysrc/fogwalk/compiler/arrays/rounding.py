"""Fills `Rounded` matrices from float32, a panel at a time."""

import math
from array import array
from collections.abc import Callable

from ..host import Instance
from ..memory import Memory
from ..wasm import PARAMETERS, integer
from .eight_bits import Rounding
from .program import Program
from .rounded import PANEL, Rounded, padded
from .schedule import Job
from .views import dense

ROWS_AT_ONCE = 32 * PANEL


class Rounder:
    def __init__(self, memory: Memory) -> None:
        self.memory = memory
        self.compiled: dict[int, tuple[Instance, int]] = {}

    def fill(self, matrix: Rounded, rows: "Callable[[int, int], array[float]]") -> None:
        """`rows(start, stop)` gives those neurons' weights."""
        instance, staging = self._compiled_for(matrix.inputs)
        depth, size = padded(matrix.inputs), 4 * PANEL * matrix.inputs
        scales = matrix.address + padded(matrix.neurons) * depth
        for start in range(0, matrix.neurons, ROWS_AT_ONCE):
            content = rows(start, min(start + ROWS_AT_ONCE, matrix.neurons)).tobytes()
            for at in range(0, len(content), size):
                first = start + at // size * PANEL
                instance.write(staging, content[at : at + size].ljust(size, b"\0"))
                instance.run(matrix.address + first * depth, scales + 4 * first)
        if not math.isfinite(sum(array("f", instance.read(scales, 4 * matrix.neurons)))):
            raise ValueError("some of its numbers are not finite")

    def _compiled_for(self, inputs: int) -> tuple[Instance, int]:
        if inputs not in self.compiled:
            program = Program(self.memory)
            staging = program.reserve(4 * PANEL * inputs)
            job = Job(Rounding(inputs), [dense(region, (1,)) for region in range(3)])
            panel, scales = PARAMETERS
            call = program.call(job, {0: panel, 1: scales, 2: integer(staging)})
            program.function().code.append(call)
            self.compiled[inputs] = program.start(), staging
        return self.compiled[inputs]
