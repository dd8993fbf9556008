"""The module that trains: for each step, total the slopes over a batch, then turn the knobs."""

from array import array
from collections.abc import Sequence
from itertools import accumulate
from typing import Any

from ..engine.training import Point
from . import wasm
from .machine import Machine
from .module import floats
from .plan import Plan
from .turning import Rule
from .update import Update, add_lanes
from .vectors import Writer
from .wasm import INTEGER, VECTOR_BYTES, assign, integer, load, loop, plus, store


class Descent:
    """`plan` gives the slope of each turned knob, then the loss."""

    def __init__(
        self, plan: Plan, rule: Rule, knobs: int, batches: Sequence[Sequence[Point]]
    ) -> None:
        self.machine = machine = Machine(plan, knobs + 4, len(batches[0]))
        self.update = Update(machine, machine.knobs, rule)
        self.totals = machine.reserve(4 * self.update.array_bytes)
        self._write_run(self._write_step(batches), len(batches))

    def _write_run(self, step: wasm.Function, batches: int) -> None:
        """run(first batch, steps). Kept bare, since a browser optimizes it only between calls."""
        run = self.machine.function()
        first_batch, steps = run.parameters
        count = run.local(INTEGER)
        batch = wasm.remainder(plus(first_batch, count), integer(batches))
        run.code.append(loop(count, steps, 1, step.call(batch, count)))

    def _write_step(self, batches: Sequence[Sequence[Point]]) -> wasm.Function:
        machine = self.machine
        columns, starts = lay_out(batches, machine.points)
        addresses, table = list(map(machine.place, columns)), machine.place(starts)
        self.columns = addresses
        step = machine.function()
        batch, count = step.parameters
        tile, end = step.local(INTEGER), step.local(INTEGER)
        entry = wasm.times(batch, integer(4))
        totals = [self.totals + VECTOR_BYTES * n for n in range(self.update.turned + 1)]
        one_tile = machine.run_tile(tile, addresses), machine.add_to_totals(totals)
        step.code += [
            assign(tile, wasm.load_integer(entry, table)),
            assign(end, wasm.load_integer(entry, table + 4)),
            loop(tile, end, machine.row_bytes, *one_tile),
            self.update.write(self._gather).call(integer(0), wasm.times(count, integer(4))),
        ]
        return step

    def _gather(self, writer: Writer, at: bytes) -> Any:
        """Four knobs' totals, each spread over four lanes, become one vector of four slopes."""
        four = wasm.times(at, integer(4))
        offsets = range(self.totals, self.totals + 4 * VECTOR_BYTES, VECTOR_BYTES)
        slopes = add_lanes(writer, *writer.keep([load(four, offset) for offset in offsets]).names)
        writer.function.code += [store(four, wasm.ZEROS, offset) for offset in offsets]
        return slopes


def lay_out(batches: Sequence[Sequence[Point]], tile: int) -> tuple[list[bytes], bytes]:
    """Columns of inputs, answers and shares of the mean, and where each batch starts in them.

    A batch is padded to whole tiles with copies of a point, whose share is zero.
    """
    points: list[Point] = []
    shares: list[float] = []
    for batch in batches:
        padding = -len(batch) % tile
        points += [*batch, *[batch[-1]] * padding]
        shares += [1 / len(batch)] * len(batch) + [0.0] * padding
    inputs, answers = zip(*points, strict=True)
    columns = [*zip(*inputs, strict=True), answers, shares]
    starts = accumulate((4 * (len(batch) + -len(batch) % tile) for batch in batches), initial=0)
    return list(map(floats, columns)), array("I", starts).tobytes()
