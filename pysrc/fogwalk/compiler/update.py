"""The end of every compiled step: a loop that turns all the knobs, whatever found their slopes."""

from array import array
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from ..engine.arithmetic import choose
from ..engine.pacing import share_within
from . import wasm
from .module import Module, floats
from .turning import Rule
from .vectors import Writer
from .wasm import INTEGER, VECTOR_BYTES, assign, integer, load, loop, plus, shuffle, simd, store

MOST_STEPS = 4096  # to a call: each leaves its loss in memory
LARGE = 2**23  # knobs: from here on, a copy to go back to costs more than checking each step first
STRETCH_BYTES = 3 * VECTOR_BYTES  # of an entry in the table of `stretches`

# Writes code that gives the slopes of the four knobs that are so many bytes along.
Gather = Callable[[Writer, bytes], Any]


def is_large(turned: int) -> bool:
    return turned >= LARGE


class Update:
    """The knobs that the rule names come first, and move by it. The loss lies after their slopes.

    The knobs, their slopes and each slot of the optimizer's state are arrays of one length, except
    that a shared slot is one number. A large update turns nothing unless all would stay finite.
    """

    def __init__(self, module: Module, knobs: int, rule: Rule) -> None:
        self.module, self.knobs, self.rule = module, knobs, rule
        self.turned = sum(size for size, _ in rule.penalised)
        self.is_large = is_large(self.turned)
        self.array_bytes = size = VECTOR_BYTES * (self.turned // 4 + 1)  # with room for the loss
        slots = range(len(rule.turn.outputs) - 1)
        self.state = [module.reserve(VECTOR_BYTES if n in rule.shared else size) for n in slots]
        self.slopes = module.reserve(size)
        self.settings = module.reserve(4 * (4 + MOST_STEPS))  # rate, l1, l2, clip, then each pace
        self.losses = module.reserve(4 * MOST_STEPS)
        self.verdict = module.reserve(VECTOR_BYTES)  # of a large update's check: 0 or nan
        self.taken = module.reserve(4)  # an integer: how many large updates have passed it
        table = b"".join(stretches(rule.penalised))
        self.table = range(start := module.place(table), start + len(table))

    def write(self, gather: Gather | None = None) -> wasm.Function:
        """update(0, 4 × the step's place in this call). With `gather`, it fills in the slopes."""
        update = self.module.function()
        at, this_step = update.parameters
        entry, end = update.local(INTEGER), update.local(INTEGER)
        writer = Writer(update, self.module.constant, width=1)
        shared = {self.state[slot] for slot in self.rule.shared}

        def written(write_body: Callable[[], None]) -> bytes:
            before, update.code = update.code, []
            write_body()
            body, update.code = update.code, before
            return b"".join(body)

        def each_four_knobs(write_body: Callable[[], None]) -> None:
            four = loop(at, end, VECTOR_BYTES, written(write_body))
            stretch = assign(end, wasm.load_integer(entry, 2 * VECTOR_BYTES)), four
            update.code += [assign(at, integer(0)), assign(entry, integer(self.table.start))]
            update.code.append(loop(entry, integer(self.table.stop), STRETCH_BYTES, *stretch))

        def read(start: int) -> Any:
            one = wasm.load_into_every_lane(integer(start))
            return writer.keep([one if start in shared else load(at, start)])

        def write(start: int, result: Any, along: bytes = at) -> bytes:
            return store(along, writer.codes(result)[0], start)

        def where_it_moves(result: Any, otherwise: Any) -> Any:
            return choose(writer.keep([load(entry, VECTOR_BYTES)]), result, otherwise)

        def sum_of(term: Callable[[], Any]) -> Any:
            """Over all the knobs, in every lane."""
            total = writer.keep([wasm.ZEROS])

            def add() -> None:
                more = total + where_it_moves(term(), 0.0)
                update.code.append(assign(total.names[0], more.names[0]))

            each_four_knobs(add)
            return add_lanes(writer, *total.names * 4)

        def find_slopes() -> Any:
            if not gather:
                return read(self.slopes)
            slope = gather(writer, at)
            update.code.append(write(self.slopes, slope))
            return slope

        def turned(slope: Any) -> list[Any]:
            slope = slope * share if self.rule.clips else slope
            knob, *state = map(read, (self.knobs, *self.state))
            penalised = writer.keep([load(entry)])
            moved, *state = self.rule.turn(rate, l1, l2, pace, knob, slope, penalised, *state)
            return [where_it_moves(moved, knob), *state]

        def turn_knobs() -> None:
            afterwards: list[bytes] = []

            def turn_four() -> None:
                knob, *state = turned(read(self.slopes) if self.rule.clips else find_slopes())
                update.code.append(write(self.knobs, knob))
                for start, number in zip(self.state, state, strict=True):
                    # Fading numbers are cut to zero before they are small enough to be slow.
                    number = choose(1e-32 - abs(number), 0.0, number)
                    if start in shared:
                        afterwards.append(write(start, number, integer(0)))
                    else:
                        update.code.append(write(start, number))

            each_four_knobs(turn_four)
            update.code += afterwards

        addresses = [integer(self.settings + 4 * n) for n in range(5)]
        addresses[-1] = plus(addresses[-1], this_step)
        rate, l1, l2, clip, pace = (writer.keep([wasm.load_into_every_lane(a)]) for a in addresses)
        if self.rule.clips:
            share = share_within(clip, sum_of(lambda: (slope := find_slopes()) * slope))
        loss, noted = integer(self.slopes + 4 * self.turned), plus(this_step, integer(self.losses))
        if not self.is_large:
            turn_knobs()
            update.code.append(wasm.store_integer(noted, wasm.load_integer(loss)))
            return update
        mean = writer.keep([wasm.load_into_every_lane(loss)])
        verdict = sum_of(lambda: sum(x - x for x in (mean, *turned(read(self.slopes)))))
        update.code.append(write(self.verdict, verdict, integer(0)))
        taken = integer(self.taken)
        count = wasm.store_integer(taken, plus(wasm.load_integer(taken), integer(1)))
        passed = written(turn_knobs) + count
        update.code.append(wasm.if_equal(wasm.load_integer(integer(self.verdict)), 0, passed))
        update.code.append(wasm.store_lane(noted, simd("add", *mean.names, *verdict.names), 0, 0))
        return update


def stretches(runs: Iterable[tuple[int, float]]) -> Iterator[bytes]:
    """For each stretch of like vectors: its lanes that are penalised, those that move, its end."""

    def entry(penalised: list[float], moves: list[float], vectors: int) -> bytes:
        return floats(penalised + moves) + array("I", [VECTOR_BYTES * vectors] * 4).tobytes()

    lanes, done = list[float](), 0  # `lanes` are those of a vector that several runs share
    for size, flag in runs:
        if lanes:
            filling = min(4 - len(lanes), size)
            lanes, size = lanes + [flag] * filling, size - filling
            if len(lanes) < 4:
                continue
            yield entry(lanes, [1.0] * 4, done := done + 1)
        if size >= 4:
            yield entry([flag] * 4, [1.0] * 4, done := done + size // 4)
        lanes = [flag] * (size % 4)
    beyond = [0.0] * (4 - len(lanes))
    yield entry(lanes + beyond, [1.0] * len(lanes) + beyond, done + 1)


def add_lanes(writer: Writer, a: bytes, b: bytes, c: bytes, d: bytes) -> Any:
    """One vector of four sums: of a's lanes, of b's, of c's and of d's."""

    def add_pairs(a: bytes, b: bytes) -> bytes:
        return simd("add", shuffle(a, b, (0, 2, 4, 6)), shuffle(a, b, (1, 3, 5, 7)))

    return writer.keep([add_pairs(*writer.keep([add_pairs(a, b), add_pairs(c, d)]).names)])
