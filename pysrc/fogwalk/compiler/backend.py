"""What both ways of compiling a step share: their own copy of the training's state, in float32."""

from array import array
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from ..engine import SGD, Value
from ..engine.arrays import Array, numbers_of
from ..engine.batches import Batches
from ..engine.losses import Loss
from ..engine.slopes import used
from ..engine.training import Model, Point
from .host import Instance
from .knobs import PIECE, count, has_arrays, in_pieces
from .module import Module, floats
from .turning import are_alike
from .update import MOST_STEPS, Update, is_large


class Backend:
    most_steps = MOST_STEPS  # to one `run`
    can_run_plain = False  # whether a step of `train_step` is quick enough to fall back on
    is_sparing = False  # whether a huge model keeps to one core, to save memory
    instance: Instance
    update: Update

    def __init__(
        self, model: Model, knobs: list[Value], batches: Batches[Point], optimizer: SGD, loss: Loss
    ) -> None:
        self.model, self.knobs, self.batches = model, knobs, batches
        self.optimizer, self.loss = optimizer, loss
        self.turned_knobs = optimizer.knobs
        self.count, self.turned = count(knobs), count(self.turned_knobs)

    @property
    def is_large(self) -> bool:
        return is_large(self.turned)

    def compile(self) -> Iterator[None]:
        """Yields between its parts."""
        raise NotImplementedError

    def feed(self, batches: Batches[Point]) -> None:
        """Raises ValueError, and changes nothing, if they do not fit what was compiled."""
        raise NotImplementedError

    def take_steps(self, first_step: int, steps: int) -> None:
        raise NotImplementedError

    def start(self, module: Module, update: Update) -> None:
        self.instance, self.update = module.start(), update

    def run(self, first_step: int, paces: "array[float]") -> Sequence[float]:
        """A step for each pace, on batch after batch, round and round. Gives the losses."""
        self.instance.write(self.update.settings, self.settings(paces))
        self.take_steps(first_step, len(paces))
        return array("f", self.instance.read(self.update.losses, 4 * len(paces)))

    def settings(self, paces: "array[float]") -> bytes:
        optimizer = self.optimizer
        settings = optimizer.rate, optimizer.l1, optimizer.l2, optimizer.clip or 0.0
        return floats(settings) + paces.tobytes()

    def numbers(self) -> "array[float]":
        return array("f", self.instance.read(self.update.knobs, 4 * self.count))

    def set_numbers(self, numbers: Sequence[float], start: int) -> None:
        if not 0 <= start <= self.count - len(numbers):
            raise ValueError(f"{len(numbers)} numbers from {start} on overrun {self.count} knobs.")
        self.instance.write(self.update.knobs + 4 * start, floats(numbers))

    def spans(self) -> list[tuple[int, int]]:
        """The address and the size in bytes of each array that `read` gives."""
        update, size = self.update, 4 * self.turned
        state = [(at, 4 if n in update.rule.shared else size) for n, at in enumerate(update.state)]
        return [(update.knobs, size), (update.slopes, size), *state]

    def read(self) -> tuple[bytes, ...]:
        """The optimizer's knobs, their slopes, then each slot of its state.

        A slot that all the knobs share is one number.
        """
        return tuple(self.instance.read(*span) for span in self.spans())

    def write(self, arrays: Sequence[bytes]) -> None:
        """Each slot of the state may be one number, or one for each knob."""
        for (start, size), content in zip(self.spans(), arrays, strict=True):
            self.instance.write(
                start, content * (size // 4) if len(content) == 4 else content[:size]
            )

    def take_over(self) -> None:
        """Until the next `store`, this has the only copy of the optimizer's state."""
        self.optimizer.state |= dict.fromkeys(self.turned_knobs, self.optimizer.blank_memory)
        self.instance.make_room()

    def steps_passed(self) -> int:
        """How many steps of a large model have passed their check, and turned the knobs."""
        return int.from_bytes(self.instance.read(self.update.taken, 4), "little")

    def store(self, last: bool = False) -> None:
        """If it is the `last` use of this back end, its memory is given back as it is read."""
        knobs, (data, slopes, *state) = self.turned_knobs, self.spans()
        for knob, number in zip(knobs, self._read(*data, last), strict=True):
            knob.data = number
        for knob, slope in zip(knobs, self._read(*slopes, last), strict=True):
            knob.grad = used(slope)
        if state:
            slots = zip(*(self._read(*span, last) for span in state), strict=True)
            self.optimizer.state.update(zip(knobs, slots, strict=True))

    def load(self) -> None:
        if count(self.knobs) != self.count:
            raise ValueError(f"This was compiled for {self.count} knobs, not {count(self.knobs)}.")
        update, knobs = self.update, self.turned_knobs
        self._write(update.knobs, self.knobs, [knob.data for knob in self.knobs])
        if not self.is_large:  # old slopes can only be read, which is not worth so much memory
            self._write(update.slopes, knobs, [knob.grad for knob in knobs])
        for slot, start in enumerate(update.state):
            datas = [self.optimizer.state[knob][slot] for knob in knobs]
            if slot not in update.rule.shared:
                self._write(start, knobs, datas)
            elif are_alike(datas):
                self.instance.write(start, floats(numbers_of(datas[0])[:1]))
            else:
                raise ValueError("This was compiled for knobs that have all had as many steps.")

    def _read(self, start: int, size: int, last: bool) -> Iterator[Any]:
        """A float or an array for each knob that is turned."""
        knobs = self.turned_knobs
        if size < 4 * self.turned or not has_arrays(knobs):
            numbers = array("f", self.instance.read(start, size))
            yield from numbers * (len(knobs) // len(numbers))
            return
        for knob in knobs:
            numbers, end = array("f"), start + 4 * count([knob])
            for at in range(start, end, 4 * PIECE):
                numbers.frombytes(self.instance.read(at, piece := min(4 * PIECE, end - at)))
                if last:
                    self.instance.discard(at, piece)
            yield Array(numbers, knob.shape) if knob.shape else numbers[0]
            start = end

    def _write(self, start: int, knobs: Sequence[Value], datas: Iterable[Any]) -> None:
        """A float or an array for each knob. A float stands for an array of itself."""
        if not has_arrays(knobs):
            return self.instance.write(start, floats(datas))
        for piece in in_pieces(knobs, datas):
            self.instance.write(start, piece.tobytes())
            start += 4 * len(piece)
