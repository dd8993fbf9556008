"""The kernel that gathers rows of a table, or adds them `back` where they came from."""

from typing import NamedTuple

from .. import wasm
from ..wasm import INTEGER, integer, simd
from .kernel import Kernel, Pointer, Pointers
from .loops import COPY, Loop
from .views import Axis


class Rows(NamedTuple):
    outer: tuple[
        Axis, ...
    ]  # with the strides of the gathered rows, the table and the rows' numbers
    inner: tuple[Axis, ...]  # along one row
    length: int  # of the table
    stride: int
    back: bool

    def write(self, kernel: Kernel, pointers: Pointers) -> None:
        with kernel.loops(pointers, self.outer) as (gathered, table, number):
            offset = wasm.times(row_number(kernel, number, self.length), integer(4 * self.stride))
            found = Pointer(kernel.keep(wasm.plus(table.address(), offset), INTEGER))
            copy = Loop(COPY, self.inner, adds=self.back)
            copy.write(kernel, [found, gathered] if self.back else [gathered, found])


def row_number(kernel: Kernel, number: Pointer, length: int) -> bytes:
    """A bad index is refused only once its step is over, so it must do no harm meanwhile."""
    row = simd("larger", number.load(0), wasm.ZEROS)
    return wasm.first_lane_as_integer(simd("smaller", row, kernel.constant(length - 1)))
