"""The kernel for matrix products, where nearly all the time goes.

A tile of the result stays in registers while the depth is walked. Each number of the left array is
loaded into every lane, so any strides will do. The right array is read a panel of columns at a
time, and a panel is first copied together if its numbers lie far apart.
"""

import sys
from typing import NamedTuple

from ..symbols import Formula
from ..wasm import ZEROS, assign, integer, shuffle, simd
from .kernel import LANES, Kernel, Pointer, Pointers, lanes_of, moved
from .loops import COPY, Loop, put
from .views import Axis

MULTIPLY = Formula((("input", 0), ("input", 1), ("multiply", 0, 1)), (2,))
TILE = 8  # vectors of running sums: with their operands, they fit in 16 registers
PANEL = 4  # vectors across a tile: a whole cache line
NEARBY = 4096  # numbers: a panel that is spread over no more than this stays in the cache
# wasmtime loads a number into every lane by way of an integer register, which a shuffle beats.
SHUFFLES = sys.platform != "emscripten"


class Product(NamedTuple):
    """Strides are the target's, the left array's and the right array's."""

    stack: tuple[Axis, ...]
    down: Axis
    deep: Axis
    across: Axis
    adds: bool
    swapped: bool  # the arrays have changed places, to put the target's rows along the lanes

    def write(self, kernel: Kernel, pointers: Pointers) -> None:
        target, *pair = pointers
        pointers = [target, *(pair[::-1] if self.swapped else pair)]
        deep, (_, _, apart) = self.deep, self.across.strides
        with kernel.loops(pointers, self.stack) as matrices:
            for panel, width in kernel.pieces(matrices, self.across, LANES * PANEL):
                if apart != 1 or self.deep.size * self.deep.strides[2] > NEARBY:
                    panel, deep = self._gather(kernel, panel, width)
                for tile, height in kernel.pieces(panel, self.down, TILE // len(lanes_of(width))):
                    self._tile(kernel, tile, deep, height, width)

    def _gather(self, kernel: Kernel, at: Pointers, width: int) -> tuple[Pointers, Axis]:
        depth, (_, left_stride, right_stride) = self.deep
        row = LANES * len(lanes_of(width))
        copy = Pointer(integer(kernel.scratch(4 * depth * row)))
        across, along = Axis(width, (1, self.across.strides[2])), Axis(depth, (row, right_stride))
        for here, size in kernel.pieces([copy, at[2]], along, LANES):
            if size == LANES and right_stride == 1:
                copy_turned(kernel, here, across, row)
            else:
                with kernel.loop(here, along._replace(size=size)) as each:
                    Loop(COPY, (across,)).write(kernel, each)
        return [at[0], at[1], copy], Axis(depth, (0, left_stride, row))

    def _tile(self, kernel: Kernel, at: Pointers, deep: Axis, height: int, width: int) -> None:
        lanes = lanes_of(width)
        target_down, left_down, _ = self.down.strides
        sums = [[kernel.keep(ZEROS) for _ in lanes] for _ in range(height)]
        with kernel.loop(at, deep) as (_, left, right):
            columns = [kernel.keep(right.moved(LANES * n).load(1)) for n in range(len(lanes))]
            for row, totals in enumerate(sums):
                number = in_every_lane(kernel, left.moved(row * left_down))
                kernel.code += [
                    assign(total, simd("add", total, simd("multiply", number, column)))
                    for total, column in zip(totals, columns, strict=True)
                ]
        stride = self.across.strides[0]
        for row, totals in enumerate(sums):
            for n, total in enumerate(totals):
                target = at[0].moved(row * target_down + LANES * n * stride)
                put(kernel, target, total, stride, lanes[n], self.adds)


def copy_turned(kernel: Kernel, at: Pointers, across: Axis, row: int) -> None:
    """Four rows of a panel, from columns whose own numbers lie side by side."""

    def interleaved(vectors: list[bytes]) -> list[bytes]:
        pairs, halves = (vectors[0::2], vectors[1::2]), ((0, 4, 1, 5), (2, 6, 3, 7))
        return [kernel.keep(shuffle(a, b, half)) for a, b in pairs for half in halves]

    for first in range(0, across.size, LANES):
        columns = (min(first + n, across.size - 1) for n in range(LANES))
        square = [kernel.keep(moved(at, across, column)[1].load(1)) for column in columns]
        for n, vector in enumerate(interleaved(interleaved(square))):
            kernel.code.append(at[0].moved(n * row + first).store(vector, 1))


def in_every_lane(kernel: Kernel, pointer: Pointer) -> bytes:
    if not SHUFFLES:
        return kernel.keep(pointer.load(0))
    vector = kernel.keep(pointer.load(1))
    return kernel.keep(shuffle(vector, vector, [0] * LANES))


def product_kernel(axes: tuple[Axis, ...], adds: bool) -> Product | Loop:
    """Each axis is told by the one array that does not move along it."""
    swapped = any(target == 1 and left and not right for _, (target, left, right) in axes)
    turned = [Axis(size, (c, b, a) if swapped else (c, a, b)) for size, (c, a, b) in axes]
    stack, chosen = list(turned), []
    for still in 2, 0, 1:
        fitting = [a for a in stack if not a.strides[still] and a.strides.count(0) == 1]
        if not fitting:
            return Loop(MULTIPLY, axes, "sum", adds)
        chosen.append(max(fitting, key=lambda axis: (axis.strides[0] == 1, axis.size)))
        stack.remove(chosen[-1])
    down, deep, across = chosen
    if down.size < LANES or not (adds or all(axis.strides[0] for axis in stack)):
        return Loop(MULTIPLY, axes, "sum", adds)
    return Product(tuple(stack), down, deep, across, adds, swapped)
