"""`train_step`, compiled: the same model, loss, `backward` and optimizer, traced once."""

from array import array
from collections.abc import Iterator, Sequence
from copy import copy
from typing import Any, NamedTuple

from ..engine import SGD, cross_entropy
from ..engine.losses import Loss
from ..engine.network import Weight
from ..engine.training import Model, Point, batches
from .checks import check_optimizer, check_points
from .descent import MOST_STEPS, Descent
from .machine import floats
from .plan import make_plan
from .symbols import Formula, Trace, TraceError, trace

WORK_PER_CALL = 10**9  # points × knobs: a fraction of a second, so that Ctrl+C is heard


def fit(
    model: Model,
    points: Sequence[Point],
    optimizer: SGD,
    steps: int = 1000,
    loss: Loss = cross_entropy,
    batch_size: int | None = None,
) -> list[float]:
    """Take `steps` steps like `train_step`, compiled, and return the loss before each.

    With a `batch_size`, each step takes the next that many points, round and round.
    """
    if steps < 0 or steps % 1:
        raise ValueError(f"Cannot take {steps} steps.")
    trainer = Trainer(model, points, optimizer, loss, batch_size)
    if not steps:
        return []
    try:
        return trainer.run(int(steps))
    finally:
        trainer.store()


class Snapshot(NamedTuple):
    arrays: tuple[bytes, ...]
    next_batch: int


class Trainer:
    """Training that is picked up again and again, as on every frame of a figure.

    It works on its own copy of the knobs: `store` writes that to the model and the optimizer, and
    `load` reads it from them. The optimizer's rate and penalties are read on every `run`.
    """

    def __init__(
        self,
        model: Model,
        points: Sequence[Point],
        optimizer: SGD,
        loss: Loss = cross_entropy,
        batch_size: int | None = None,
    ) -> None:
        self.batches = batches(points, batch_size)
        check_points(model, points, loss)
        check_optimizer(model, optimizer)
        self.model, self.optimizer, self.loss = model, optimizer, loss
        self.knobs = list(dict.fromkeys([*optimizer.knobs, *model.parameters()]))
        self.next_batch = 0
        self.ready = False
        self.compiling = self._compile()

    def prepare(self) -> bool:
        """Do the next part of compiling, so a page can stay responsive. True once it is done."""
        next(self.compiling, None)
        return self.ready

    def run(self, steps: int) -> list[float]:
        """Take steps, one batch each, and return each batch's loss before its step."""
        for _ in self.compiling:
            pass
        descent, optimizer = self.descent, self.optimizer
        rates = [rate for rate in (optimizer.rate, optimizer.l1, optimizer.l2) for _ in range(4)]
        descent.instance.write(descent.rates, floats(rates))
        most = min(MOST_STEPS, WORK_PER_CALL // (len(self.batches[0]) * len(self.knobs) + 1) + 1)
        losses: list[float] = []
        for done in range(0, steps, most):
            count = min(most, steps - done)
            descent.instance.run(self.next_batch, count)
            self.next_batch = (self.next_batch + count) % len(self.batches)
            losses += self._read(descent.losses, count)
        return losses

    def numbers(self) -> Sequence[float]:
        """The knobs as they stand now, in the optimizer's order. Quick enough for every frame."""
        if not self.ready:
            return [knob.data for knob in self.knobs]
        return self._read(self.descent.knobs, len(self.knobs))

    def store(self) -> None:
        if not self.ready:
            return
        turned = self.optimizer.knobs
        data, slopes, *memories = (self._read(start, len(turned)) for start in self._arrays())
        for knob, number, slope in zip(turned, data, slopes, strict=True):
            knob.data, knob.grad = number, slope
        if memories:
            self.optimizer.memories = list(zip(*memories, strict=True))

    def load(self) -> None:
        if not self.ready:
            return
        data = [knob.data for knob in self.knobs]
        slopes = [knob.grad for knob in self.optimizer.knobs]
        columns = data, slopes, *zip(*self.optimizer.memories, strict=True)
        for start, column in zip(self._arrays(), columns, strict=True):
            self.descent.instance.write(start, floats(column))

    def snapshot(self) -> Snapshot:
        """Where training stands, to `restore` later. The trainer must be ready."""
        read, size = self.descent.instance.read, 4 * len(self.optimizer.knobs)
        return Snapshot(tuple(read(start, size) for start in self._arrays()), self.next_batch)

    def restore(self, snapshot: Snapshot) -> None:
        for start, content in zip(self._arrays(), snapshot.arrays, strict=True):
            self.descent.instance.write(start, content)
        self.next_batch = snapshot.next_batch

    def _arrays(self) -> list[int]:
        return [self.descent.knobs, self.descent.slopes, *self.descent.memories]

    def _read(self, address: int, count: int) -> "array[float]":
        return array("f", self.descent.instance.read(address, 4 * count))

    def _compile(self) -> Iterator[None]:
        slopes = self._trace_slopes()
        yield
        plan = make_plan(slopes, totalled=True)
        yield
        self.descent = Descent(plan, self._trace_turn(), len(self.knobs), self.batches)
        penalised = floats(isinstance(knob, Weight) for knob in self.optimizer.knobs)
        self.descent.instance.write(self.descent.penalised, penalised)
        self.ready = True
        self.load()

    def _trace_slopes(self) -> Formula:
        record = Trace()
        *inputs, answer, share = record.inputs(len(self.batches[0][0][0]) + 2)
        with record.watching(self.knobs):
            part = self.loss(self.model(inputs), answer) * share  # one point's part of the mean
            part.backward()
            return record.formula([*(knob.grad for knob in self.optimizer.knobs), part])

    def _trace_turn(self) -> Formula:
        twin = copy(self.optimizer)

        def turn(*symbols: Any) -> list[float]:
            twin.rate, twin.l1, twin.l2, knob, slope, penalised, *memory = symbols
            knob, remembered = twin.turn(knob, slope, penalised, tuple(memory))
            return [knob, *remembered]

        first, second = (trace(turn, 6 + len(twin.blank_memory)) for _ in range(2))
        if first != second:
            raise TraceError("To be compiled, an optimizer must keep what changes in its memory.")
        return first
