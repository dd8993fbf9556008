"""All that the GPT does besides scoring comes from its base class, so another model has it too."""

from random import Random

import pytest

from fogwalk import Adam, Array, Dense, Tokenizer, Value, fit, passages, softmax
from fogwalk.engine.layers import noise
from fogwalk.engine.module import Module
from fogwalk.language.gpt import Attention
from fogwalk.language.layout import Layout, layer
from fogwalk.language.model import LanguageModel
from fogwalk.language.reading import Reader
from fogwalk.language.stages import Stages
from harness.language import TEXT, knobs_of

LETTERS = Tokenizer.letters(TEXT)
TOKENS = LETTERS.encode(TEXT)


class WavyBlock(Module):
    """As in a Llama, places act inside the lookup, and all heads share one set of keys."""

    def __init__(self, width, heads, random):
        self.attention = Attention(width, heads, random, 0.3)
        self.shared = Dense(width, width // heads, random)

    def __call__(self, rows, mask, cache, waves):
        attention, shared = self.attention, self.shared(rows)[None]
        keys, values = cache.update(shared * waves, shared)
        shares = attention.share(attention.match(attention.query(rows) * waves, keys), mask)
        return rows + attention.out(attention.join(shares @ values))


class Wavy(LanguageModel):
    layout = Layout(
        "wavy",
        "WavyForCausalLM",
        prefix="model.",
        sizes={name: name for name in ("context", "width", "blocks", "heads")},
        fixed={},
        unread={},
        tied={},
        tensors={
            "embed": ["embeddings"],
            **layer("{}.q", "blocks.{}.attention.query"),
            **layer("{}.kv", "blocks.{}.shared"),
            **layer("{}.o", "blocks.{}.attention.out"),
        },
    )

    def __init__(self, tokenizer, context, width, blocks, heads, blank=False):
        self.tokenizer, self.context, self.width, self.heads = tokenizer, context, width, heads
        random = None if blank else Random(0)
        self.embeddings = Value(noise((len(tokenizer), width), 0.5, random))
        self.blocks = [WavyBlock(width, heads, random) for _ in range(blocks)]

    @property
    def cache_shape(self):
        return 1, self.context, self.width // self.heads

    def forward(self, tokens, places, mask, caches):
        rows = self.embeddings[tokens]
        waves = (Value(places)[:, None] * Array(range(self.width // self.heads))).cos()
        for block, cache in zip(self.blocks, caches, strict=True):
            rows = block(rows, mask, cache, waves)
        return self.scores(rows)

    def scores(self, rows):
        return rows @ self.embeddings.swap()


def test_it_trains_caches_is_looked_into_and_is_saved(tmp_path):
    model = Wavy(LETTERS, context=6, width=8, blocks=2, heads=2)
    losses = fit(model, passages(TOKENS, 6), Adam(model.parameters()), 40, batch_size=8)
    assert losses[-1] < 0.8 * losses[0]

    reader = Reader(model)
    reader.can_cache = True  # as it is for an architecture inside the library
    for tokens in TOKENS[:2], TOKENS[:5], TOKENS[:9]:
        plain = softmax(model(tokens[-6:])[-1]).data.tolist()
        assert reader.chances(tokens) == pytest.approx(plain, rel=1e-3)

    seen = Stages(model)(TOKENS[:5])
    assert (seen["1.shares"].shape, seen["1.keys"].shape) == ((2, 5, 5), (1, 5, 4))
    assert seen["chances"].tolist()[-1] == pytest.approx(model.chances(TOKENS[:5]), rel=1e-3)

    model.save(tmp_path)
    back = Wavy.load(tmp_path)
    assert knobs_of(back)["blocks.1.shared.weights"] == knobs_of(model)["blocks.1.shared.weights"]
    assert back.write("the", 20, seed=0) == model.write("the", 20, seed=0)
