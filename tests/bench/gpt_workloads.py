"""The GPT jobs, and our own entries. This file also runs in the browser, so it stands alone."""

import time
from array import array
from random import Random
from typing import NamedTuple

from fogwalk import GPT, MLP, Adam, Tokenizer, fit, mean_loss, passages, predict
from fogwalk.compiler.trainer import Trainer


class Size(NamedTuple):
    blocks: int
    width: int
    context: int = 64
    vocabulary: int = 65
    batch: int = 16
    heads: int = 4
    rate: float = 0.002

    @property
    def letters(self):
        return "".join(chr(48 + token) for token in range(self.vocabulary))

    def model(self):
        tokenizer = Tokenizer.letters(self.letters)
        return GPT(tokenizer, self.context, self.width, self.blocks, self.heads)

    def points(self):
        """A made-up text, in which each token is near the one before."""
        random, tokens = Random(0), [0]
        for _ in range(20_000):
            tokens.append((tokens[-1] + random.randrange(4)) % self.vocabulary)
        return passages(tokens, self.context)


SIZES = {
    "1 × 16": Size(1, 16, context=16, vocabulary=27),
    "2 × 32": Size(2, 32),
    "2 × 64": Size(2, 64),
    "4 × 128": Size(4, 128),
    "3 × 42, odd sizes": Size(3, 42, context=50, vocabulary=83, batch=13, heads=3),
    "2 × 96, 512 pieces": Size(2, 96, context=128, vocabulary=512, batch=6, heads=6),
}


class Training:
    """Compiled once, as the peers are. Cutting and shuffling the batches is timed too."""

    def __init__(self, size, cores=1):
        self.model = size.model()
        optimizer = Adam(self.model.parameters(), size.rate)
        self.trainer = Trainer(self.model, size.points(), optimizer, batch_size=size.batch, seed=0)
        self.trainer.backend.cores = cores
        self.train = self.trainer.run

    def loss(self):
        self.trainer.store()
        return mean_loss(self.model, self.trainer.batches[0])


def seconds_for(job):
    started = time.perf_counter()
    job()
    return time.perf_counter() - started


def writing(size, length=2000):
    """Tokens a second: within the context, and over a long text that is nearly all past it."""
    gpt = size.model()
    gpt.write("0", 4 * size.context)
    short, times = size.context - 1, length // size.context
    within = seconds_for(lambda: [gpt.write("0", short, seed=seed) for seed in range(times)])
    return [short * times / within, length / seconds_for(lambda: gpt.write("0", length, seed=0))]


def wide_network():
    """Seconds for 784-64-10 on 5,000 points: `fit` for 1 epoch and for 10, and `predict`."""
    random, model = Random(0), MLP([784, 64, 10])
    pictures = [array("f", (random.random() for _ in range(784))) for _ in range(100)]
    points = [(pictures[n % 100], n % 10) for n in range(5000)]
    optimizer = Adam(model.parameters(), 0.001)
    return [
        seconds_for(lambda: fit(model, points, optimizer, 157, batch_size=32, progress=False)),
        seconds_for(lambda: fit(model, points, optimizer, 1570, batch_size=32, progress=False)),
        seconds_for(lambda: predict(model, [inputs for inputs, _ in points])),
    ]


def others():
    """The best of three tries at each, since the first also imports the compiler."""
    tries = [(writing(SIZES["2 × 64"]), wide_network()) for _ in range(3)]
    written, wide = zip(*tries, strict=True)
    return list(map(max, *written)), list(map(min, *wide))
