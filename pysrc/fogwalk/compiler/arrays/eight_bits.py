"""The kernels for `Rounded` matrices: the product, picking rows, and the rounding itself.

A product first rounds each row of the left array to 16 bits. One instruction then multiplies two
inputs by their weights for four neurons. The sums are whole numbers, so they are exact.
"""

from collections.abc import Iterator
from typing import NamedTuple

from .. import wasm
from ..symbols import Formula
from ..wasm import INTEGER, ZEROS, assign, integer, simd
from .kernel import LANES, Kernel, Pointer, Pointers, lanes_of
from .loops import COPY, ZERO, Loop, put
from .products import MULTIPLY, in_every_lane
from .rounded import PANEL, padded
from .rows import row_number
from .views import Axis

SIZE = Formula((("input", 0), ("absolute", 0)), (1,))
PAIR = 2 * PANEL // 4  # the words that a panel gives to two inputs. Pointers count words of 4 bytes
MOST_IN_ALL = 16_000_000  # for the sizes of a row's whole numbers: 128 times this fits in 31 bits
TALLEST = 4  # rows of a tile, which is then half a panel wide
TRANSPOSED = bytes(word + byte for word in range(0, 16, 4) for byte in (0, 2, 1, 3))


class RoundedProduct(NamedTuple):
    """`left @ matrix.T`, or `left @ matrix` if it goes `back`, as a slope does.

    Strides are the target's and the left array's.
    """

    stack: tuple[Axis, ...]
    down: Axis
    deep: Axis
    across: Axis
    back: bool

    def write(self, kernel: Kernel, pointers: Pointers) -> None:
        *pair, matrix = pointers
        height, depth, width = self.down.size, padded(self.deep.size), padded(self.across.size)
        scales, record = matrix.moved(depth * width // 4), depth // 2 + LANES
        row, wholes, panel = scratches(kernel, depth + 2, height * record, PAIR * depth // 2)
        with kernel.loops(pair, self.stack) as (target, left):
            rows = Axis(height, (self.down.strides[1], record))
            with kernel.loop([left, wholes], rows) as (source, whole):
                self._round_row(kernel, source, scales, row, whole)
            # Of the target, the matrix and its scales, for each column of the result.
            by_column = self.across.strides[0], *((PAIR // 2, 0) if self.back else (depth // 4, 1))
            columns = Axis(self.across.size, by_column)
            for (out, weights, scale), size in kernel.pieces(
                [target, matrix, scales], columns, PANEL
            ):
                if self.back:
                    weights = self._transposed(kernel, weights, panel)
                down = Axis(height, (self.down.strides[0], record, 0, 0))
                for tile, tall in kernel.pieces([out, wholes, weights, scale], down, TALLEST):
                    for at, lanes in self._side_by_side(tile, tall, size):
                        self._tile(kernel, at, tall, lanes, record)

    def _round_row(
        self, kernel: Kernel, source: Pointer, scales: Pointer, row: Pointer, whole: Pointer
    ) -> None:
        """Leaves its 16-bit numbers, then their scale. Going back, the matrix's scales go in."""
        size, (_, stride) = self.deep
        fill_row(kernel, row, size, stride, source, *[scales] * self.back)
        scale = scale_of(kernel, row, padded(size), 2**15 - 1)
        along = Axis(padded(size) // 8, (8, LANES))
        with kernel.loop([row, whole], along) as (numbers, out):
            kernel.code.append(out.store(kernel.keep(eight_wholes(numbers, scale)), 1))
        kernel.code.append(whole.moved(padded(size) // 2).store(scale, 1))

    def _transposed(self, kernel: Kernel, weights: Pointer, panel: Pointer) -> Pointer:
        """A panel for 16 of the matrix's inputs, in which its neurons are the ones in pairs."""
        panels = Axis(
            padded(self.deep.size) // PANEL, (PAIR * padded(self.across.size) // 2, PAIR**2)
        )
        with kernel.loops([weights, panel], [panels, Axis(PAIR, (1, PAIR))]) as (source, out):
            for half in 0, LANES:
                words = kernel.keep(source.moved(half * PAIR).load(PAIR))
                turned = kernel.keep(simd("shuffle", words, words) + TRANSPOSED)
                kernel.code.append(out.moved(half).store(turned, 1))
        return panel

    def _side_by_side(
        self, at: Pointers, tall: int, size: int
    ) -> Iterator[tuple[Pointers, list[int]]]:
        (out, wholes, weights, scale), wide = at, PANEL if tall <= 2 else PANEL // 2
        for first in range(0, size, wide):
            here = out.moved(first * self.across.strides[0]), wholes, weights.moved(first // 2)
            yield [*here, scale.moved(first)], lanes_of(min(wide, size - first))

    def _tile(self, kernel: Kernel, at: Pointers, tall: int, lanes: list[int], record: int) -> None:
        out, wholes, weights, scales = at
        sums = [[kernel.keep(ZEROS) for _ in lanes] for _ in range(tall)]
        with kernel.loop([wholes, weights], Axis((record - LANES) // 2, (2, 2 * PAIR))) as here:
            for pair in 0, 1:
                left, right = here[0].moved(pair), here[1].moved(pair * PAIR)
                columns = [
                    kernel.keep(wasm.load_bytes(*right.moved(2 * n))) for n in range(len(lanes))
                ]
                for row, totals in enumerate(sums):
                    two = in_every_lane(kernel, left.moved(row * record))
                    kernel.code += [
                        assign(total, simd("add_integers", total, simd("dot", two, column)))
                        for total, column in zip(totals, columns, strict=True)
                    ]
        stride = self.across.strides[0]
        for row, totals in enumerate(sums):
            scale = kernel.keep(wholes.moved((row + 1) * record - LANES).load(1))
            for n, total in enumerate(totals):
                result = simd("multiply", simd("from_integers", total), scale)
                if not self.back:
                    result = simd("multiply", result, scales.moved(LANES * n).load(1))
                target = out.moved(row * self.down.strides[0] + LANES * n * stride)
                put(kernel, target, result, stride, lanes[n], adds=False)


class RoundedRows(NamedTuple):
    """Gathers rows. `outer` has the strides of the gathered rows and of the rows' numbers."""

    outer: tuple[Axis, ...]
    neurons: int
    inputs: int

    def write(self, kernel: Kernel, pointers: Pointers) -> None:
        gathered, matrix, numbers = pointers
        depth = padded(self.inputs)
        with kernel.loops([gathered, numbers], self.outer) as (out, number):
            row = kernel.keep(row_number(kernel, number, self.neurons), INTEGER)
            scales = wasm.plus(matrix.address(), wasm.times(row, integer(4)))
            scale = kernel.keep(Pointer(scales, padded(self.neurons) * depth).load(0))
            within = wasm.times(wasm.remainder(row, integer(PANEL)), integer(2 - depth))
            start = wasm.plus(wasm.plus(matrix.address(), wasm.times(row, integer(depth))), within)
            along = Axis(self.inputs, (1, PAIR // 2))
            for (target, source), size in kernel.pieces([out, Pointer(start)], along, LANES):
                pairs = (kernel.keep(wasm.load_bytes(*source.moved(at))) for at in (0, PAIR))
                wholes = simd("widen", wasm.shuffle(next(pairs), next(pairs), (0, 4, 0, 4)))
                put(
                    kernel,
                    target,
                    simd("multiply", simd("from_integers", wholes), scale),
                    1,
                    size,
                    False,
                )


class Rounding(NamedTuple):
    """Writes a panel and its scales, from 16 rows of float32."""

    inputs: int

    def write(self, kernel: Kernel, pointers: Pointers) -> None:
        depth = padded(self.inputs)
        [row] = scratches(kernel, depth + 2)
        # Two neurons share each word of the panel.
        with kernel.loop(pointers, Axis(PANEL // 2, (1, 2, 2 * self.inputs))) as (
            panel,
            scales,
            rows,
        ):
            for second in 0, 1:
                fill_row(kernel, row, self.inputs, 1, rows.moved(second * self.inputs))
                scale = scale_of(kernel, row, depth, 127)
                kernel.code.append(scales.moved(second).store(scale, 0, 1))
                with kernel.loop([row, panel], Axis(depth // 8, (8, 4 * PAIR))) as (numbers, out):
                    wholes = kernel.keep(eight_wholes(numbers, scale))
                    wholes = kernel.keep(simd("narrow_to_8", wholes, wholes))
                    for pair in range(4):
                        base, offset = out.moved(pair * PAIR)
                        kernel.code.append(
                            wasm.store_two_bytes(base, wholes, pair, offset + 2 * second)
                        )


def scratches(kernel: Kernel, *words: int) -> list[Pointer]:
    sizes = [padded(size) for size in words]
    start = Pointer(integer(kernel.scratch(4 * sum(sizes))))
    return [start.moved(sum(sizes[:n])) for n in range(len(sizes))]


def fill_row(kernel: Kernel, row: Pointer, size: int, stride: int, *sources: Pointer) -> None:
    """With the first source, times the second if there is one, and then with zeros."""
    along = Axis(size, (1, stride, 1)[: 1 + len(sources)])
    Loop(MULTIPLY if sources[1:] else COPY, (along,)).write(kernel, [row, *sources])
    if spare := padded(size) - size:
        Loop(ZERO, (Axis(spare, (1,)),)).write(kernel, [row.moved(size)])


def scale_of(kernel: Kernel, row: Pointer, size: int, largest: int) -> bytes:
    """What 1 is to stand for, so that no number passes `largest` and no sum can overflow.

    It is not a number if any of the row's is not, and so the news carries on.
    """
    found = []
    for place, (reduction, limit) in enumerate([("largest", largest), ("sum", MOST_IN_ALL)]):
        result = row.moved(size + place)
        Loop(SIZE, (Axis(size, (0, 1)),), reduction).write(kernel, [result, row])
        found.append(simd("divide", result.load(0), kernel.constant(limit)))
    return kernel.keep(simd("larger", found[1], found[0]))


def eight_wholes(numbers: Pointer, scale: bytes) -> bytes:
    """As 16-bit numbers. A scale of 0 gives 0 ÷ 0, which becomes 0."""
    halves = (simd("divide", numbers.moved(at).load(1), scale) for at in (0, LANES))
    return simd("narrow_to_16", *(simd("to_integers", simd("nearest", x)) for x in halves))
