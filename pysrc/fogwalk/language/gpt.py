"""GPT-2, written for one passage. Every array in it has a row for each token."""

import math
from collections.abc import Sequence
from random import Random
from typing import Any

from ..engine import Value
from ..engine.layers import Dense, LayerNorm, gelu, noise, softmax
from ..engine.module import Module
from ..engine.network import Weight
from .layout import GPT2
from .limits import check_sizes
from .model import LanguageModel
from .tokenizer import Tokenizer
from .transformer import KVCache


class Heads(Dense):
    """A layer whose neurons are dealt out among the heads: heads × tokens × numbers."""

    def __init__(self, width: int, heads: int, random: Random | None) -> None:
        super().__init__(width, width, random)
        self.heads = heads

    def __call__(self, rows: Value) -> Value:
        return super().__call__(rows).reshape(len(rows), self.heads, -1).swap(0, 1)


class Attention(Module):
    """Each token looks back, and takes a mix of what it finds. Each head looks in its own way."""

    def __init__(self, width: int, heads: int, random: Random | None, out_spread: float) -> None:
        self.query, self.key, self.value = (Heads(width, heads, random) for _ in range(3))
        self.out = Dense(width, width, random, out_spread)

    def __call__(self, rows: Value, mask: Value, cache: KVCache) -> Value:
        queries = self.query(rows)
        keys, values = cache.update(self.key(rows), self.value(rows))
        shares = self.share(self.match(queries, keys), mask)
        return self.out(self.join(shares @ values))

    def match(self, queries: Value, keys: Value) -> Value:
        scale: float = queries.shape[-1] ** -0.5
        return (queries * scale) @ keys.swap()

    def share(self, matches: Value, mask: Value) -> Value:
        return softmax(matches + mask)

    def join(self, mixes: Value) -> Value:
        """The heads' mixes, side by side in one row for each token."""
        return mixes.swap(0, 1).reshape(mixes.shape[1], -1)


class Block(Module):
    """A lookup, then a small network. Each adds what it finds to the token's numbers."""

    def __init__(self, width: int, heads: int, random: Random | None, out_spread: float) -> None:
        self.before_lookup, self.before_network = LayerNorm(width), LayerNorm(width)
        self.attention = Attention(width, heads, random, out_spread)
        self.widen = Dense(width, 4 * width, random)
        self.narrow = Dense(4 * width, width, random, out_spread)

    def __call__(self, rows: Value, mask: Value, cache: KVCache) -> Value:
        rows = rows + self.attention(self.before_lookup(rows), mask, cache)
        return rows + self.network(self.before_network(rows))

    def network(self, rows: Value) -> Value:
        return self.narrow(gelu(self.widen(rows)))


class GPT(LanguageModel):
    """Scores every possible next token, at each place of a passage of up to `context` tokens.

    With `masked` off, tokens see later ones too. A `blank` model has zeros in place of its random
    weights, which is quicker if they are about to be loaded.
    """

    layout = GPT2

    def __init__(
        self,
        tokenizer: Tokenizer,
        context: int = 64,
        width: int = 64,
        blocks: int = 2,
        heads: int = 4,
        seed: int | str = 0,
        masked: bool = True,
        blank: bool = False,
    ) -> None:
        check_sizes(len(tokenizer), context, width, blocks, heads)
        self.tokenizer, self.masked = tokenizer, masked
        self.context, self.width, self.heads = context, width, heads
        random = None if blank else Random(seed)
        self.embeddings = Weight(noise((len(tokenizer), width), 0.02, random))
        self.places = Weight(noise((context, width), 0.02, random))
        # The more additions there are, the smaller each starts.
        out_spread = 0.02 / math.sqrt(2 * blocks)
        self.blocks = [Block(width, heads, random, out_spread) for _ in range(blocks)]
        self.before_scores = LayerNorm(width)

    def forward(self, tokens: Any, places: Any, mask: Value, caches: Sequence[KVCache]) -> Value:
        rows = self.embeddings[tokens] + self.places[places]
        for block, cache in zip(self.blocks, caches, strict=True):
            rows = block(rows, mask, cache)
        return self.scores(rows)

    def scores(self, rows: Value) -> Value:
        """A token scores by how well its own embedding matches the row."""
        return self.before_scores(rows) @ self.embeddings.swap()
