"""Reading with a deep model and a long context.

Blocks that are alike share one block's code. It is compiled for a few counts of new tokens and a
few lengths of text, so a token costs about what the text so far calls for.
"""

import math
from array import array
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import groupby
from random import Random
from typing import Any

from ..compiler.arrays.rounded import Rounded
from ..compiler.arrays.routine import Routine, Slot
from ..compiler.memory import Lease, Memory
from ..compiler.module import floats
from ..engine import Value
from ..engine.arithmetic import choose
from ..engine.arrays import Array, numbers_of
from ..engine.module import members_of
from .die import STRETCH, Die, die_from
from .reading import Reader
from .transformer import KVCache
from .writing import adjusted, check_die, roll

AT_ONCE = (32, 4, 1)  # tokens. Four already pay for fetching the weights


class CacheInPlace(KVCache):
    """Its arrays are views of the cache, where the new keys and values go before it is read."""

    def update(self, keys: Value, values: Value) -> tuple[Value, Value]:
        self.new = keys, values
        return Value(self.keys), Value(self.values)


class Caches(Lease):
    """Room for each block's keys and values. `size` is the bytes of each, and the blocks."""

    def __init__(self, memory: Memory, size: tuple[int, int]) -> None:
        super().__init__(memory)
        self.size, self.holder = size, object()  # the mark of the reader that last wrote here
        self.pairs = [[self.reserve(size[0]) for _ in range(2)] for _ in range(size[1])]


class BlockReader(Reader):
    """For a model whose rows start as its `embeddings`, and whose blocks are given the places."""

    def __init__(self, model: Any, earlier: Reader | None = None) -> None:
        super().__init__(model)
        self.ends = [x for x in (model.embeddings, model.unembeddings) if x is not None]
        self.ends += weights_in(model.before_scores)
        rounded = model.embeddings.data
        self.memory: Memory = rounded.memory if isinstance(rounded, Rounded) else Memory()
        self.routines: dict[tuple[int, int], list[Routine]] = {}
        self.embedders: dict[int, Routine] = {}
        self.scorer: Routine | None = None
        self.has_last_row = False

        self.lease, self.lock = Lease(self.memory), self.memory.lock
        size = 4 * math.prod(model.cache_shape), len(model.blocks)
        # Putting patches on makes a new reader, which should not need a second cache.
        cache = getattr(earlier, "cache", None)
        fits = cache and (cache.memory, cache.size) == (self.memory, size)
        self.cache: Caches = cache if cache and fits else Caches(self.memory, size)
        self.mark = object()

        stretches = math.ceil(len(model.tokenizer) / STRETCH)
        self.die_sizes = len(model.tokenizer), stretches, stretches
        self.die_at = [self.lease.reserve(4 * size) for size in self.die_sizes]
        self.tokens, self.places, self.coolness, self.rows, self.last_row, self.guessed = (
            self.lease.reserve(4 * AT_ONCE[0] * size) for size in (1, 1, 1, *[model.width] * 3)
        )
        self.homes = {knob: self.lease.reserve(4 * math.prod(knob.shape)) for knob in self.knobs}
        self.load()

    def load(self, numbers: "array[float] | bytes | None" = None) -> None:
        with self.lock:
            super().load(numbers)
            content, start = None if numbers is None else bytes(numbers), 0
            for knob, home in self.homes.items():
                end = start + 4 * math.prod(knob.shape)
                own = content[start:end] if content else floats(numbers_of(knob.data))
                self.memory.write(home, own)
                start = end

    def prepare(self) -> bool:
        """Compile the next part of what a short text needs. True once that is done."""
        for count in AT_ONCE:
            key = count, length_for(count, self.model.context)
            if count <= self.model.context and key not in self.routines:
                self._routines_for(*key)
                return False
        return bool(self._scorer())

    def chances(self, tokens: Sequence[int]) -> list[float]:
        return self.die(tokens).chances.tolist() if self.can_cache else super().chances(tokens)

    def die(self, tokens: Sequence[int], temperature: float = 1.0) -> Die:
        """For the token that comes next. Only the last `context` tokens count."""
        with self.lock:
            for _ in self.reading(tokens):
                pass
            return self._die_for(self.last_row, temperature)

    def guess(self, row: Sequence[float]) -> Die:
        """The die that a row from any block would give, if it were the last."""
        if len(numbers := floats(row)) != 4 * self.model.width:
            raise ValueError(f"A row has {self.model.width} numbers, not {len(numbers) // 4}.")
        with self.lock:
            self.memory.write(self.guessed, numbers)
            return self._die_for(self.guessed, 1.0)

    def reading(self, tokens: Sequence[int]) -> Iterator[int]:
        """Reads what is new, a few tokens at a time, and yields how many have been read."""
        if not self.can_cache:
            raise ValueError("This model has parts of your own, so it can only `write`.")
        tokens = self.recent(tokens)
        while True:
            with self.lock:
                if self.cache.holder is not self.mark:  # as when patches go on during a reply
                    self.cache.holder, self.cached = self.mark, []
                if self.has_last_row and self.cached == tokens:
                    return
                self.has_last_row = False
                done = self.keep_shared(tokens)
                count = next(count for count in AT_ONCE if done + count <= len(tokens))
                self._read(tokens[done : done + count])
            yield done + count

    def rolling(
        self, tokens: Sequence[int], temperature: float, seed: int | str | None, top_p: float
    ) -> Iterator[tuple[int, Die]]:
        """The tokens that follow, each with its die. A full context drops its older half."""
        check_die(temperature, top_p)
        random, context = Random(seed), self.model.context
        tokens = list(tokens[-context:])
        while True:
            die = self.die(tokens, temperature or 1.0).checked()
            if temperature and top_p < 1:
                token = roll(adjusted(die.chances, 1.0, top_p), random)
            else:
                token = die.roll(random) if temperature else die.favourite()
            yield token, die
            tokens.append(token)
            if len(tokens) > context:
                del tokens[: len(tokens) // 2]

    def carry_on(
        self, tokens: Sequence[int], temperature: float, seed: int | str | None, top_p: float
    ) -> Iterator[int]:
        if not self.can_cache:
            return super().carry_on(tokens, temperature, seed, top_p)
        return (token for token, _ in self.rolling(tokens, temperature, seed, top_p))

    def _read(self, tokens: list[int]) -> None:
        start, count, size = len(self.cached), len(tokens), 4 * self.model.width
        routines = self._routines_for(count, length_for(start + count, self.model.context))
        self.memory.write(self.tokens, floats(tokens))
        self.memory.write(self.places, floats(range(start, start + count)))
        for routine in routines:
            routine.run(slide=start * self.model.cache_shape[-1])
        self.memory.write(self.last_row, self.memory.read(self.rows + (count - 1) * size, size))
        self.cached += tokens
        self.has_last_row = True

    def _die_for(self, row: int, temperature: float) -> Die:
        self.memory.write(self.coolness, floats([min(1 / temperature, 1e30)]))
        self._scorer().run(slide=(row - self.last_row) // 4)
        spans = zip(self.die_at, self.die_sizes, strict=True)
        return Die(*(array("f", self.memory.read(at, 4 * size)) for at, size in spans))

    def _addresses(self, weights: Sequence[Value]) -> list[int]:
        datas: list[Any] = [weight.data for weight in weights]
        pairs = zip(weights, datas, strict=True)
        return [x.address if isinstance(x, Rounded) else self.homes[knob] for knob, x in pairs]

    def _scorer(self) -> Routine:
        def score(row: Any, coolness: Any) -> list[Value]:
            return die_from(self.model.scores(Value(row)), coolness)

        if not self.scorer:
            reads = Slot((1, self.model.width), slides=True), Slot((1,))
            writes = [Slot((size,)) for size in self.die_sizes]
            call = [self.last_row, self.coolness, *self.die_at, *self._addresses(self.ends)]
            self.scorer = Routine(self.memory, score, reads, writes, self.ends, [call])
        return self.scorer

    def _routines_for(self, count: int, length: int) -> list[Routine]:
        if count not in self.embedders:
            table, slots = self.ends[0], [Slot((count,)), Slot((count, self.model.width))]
            call = [self.tokens, self.rows, *self._addresses([table])]
            self.embedders[count] = Routine(
                self.memory, lambda tokens: [table[tokens]], slots[:1], slots[1:], [table], [call]
            )
        if (count, length) not in self.routines:
            runs = groupby(enumerate(self.model.blocks), lambda pair: build_of(pair[1], {}))
            blocks = [self._routine_for(dict(run), count, length) for _, run in runs]
            self.routines[count, length] = [self.embedders[count], *blocks]
        return self.routines[count, length]

    def _routine_for(self, blocks: dict[int, Any], count: int, length: int) -> Routine:
        groups, _, size = whole = self.model.cache_shape
        rows, first, calls = Slot((count, self.model.width)), blocks[min(blocks)], []
        old, new = Slot((groups, length, size), whole), Slot((groups, count, size), whole, True)
        for number, block in blocks.items():
            both = self.cache.pairs[number]
            weights = self._addresses(weights_in(block))
            calls.append([self.rows, self.places, *both, self.rows, *both, *weights])
        reads, writes = [rows, Slot((count,)), old, old], [rows, new, new]
        return Routine(
            self.memory, partial(through, first), reads, writes, weights_in(first), calls
        )


def through(block: Any, rows: Any, places: Any, keys: Any, values: Any) -> list[Value]:
    mask = choose(Array(range(keys.shape[-2])) - places[:, None], -math.inf, 0.0)
    cache = CacheInPlace(keys, values)
    return [block(Value(rows), Value(mask), cache, places), *cache.new]


def length_for(tokens: int, context: int) -> int:
    step = 128 if tokens <= 512 else 256
    return min(context, tokens + -tokens % step)


def weights_in(part: Any) -> list[Value]:
    build_of(part, found := dict[Value, int]())
    return list(found)


def build_of(part: Any, found: dict[Value, int]) -> Any:
    """Equal for parts that differ only in their numbers. Their Values are added to `found`."""
    if isinstance(part, Value):
        return found.setdefault(part, len(found)), part.shape, isinstance(part.data, Rounded)
    members = [(name, build_of(member, found)) for name, member in members_of(part)]
    return type(part), members or part
