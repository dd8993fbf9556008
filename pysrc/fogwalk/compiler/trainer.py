"""`train_step`, compiled. A `Trainer` decides what each step is given; a back end takes it."""

import math
from array import array
from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, NamedTuple, cast

from ..engine import SGD, cross_entropy
from ..engine.batches import Batches
from ..engine.losses import Loss
from ..engine.pacing import steady
from ..engine.training import Model, Point
from .backend import Backend
from .checks import check_optimizer
from .choosing import takes_arrays, until_it_needs_arrays
from .knobs import flat, has_arrays
from .scalars import ScalarBackend

if TYPE_CHECKING:
    from .arrays.backend import ArrayBackend


class Snapshot(NamedTuple):
    arrays: tuple[bytes, ...]  # as `Backend.read` gives them
    steps: int

    def is_finite(self) -> bool:
        knobs, _, *state = self.arrays
        return all(map(is_finite, (knobs, *state)))


def is_finite(content: bytes) -> bool:
    top_bytes = content[3::4]  # only these two begin an infinity, a nan, or a number above 1e38
    is_suspect = 0x7F in top_bytes or 0xFF in top_bytes
    return not is_suspect or math.isfinite(sum(memoryview(content).cast("f")))


class Trainer:
    """Training that is picked up again and again, as on every frame of a figure.

    It works on its own copy of the knobs: `store` writes that to the model and the optimizer, and
    `load` reads it from them. The optimizer's rate and penalties are read on every `run`.
    The count of steps alone picks the batch and the pace, so a run is the same however it is cut.
    Batches are in the points' own order, unless there is a `seed` to shuffle them with.
    The seed also decides the model's random numbers, if it draws any.
    """

    def __init__(
        self,
        model: Model,
        points: Iterable[Point],
        optimizer: SGD,
        loss: Loss = cross_entropy,
        batch_size: int | None = None,
        seed: int | None = None,
        shuffle: bool = True,
    ) -> None:
        self.seed, self.shuffle_seed = seed or 0, seed if shuffle else None
        self.batches = Batches(points, batch_size, self.shuffle_seed)
        self.batch_size = self.batches.size
        check_optimizer(model, optimizer)
        self.model, self.optimizer, self.loss = model, optimizer, loss
        self.knobs = list(dict.fromkeys([*optimizer.knobs, *model.parameters()]))
        self.backend = self._choose_backend()
        self.steps = optimizer.steps
        self.ready = False
        self.compiling = self._compile()

    @property
    def array_backend(self) -> "ArrayBackend":
        """For a model of arrays, whose back end can also test it and share out its steps."""
        return cast("ArrayBackend", self.backend)

    def prepare(self) -> bool:
        """Do the next part of compiling, so a page can stay responsive. True once it is done."""
        try:
            next(self.compiling, None)
        except (ValueError, MemoryError):
            self.compiling = self._compile()  # so that asking again says why again
            raise
        return self.ready

    def run(self, steps: int) -> list[float]:
        """Take steps, one batch each, and return each batch's loss before its step."""
        for _ in self.compiling:
            pass
        losses: list[float] = []
        while len(losses) < steps:
            count = min(self.backend.most_steps, steps - len(losses))
            losses += self.backend.run(self.steps, self._paces(count))
            self.steps += count
        return losses

    def feed(self, points: Iterable[Point]) -> None:
        """Take later steps on these points, shaped like the first, with no new compiling.

        No batch is larger than the first were. A model of single numbers needs as many points.
        """
        self.run(0)
        batches = Batches(points, self.batch_size, self.shuffle_seed)
        self.backend.feed(batches)
        self.batches = self.backend.batches = batches

    def numbers(self) -> Sequence[float]:
        """The knobs as they stand now, in the optimizer's order. Quick enough for every frame."""
        if self.ready:
            return self.backend.numbers()
        return flat(self.knobs) if has_arrays(self.knobs) else [knob.data for knob in self.knobs]

    def set_numbers(self, numbers: Sequence[float], start: int = 0) -> None:
        """Overwrite a run of what `numbers` gives, as when a reader drags a knob."""
        self.run(0)
        self.backend.set_numbers(numbers, start)

    def store(self) -> None:
        if self.ready:
            self.backend.store()
            self.optimizer.steps = self.steps

    def load(self) -> None:
        if self.ready:
            self.backend.load()
            self.steps = self.optimizer.steps

    def snapshot(self) -> Snapshot:
        """Where training stands, to `restore` later. The trainer must be ready."""
        return Snapshot(self.backend.read(), self.steps)

    def restore(self, snapshot: Snapshot) -> None:
        self.backend.write(snapshot.arrays)
        self.steps = snapshot.steps

    def _choose_backend(self) -> Backend:
        arguments = self.model, self.knobs, self.batches, self.optimizer, self.loss
        point, size = self.batches.points[0], self.batches.size
        if not takes_arrays(self.model, self.optimizer.knobs, self.loss, point, size):
            with until_it_needs_arrays():
                return ScalarBackend(*arguments)
        from .arrays.backend import ArrayBackend

        return ArrayBackend(*arguments, seed=self.seed)

    def _paces(self, count: int) -> "array[float]":
        if self.optimizer.schedule is steady:  # a small step is quicker than a call of Python
            return array("f", [1.0]) * count
        return array("f", map(self.optimizer.schedule, range(self.steps, self.steps + count)))

    def _compile(self) -> Iterator[None]:
        yield from self.backend.compile()
        self.ready = True
        self.load()
