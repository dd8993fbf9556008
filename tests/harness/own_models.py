"""Well-known models, as a student would write them with the library's public names alone.

The benchmark also runs this file in the browser, so it stands alone.
"""

import math
from random import Random

from fogwalk import (
    Conv,
    Dense,
    LayerNorm,
    Module,
    Value,
    concatenate,
    dropout,
    gelu,
    max_pool,
    softmax,
    stack,
    where,
)


def table(random, rows, columns, spread=1.0):
    return Value([[random.gauss(0, spread) for _ in range(columns)] for _ in range(rows)])


def attend(queries, keys, values):
    places = Value(range(queries.shape[-2]))
    matches = queries @ keys.swap() * keys.shape[-1] ** -0.5
    return softmax(where(places[:, None] >= places, matches, -math.inf), axis=-1) @ values


class Makemore(Module):
    """Bengio's network, from the second lesson of Karpathy's makemore."""

    def __init__(self, letters, context=3, width=4, neurons=16):
        random = Random(0)
        self.C = table(random, letters, width)
        self.W1, self.b1 = table(random, context * width, neurons, 0.3), Value([0] * neurons)
        self.W2, self.b2 = table(random, neurons, letters, 0.1), Value([0] * letters)

    def __call__(self, x):
        hidden = (self.C[x].flatten() @ self.W1 + self.b1).tanh()
        return hidden @ self.W2 + self.b2


class RNN(Module):
    def __init__(self, letters, width=8):
        random = Random(0)
        self.embeddings, self.start = table(random, letters, width), Value([0] * width)
        self.cell, self.out = Dense(2 * width, width, random), Dense(width, letters, random)

    def __call__(self, tokens):
        rows, state, states = self.embeddings[tokens], self.start, []
        for t in range(len(tokens)):
            state = self.cell(concatenate([rows[t], state])).tanh()
            states.append(state)
        return self.out(stack(states))


class Head(Module):
    def __init__(self, width, size, random):
        self.query, self.key, self.value = (Dense(width, size, random) for _ in range(3))

    def __call__(self, x):
        return attend(self.query(x), self.key(x), self.value(x))


class Block(Module):
    def __init__(self, width, heads, share, random):
        self.before_lookup, self.before_network = LayerNorm(width), LayerNorm(width)
        self.heads = [Head(width, width // heads, random) for _ in range(heads)]
        self.out, self.share = Dense(width, width, random), share
        self.widen, self.narrow = Dense(width, 4 * width, random), Dense(4 * width, width, random)

    def __call__(self, x):
        levelled = self.before_lookup(x)
        joined = concatenate([head(levelled) for head in self.heads], axis=-1)
        x = x + dropout(self.out(joined), self.share)
        return x + dropout(self.narrow(gelu(self.widen(self.before_network(x)))), self.share)


class JoinedHeads(Module):
    """A GPT whose heads are separate, as in Karpathy's lesson."""

    def __init__(self, letters, context, width=8, blocks=2, heads=2, share=0.0):
        random = Random(0)
        self.embeddings = table(random, letters, width, 0.1)
        self.places = table(random, context, width, 0.1)
        self.blocks = [Block(width, heads, share, random) for _ in range(blocks)]
        self.before_scores = LayerNorm(width)

    def __call__(self, tokens):
        x = self.embeddings[tokens] + self.places[: len(tokens)]
        for block in self.blocks:
            x = block(x)
        return self.before_scores(x) @ self.embeddings.T


class ConvNet(Module):
    def __init__(self, side, filters=(8, 16), size=3, classes=10):
        random, self.side = Random(0), side
        channels = (1, *filters)
        self.convs = [Conv(a, b, size, random) for a, b in zip(channels, filters, strict=False)]
        self.out = Dense((side >> len(filters)) ** 2 * filters[-1], classes, random)

    def __call__(self, pixels):
        x = Value(pixels).reshape(self.side, self.side, 1)
        for conv in self.convs:
            x = max_pool(conv(x).relu(), 2)
        return self.out(x.flatten())


class RMSNorm(Module):
    def __init__(self, width):
        self.gain = Value([1] * width)

    def __call__(self, x):
        return x / ((x * x).mean(-1, keepdims=True) + 1e-6).sqrt() * self.gain


def rotary(x):
    tokens, half = x.shape[-2], x.shape[-1] // 2
    angles = Value(range(tokens))[:, None] * 10_000 ** -(Value(range(half)) / half)
    cos, sin, first, second = angles.cos(), angles.sin(), x[..., :half], x[..., half:]
    return concatenate([first * cos - second * sin, second * cos + first * sin], axis=-1)


class OneLlamaBlock(Module):
    def __init__(self, letters, width=16, heads=4, groups=2, neurons=20):
        random, self.size = Random(0), width // heads
        self.group_of = [head * groups // heads for head in range(heads)]
        self.embeddings = table(random, letters, width, 0.5)
        self.before_lookup, self.before_network, self.last = (RMSNorm(width) for _ in range(3))
        self.query, self.out = (table(random, width, width, 0.3) for _ in range(2))
        self.key, self.value = (table(random, width, groups * self.size, 0.3) for _ in range(2))
        self.gate, self.up = (table(random, width, neurons, 0.3) for _ in range(2))
        self.down = table(random, neurons, width, 0.3)

    def __call__(self, tokens):
        x = self.embeddings[tokens]
        levelled = self.before_lookup(x)
        q, k, v = (
            (levelled @ weights).reshape(len(x), -1, self.size).transpose(1, 0, 2)
            for weights in (self.query, self.key, self.value)
        )
        mixes = attend(rotary(q), rotary(k)[self.group_of], v[self.group_of])
        x = x + mixes.transpose(1, 0, 2).reshape(x.shape) @ self.out
        levelled = self.before_network(x)
        gate = levelled @ self.gate
        x = x + (gate * gate.sigmoid() * (levelled @ self.up)) @ self.down
        return self.last(x) @ self.embeddings.T


def lessons():
    """For each model, how to make it, and a few points that it can learn by heart."""
    random = Random(0)
    texts = [random.sample(range(7), 6) for _ in range(3)]
    texts = [[first, *text[1:]] for first, text in enumerate(texts)]
    passages = [(text[:-1], text[1:]) for text in texts]
    pictures = [([random.random() for _ in range(81)], label) for label in range(3)]
    return {
        "makemore": (lambda: Makemore(7), [(text[:3], text[3]) for text in texts]),
        "RNN": (lambda: RNN(7), passages),
        "joined heads": (lambda: JoinedHeads(7, 5), passages),
        "convnet": (lambda: ConvNet(9, (3, 5), classes=3), pictures),
        "Llama block": (lambda: OneLlamaBlock(7), passages),
    }
