"""Llama, to be read beside `gpt.py`. Four parts differ, and no layer has a bias.

Levelling takes off no mean, places turn the queries and keys, several heads share their keys and
values, and the small network has a gate.
"""

from collections.abc import Sequence
from os import PathLike
from typing import Any, Self

from ..engine import Value, concatenate
from ..engine.arrays import Array
from ..engine.layers import filled, softmax
from ..engine.module import Module
from .chat import ChatModel
from .layout import LLAMA
from .limits import LONGEST_CONTEXT, check_llama
from .matrices import Linear, Matrices
from .tokenizer import Tokenizer
from .transformer import KVCache


class RMSNorm(Module):
    """Levels each row to a typical size of 1, then scales it by knobs."""

    def __init__(self, width: int, epsilon: float) -> None:
        self.gain, self.epsilon = Value(filled((width,), 1.0)), epsilon

    def __call__(self, rows: Value) -> Value:
        return rows * ((rows * rows).mean(-1, keepdims=True) + self.epsilon) ** -0.5 * self.gain


class Heads(Linear):
    """A layer whose neurons are dealt out among the heads: heads × tokens × numbers."""

    def __init__(self, width: int, heads: int, size: int, new: Matrices) -> None:
        super().__init__(width, heads * size, new)
        self.heads = heads

    def __call__(self, rows: Value) -> Value:
        return super().__call__(rows).reshape(len(rows), self.heads, -1).swap(0, 1)


class Attention(Module):
    """Each group of heads has one set of keys and values, so there is less to keep."""

    def __init__(self, model: "Llama", new: Matrices) -> None:
        width, size, self.rotary_base = model.width, model.head_size, model.rotary_base
        self.query = Heads(width, model.heads, size, new)
        self.key, self.value = (Heads(width, model.groups, size, new) for _ in range(2))
        self.out = Linear(model.heads * size, width, new)

    def __call__(self, rows: Value, mask: Value, cache: KVCache, places: Any) -> Value:
        queries = self.turn(self.query(rows), places)
        keys, values = cache.update(self.turn(self.key(rows), places), self.value(rows))
        shares = self.share(self.match(queries, keys), mask)
        return self.out(self.join(in_groups(shares, values)))

    def turn(self, numbers: Value, places: Any) -> Value:
        """Rotary places: each pair of numbers is a clock's hand, which turns at its own speed.

        A query and a key both turn, so their match depends only on how far apart they are.
        """
        pairs = numbers.shape[-1] // 2
        speeds = Array([self.rotary_base ** (-pair / pairs) for pair in range(pairs)])
        angles = Value(places[:, None] * speeds)
        x, y, cos, sin = numbers[..., :pairs], numbers[..., pairs:], angles.cos(), angles.sin()
        return concatenate([x * cos - y * sin, y * cos + x * sin], axis=-1)

    def match(self, queries: Value, keys: Value) -> Value:
        scale: float = queries.shape[-1] ** -0.5
        return in_groups(queries * scale, keys.swap())

    def share(self, matches: Value, mask: Value) -> Value:
        return softmax(matches + mask)

    def join(self, mixes: Value) -> Value:
        """The heads' mixes, side by side in one row for each token."""
        return mixes.swap(0, 1).reshape(mixes.shape[1], -1)


def in_groups(of_heads: Value, of_groups: Value) -> Value:
    """Each head's matrix times its group's."""
    heads, tokens, size = of_heads.shape
    return (of_heads.reshape(len(of_groups), -1, size) @ of_groups).reshape(heads, tokens, -1)


class Block(Module):
    """A lookup, then a small network. Each adds what it finds to the token's numbers."""

    def __init__(self, model: "Llama", new: Matrices) -> None:
        width, neurons = model.width, model.neurons
        self.before_lookup, self.before_network = (RMSNorm(width, model.epsilon) for _ in range(2))
        self.attention = Attention(model, new)
        self.gate, self.widen = Linear(width, neurons, new), Linear(width, neurons, new)
        self.narrow = Linear(neurons, width, new)

    def __call__(self, rows: Value, mask: Value, cache: KVCache, places: Any) -> Value:
        rows = rows + self.attention(self.before_lookup(rows), mask, cache, places)
        return rows + self.network(self.before_network(rows))

    def network(self, rows: Value) -> Value:
        """Each neuron has a gate, which decides how much of it gets through."""
        gates = self.gate(rows)
        return self.narrow(gates * gates.sigmoid() * self.widen(rows))


class Llama(ChatModel):
    """Scores every possible next token, at each place of a passage of up to `context` tokens.

    The heads fall into `groups`, and each small network has so many `neurons`. Unless it is `tied`,
    the scores have a table of their own. With 8 `bits`, the matrices are rounded, and frozen.
    """

    layout = LLAMA

    def __init__(
        self,
        tokenizer: Tokenizer,
        context: int = 64,
        width: int = 64,
        blocks: int = 2,
        heads: int = 4,
        seed: int | str = 0,
        *,
        groups: int | None = None,
        head_size: int | None = None,
        neurons: int | None = None,
        rotary_base: float = 10_000,
        epsilon: float = 1e-5,
        tied: bool = True,
        bits: int = 32,
        blank: bool = False,
    ) -> None:
        self.groups, self.head_size, self.neurons = check_llama(
            len(tokenizer), context, width, blocks, heads, groups, head_size, neurons, tied, bits
        )
        self.tokenizer, self.context, self.width, self.heads = tokenizer, context, width, heads
        self.rotary_base, self.epsilon = float(rotary_base), float(epsilon)
        self.tied, self.bits = tied, bits
        new = Matrices(bits, None if blank else seed)
        self.embeddings = new(len(tokenizer), width)
        self.blocks = [Block(self, new) for _ in range(blocks)]
        self.before_scores = RMSNorm(width, self.epsilon)
        self.unembeddings = None if tied else new(len(tokenizer), width)

    def forward(self, tokens: Any, places: Any, mask: Value, caches: Sequence[KVCache]) -> Value:
        rows = self.embeddings[tokens]
        for block, cache in zip(self.blocks, caches, strict=True):
            rows = block(rows, mask, cache, places)
        return self.scores(rows)

    def scores(self, rows: Value) -> Value:
        table = self.embeddings if self.unembeddings is None else self.unembeddings
        return self.before_scores(rows) @ table.swap()

    @property
    def cache_shape(self) -> tuple[int, ...]:
        return self.groups, self.context, self.head_size

    @classmethod
    def load(
        cls,
        place: str | PathLike[str],
        bits: int | None = None,
        context: int = LONGEST_CONTEXT,
        cache: bool = True,
    ) -> Self:
        """From a folder, a zip or a name on Hugging Face. It holds at most `context` tokens.

        A model that Fogwalk saved opens as it was, and any other at 8 `bits`. Rounding is done
        once, and the result is kept in this user's `cache`.
        """
        from .pretrained import load

        return load(cls, place, bits, context, cache)
