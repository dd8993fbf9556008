"""What any architecture has that reads a passage through a stack of blocks."""

import math
from array import array
from collections.abc import Sequence
from typing import Any, ClassVar

from ..engine import Value
from ..engine.arithmetic import choose, equals
from ..engine.arrays import Array, Shape, as_data, reshape
from ..engine.module import Module
from .hooks import Probe, hooked
from .layout import Layout
from .tokenizer import Tokenizer


class KVCache:
    """One attention's keys and values, so that a new token need not work out the earlier ones'.

    It starts empty, or holding a whole context's, with the `place` where the next token's go.
    """

    def __init__(self, keys: Any = None, values: Any = None, place: Any = None) -> None:
        self.keys, self.values, self.place = keys, values, place

    def update(self, keys: Value, values: Value) -> tuple[Value, Value]:
        """Take in the new tokens' keys and values, and give back those of all the tokens."""
        if self.place is not None:
            context = self.keys.shape[-2]
            is_new = equals(self.place, reshape(Array(range(context)), (context, 1)))
            keys = Value(choose(is_new, keys.data, self.keys))
            values = Value(choose(is_new, values.data, self.values))
        self.keys, self.values = keys.data, values.data
        return keys, values


class Transformer(Module):
    """An architecture sets these sizes and parts, and writes `forward` and `scores`."""

    layout: ClassVar[Layout]  # of its saved files
    tokenizer: Tokenizer
    context: int
    width: int
    heads: int
    blocks: list[Any]
    masked = True
    no_knobs_in: tuple[str, ...] = ("tokenizer",)

    def __call__(self, tokens: Any, probe: Probe | None = None, last: Any = None) -> Value:
        """A row of scores for each token. Any tokens after the place `last` are only padding."""
        if not 0 < len(tokens) <= self.context:
            raise ValueError(f"The model reads 1 to {self.context} tokens, not {len(tokens)}.")
        model = hooked(self, probe) if probe else self
        places, mask = Array(range(len(tokens))), self.mask(len(tokens), last)
        return model.forward(as_data(tokens), places, mask, [KVCache() for _ in self.blocks])

    def forward(self, tokens: Any, places: Any, mask: Value, caches: Sequence[KVCache]) -> Value:
        raise NotImplementedError

    def scores(self, rows: Value) -> Value:
        raise NotImplementedError

    def mask(self, tokens: int, last: Any = None) -> Value:
        if self.masked:
            return Value(no_peeking(tokens))
        return Value(0.0) if last is None else hide_after(last, tokens)

    @property
    def cache_shape(self) -> Shape:
        return self.heads, self.context, self.width // self.heads


def no_peeking(tokens: int) -> Array:
    """Added to the matches, this leaves each token no share of any later one."""
    seen, hidden, mask = array("f", [0.0]), array("f", [-math.inf]), array("f")
    for count in range(1, tokens + 1):
        mask += seen * count + hidden * (tokens - count)
    return Array(mask, (tokens, tokens))


def hide_after(place: Any, tokens: int) -> Value:
    return Value(choose(Array(range(tokens)) - place, -math.inf, 0.0))
