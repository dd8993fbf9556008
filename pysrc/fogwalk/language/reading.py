"""The chances of the next token, compiled, with a KV cache."""

from __future__ import annotations

import operator
import weakref
from array import array
from collections.abc import Iterator, Sequence
from functools import cached_property
from threading import RLock
from typing import Any, NamedTuple, cast

from ..compiler.arrays.evaluator import ArrayEvaluator
from ..compiler.module import floats
from ..compiler.steadiness import is_ours
from ..engine.arrays import Array
from ..engine.indexing import require_among
from ..engine.layers import softmax
from .transformer import KVCache, Transformer, hide_after
from .writing import carry_on


class Reader:
    """Caches the keys and values of the tokens that it last read, and reads only what is new.

    So carrying a passage on costs one token's work, and so does branching from any place in it.
    Past the context, every token moves to another place, and the whole window is read again.
    """

    def __init__(self, model: Transformer, earlier: Reader | None = None) -> None:
        """It may take over the memory of an `earlier` reader, which is then no longer used."""
        self.model, self.knobs = model, model.parameters()
        # Parts of somebody's own may mix tokens in any way, so no work is saved on them.
        parts = [part for name, part in vars(model).items() if name not in model.no_knobs_in]
        self.can_cache = model.masked and is_ours(model.__class__, *parts)
        self.numbers: array[float] | bytes | None = None
        self.cached: list[int] = []  # the tokens whose keys and values are in the cache
        self.lock = RLock()  # a compiled module has one memory, so threads take turns

    def load(self, numbers: array[float] | bytes | None = None) -> None:
        """Take the model's knobs as they are now, or these numbers, from `Trainer.numbers`."""
        with self.lock:
            self.numbers, self.cached = numbers, []
            for compiled in vars(self).keys() & {"one_token", "window"}:
                getattr(self, compiled).load(numbers)

    def prepare(self) -> bool:
        """Do the next part of compiling, so a page can stay responsive. True once it is done."""
        return (not self.can_cache or self.one_token.prepare()) and self.window.prepare()

    def chances(self, tokens: Sequence[int]) -> list[float]:
        """The chance of each token coming next. Only the last `context` tokens count."""
        context, recent = self.model.context, self.recent(tokens)
        with self.lock:
            if self.can_cache and len(tokens) <= context:
                return self.catch_up(recent)
            padded = recent + [0] * (context - len(recent))
            return self.window.rows(floats([*padded, len(recent) - 1]), 1).tolist()

    def carry_on(
        self, tokens: Sequence[int], temperature: float, seed: int | str | None, top_p: float
    ) -> Iterator[int]:
        return carry_on(self, tokens, temperature, seed, top_p)

    def recent(self, tokens: Sequence[int]) -> list[int]:
        if isinstance(tokens, str) or not len(tokens):
            raise ValueError("Give at least one token to go on from, from tokenizer.encode(text).")
        recent = list(tokens[-self.model.context :])
        known = len(self.cached) if self.cached == recent[: len(self.cached)] else 0
        require_among(recent[known:], range(len(self.model.tokenizer)), "A token")
        return recent

    def keep_shared(self, tokens: list[int]) -> int:
        """Forgets all but the start that these tokens share, and says how long that is."""
        shared = min(len(self.cached), len(tokens) - 1)
        while self.cached[:shared] != tokens[:shared]:
            shared -= 1
        del self.cached[shared:]
        return shared

    def catch_up(self, tokens: list[int]) -> list[float]:
        for place in range(self.keep_shared(tokens), len(tokens)):
            chances = self.one_token.rows(floats([tokens[place], place]), 1)
            self.cached.append(tokens[place])
        return chances.tolist()

    @cached_property
    def one_token(self) -> ArrayEvaluator:
        stored = [self.model.cache_shape] * (2 * len(self.model.blocks))
        return ArrayEvaluator(self.decode, [(1,), (1,)], self.knobs, stored, numbers=self.numbers)

    @cached_property
    def window(self) -> ArrayEvaluator:
        shapes = [(self.model.context,), (1,)]
        return ArrayEvaluator(self.read_window, shapes, self.knobs, numbers=self.numbers)

    def decode(self, token: Any, place: Any, *stored: Any) -> list[Any]:
        """The chances after one more token, and then what the caches now hold."""
        pairs = zip(stored[::2], stored[1::2], strict=True)
        caches = [KVCache(keys, values, place) for keys, values in pairs]
        scores = self.model.forward(token, place, hide_after(place, self.model.context), caches)
        return [softmax(scores), *held_in(caches)]

    def read_window(self, tokens: Any, last: Any) -> list[Any]:
        model = self.model
        if not self.can_cache:
            return [softmax(model(tokens, last=last)[last])]
        # Only the caches are wanted of this pass, so the compiler drops most of its final block.
        caches = [KVCache() for _ in model.blocks]
        model.forward(tokens, Array(range(len(tokens))), model.mask(len(tokens)), caches)
        return self.decode(tokens[last], last, *held_in(caches))[:1]


def held_in(caches: Sequence[KVCache]) -> list[Any]:
    return [stored for cache in caches for stored in (cache.keys, cache.values)]


class OwnReader(NamedTuple):
    reader: Reader
    build: list[Any]  # what it was compiled for
    loaded: list[Any]


READERS: weakref.WeakKeyDictionary[Transformer, OwnReader] = weakref.WeakKeyDictionary()


def reader_of(model: Transformer, kind: type[Reader] = Reader) -> Reader:
    """The model's own reader, up to date. Arrays never change, so new knobs are new arrays."""
    knobs = model.parameters()
    parts = [x for block in model.blocks for x in (block, *getattr(block, "__dict__", {}).values())]
    build, now = (
        [kind, model.masked, *map(id, knobs), *map(type, parts)],
        [knob.data for knob in knobs],
    )
    own = READERS.get(model)
    if not own or own.build != build:
        # A reader that held the model itself would keep it from ever being freed.
        reader = kind(cast(Transformer, weakref.proxy(model)), own.reader if own else None)
        own = OwnReader(reader, build, now)
    elif not all(map(operator.is_, now, own.loaded)):
        own.reader.load()
    READERS[model] = own._replace(loaded=now)
    return own.reader
