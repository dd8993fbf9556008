"""The kernel for element-wise work, with a sum or a largest if the target is the smaller."""

import math
from functools import reduce
from typing import NamedTuple

from ..symbols import Formula
from ..vectors import Writer
from ..wasm import assign, shuffle, simd
from .kernel import LANES, Kernel, Pointer, Pointers, lanes_of, moved
from .views import Axis

COPY = Formula((("input", 0),), (0,))
ZERO = Formula((("constant", 0.0),), (0,))
PIECE = 4 * LANES  # numbers: several vectors, so that no instruction waits on the one before
COMBINE = {"sum": ("add", 0.0), "largest": ("larger", -math.inf)}  # each with what it starts from


class Loop(NamedTuple):
    """Strides are the target's, then each input's. Axes where the target's is 0 are reduced."""

    formula: Formula
    axes: tuple[Axis, ...]
    reduction: str = "sum"
    adds: bool = False  # to what the target holds

    def write(self, kernel: Kernel, pointers: Pointers) -> None:
        *others, lane = sorted(self.axes, key=suits_lanes) or [Axis(1, (1,) * len(pointers))]
        others = [axis for axis in self.axes if any(axis is other for other in others)]
        reduced = [axis for axis in others if not axis.strides[0]]
        with kernel.loops(pointers, [axis for axis in others if axis.strides[0]]) as here:
            if lane.strides[0]:
                self._keep_lanes(kernel, here, lane, reduced)
            else:
                self._reduce_lanes(kernel, here, lane, reduced)

    def _keep_lanes(self, kernel: Kernel, at: Pointers, lane: Axis, reduced: list[Axis]) -> None:
        combine, start = COMBINE[self.reduction]
        for piece, size in kernel.pieces(at, lane, PIECE):
            if reduced:
                totals = [kernel.keep(kernel.constant(start)) for _ in lanes_of(size)]
                with kernel.loops(piece, reduced) as here:
                    for total, new in zip(
                        totals, self._work(kernel, here, lane, size), strict=True
                    ):
                        kernel.code.append(assign(total, simd(combine, total, new)))
            else:
                totals = self._work(kernel, piece, lane, size)
            for index, lanes in enumerate(lanes_of(size)):
                target = moved(piece, lane, LANES * index)[0]
                put(kernel, target, totals[index], lane.strides[0], lanes, self.adds)

    def _reduce_lanes(self, kernel: Kernel, at: Pointers, lane: Axis, reduced: list[Axis]) -> None:
        combine, start = COMBINE[self.reduction]
        blank = kernel.constant(start)
        total = kernel.keep(blank)
        with kernel.loops(at, reduced) as here:
            for piece, size in kernel.pieces(here, lane, PIECE):
                vectors = self._work(kernel, piece, lane, size)
                if used := size % LANES:
                    kept = [*range(used), *range(LANES + used, 2 * LANES)]
                    vectors[-1] = shuffle(vectors[-1], blank, kept)
                together = reduce(lambda a, b: simd(combine, a, b), vectors)
                kernel.code.append(assign(total, simd(combine, total, together)))
        for partners in (2, 3, 0, 1), (1, 0, 3, 2):
            total = kernel.keep(simd(combine, total, shuffle(total, total, partners)))
        put(kernel, at[0], total, 0, 1, self.adds)

    def _work(self, kernel: Kernel, at: Pointers, lane: Axis, size: int) -> list[bytes]:
        """The formula's result for `size` numbers along the lanes' axis."""
        lanes = lanes_of(size)
        writer = Writer(kernel.function, kernel.constant, len(lanes))

        def load(position: int) -> object:
            pointer, stride = at[position + 1], lane.strides[position + 1]
            if not stride:
                return writer.repeated(pointer.load(0))
            starts = (pointer.moved(LANES * index * stride) for index in range(len(lanes)))
            return writer.keep([p.load(stride, n) for p, n in zip(starts, lanes, strict=True)])

        return list(writer.codes(self.formula.on_demand(load)[0]))


def put(
    kernel: Kernel, target: Pointer, vector: bytes, stride: int, lanes: int, adds: bool
) -> None:
    vector = simd("add", target.load(stride, lanes), vector) if adds else vector
    kernel.code.append(target.store(kernel.keep(vector), stride, lanes))


def suits_lanes(axis: Axis) -> tuple[float, int]:
    """Lanes should be full, and their numbers should lie side by side."""
    cost = 2 + sum(LANES if stride > 1 else 1 for stride in axis.strides)
    return min(axis.size, LANES) / cost, axis.strides.count(1)
