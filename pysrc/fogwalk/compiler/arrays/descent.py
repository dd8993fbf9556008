"""The module that trains on arrays. It needs no Python: a thread or a web worker can run a part.

A batch is halved again and again into parts, which are numbered like a family tree: 1 is the whole,
and part n has the halves 2n and 2n + 1. The slopes of a part are always the sum of its halves',
so they are the same to the last bit whoever works out which.
"""

from collections.abc import Generator, Iterator, Sequence
from math import ceil

from .. import wasm
from ..turning import Rule
from ..update import Update
from ..wasm import INTEGER, Function, assign, integer, loop, plus
from .loops import COPY, ZERO, Loop
from .program import Program
from .schedule import Job, Output, Schedule, examples_to_a_pass, work_of
from .tracing import Node, memory_of
from .views import Axis, dense

MOST_PARTS = 16
WORK_TO_A_PART = 8_000_000  # operations: less would not pay for being handed to another core
WORK_TO_A_CALL = 2 * 10**9  # operations: a twentieth of a second, so that Ctrl+C is heard
QUEUE_BYTES = 2**18  # of batches to one call, which would otherwise cost more than a small step
FOUR = integer(4)


class Entry:
    """What `run(entry, argument)` does. All but STEPS work on the first batch in the queue."""

    STEPS = 0  # takes `argument` whole steps, one on each batch in the queue
    SLOPES = 1  # leaves the slopes of part `argument` at `slopes`, followed by its loss
    ADD = 2  # adds what is at `spare` to the slopes and the loss
    UPDATE = 3  # turns the knobs at pace number `argument`, and notes the loss under that number
    LOSS = 4  # like SLOPES for the whole batch, but only finds the loss


class ArrayDescent(Program):
    """A batch is each example's `width` numbers, then each one's share of the mean.

    If the model `draws` random numbers, each one's key follows.
    It is filled up to `capacity` examples with any that are valid, whose share is zero.
    """

    def __init__(
        self, nodes: Sequence[Node], batch_size: int, width: int, knobs: int, draws: bool
    ) -> None:
        super().__init__(memory_of(nodes))
        self.nodes, self.width = nodes, width
        self.to_a_pass = examples_to_a_pass(nodes, batch_size)
        self.passes = ceil(batch_size / self.to_a_pass)
        self.capacity = self.passes * self.to_a_pass
        self.work = work_of(nodes) * self.capacity
        parts = max(1, min(self.passes, MOST_PARTS, self.work // WORK_TO_A_PART))
        # Threads need a memory each, so a module that shares one stays on this thread.
        self.parts = 1 if self.lease else 2 ** (parts.bit_length() - 1)
        self.is_long = self.work > WORK_TO_A_CALL and not self.lease
        self.stop = self.reserve(4)  # while this is not 0, a long step skips the rest of its work
        self.batch_bytes = 4 * self.capacity * (width + 1 + draws)
        self.queued = max(1, QUEUE_BYTES // self.batch_bytes)
        self.queue = self.reserve(self.queued * self.batch_bytes)
        self.knobs, self.knob_bytes = self.reserve(4 * (knobs + 4)), 4 * knobs

    def write(self, slopes: Sequence[Output], loss: int, rule: Rule) -> Iterator[None]:
        self.update = update = Update(self, self.knobs, rule)
        depth = max(self.parts.bit_length() - 1, 1)
        self.spares = [self.reserve(update.array_bytes) for _ in range(depth)]
        totalled = [(loss, dense("slopes", (1,), update.turned))]
        learning = yield from self._write_pass([*slopes, *totalled])
        scoring = yield from self._write_pass(totalled)
        parts = {part: self.function() for part in range(1, 2 * self.parts)}
        for part, function in parts.items():
            self._write_part(function, part, parts, learning)
        self._write_run(parts, scoring, update.write())

    def _write_pass(self, totals: Sequence[Output]) -> Generator[None, None, Function]:
        """pass(its first example, that one's share, slopes) adds to the slopes."""
        schedule = Schedule(self.nodes, self.to_a_pass, totals)
        yield
        function = self.function(3)
        given = dict(zip(("examples", "shares", "slopes"), function.parameters, strict=True))
        given["keys"] = plus(given["shares"], integer(4 * self.capacity))
        calls = yield from self.calls(schedule, given | {"knobs": integer(self.knobs)})
        stop = wasm.load_integer(integer(self.stop))
        function.code += [wasm.if_equal(stop, 0, call) for call in calls] if self.is_long else calls
        return function

    def _write_part(
        self, function: Function, part: int, parts: dict[int, Function], learning: Function
    ) -> None:
        """part(batch, slopes)"""
        batch, slopes = function.parameters
        if part < self.parts:
            spare = integer(self.spares[part.bit_length() - 1])
            halves = parts[2 * part].call(batch, slopes), parts[2 * part + 1].call(batch, spare)
            function.code += [*halves, self._on_slopes(slopes, spare)]
        else:
            first, end = ((part - self.parts + n) * self.passes // self.parts for n in (0, 1))
            passes = self._passes(function, learning, batch, slopes, range(first, end))
            function.code += [self._on_slopes(slopes), passes]

    def _passes(
        self, caller: Function, one_pass: Function, batch: bytes, slopes: bytes, which: range
    ) -> bytes:
        at, size = caller.local(INTEGER), 4 * self.to_a_pass
        examples = plus(batch, wasm.times(at, integer(self.width)))
        shares = plus(plus(batch, at), integer(4 * self.capacity * self.width))
        each = loop(at, integer(which.stop * size), size, one_pass.call(examples, shares, slopes))
        return assign(at, integer(which.start * size)) + each

    def _on_slopes(self, *arrays: bytes) -> bytes:
        """Code that clears one array of slopes, or adds a second one to it."""
        size, adds = self.update.array_bytes // 4, len(arrays) > 1
        kernel = Loop(COPY if adds else ZERO, (Axis(size, (1,) * len(arrays)),), adds=adds)
        views = [dense(number, (size,)) for number in range(len(arrays))]
        return self.call(Job(kernel, views), dict(enumerate(arrays)))

    def _write_run(self, parts: dict[int, Function], scoring: Function, update: Function) -> None:
        queue, slopes = integer(self.queue), integer(self.update.slopes)
        add = self._on_slopes(slopes, integer(self.spares[0]))
        run = self.function()
        entry, argument = run.parameters
        step = run.local(INTEGER)
        batch = plus(queue, wasm.times(step, integer(self.batch_bytes)))
        whole_step = parts[1].call(batch, slopes), update.call(integer(0), wasm.times(step, FOUR))
        entries = {
            Entry.STEPS: loop(step, argument, 1, *whole_step),
            Entry.SLOPES: b"".join(
                wasm.if_equal(argument, part, parts[part].call(queue, slopes)) for part in parts
            ),
            Entry.ADD: add,
            Entry.UPDATE: update.call(integer(0), wasm.times(argument, FOUR)),
            Entry.LOSS: wasm.store_integer(integer(self.loss), integer(0))
            + self._passes(run, scoring, queue, slopes, range(self.passes)),
        }
        run.code += [wasm.if_equal(entry, number, code) for number, code in entries.items()]

    @property
    def loss(self) -> int:
        return self.update.slopes + 4 * self.update.turned

    def layout(self) -> dict[str, int]:
        """Addresses and sizes in bytes, for whoever runs the module without Python."""
        update = self.update
        return {
            "parts": self.parts,
            "queue": self.queue,
            "queued": self.queued,
            "batchBytes": self.batch_bytes,
            "knobs": self.knobs,
            "knobBytes": self.knob_bytes,
            "slopes": update.slopes,
            "slopeBytes": update.array_bytes,
            "spare": self.spares[0],
            "loss": self.loss,
            "settings": update.settings,
            "losses": update.losses,
            "stateBytes": self.spares[0],
        }
