"""The training jobs, and our own entry. This file also runs in the browser, so it stands alone."""

import time
from itertools import islice
from random import Random
from typing import NamedTuple

from fogwalk import MLP, Momentum, Value, cross_entropy, fit, squared_error


class Workload(NamedTuple):
    sizes: tuple
    count: int
    batch: int = 0  # 0 is all the points
    activation: str = "tanh"
    regression: bool = False
    rate: float = 0.02

    @property
    def points(self):
        random = Random(0)
        places = [(random.uniform(-2, 2), random.uniform(-2, 2)) for _ in range(self.count)]
        if self.regression:
            return [((x, y), x * y / 4) for x, y in places]
        classes = max(self.sizes[-1], 2)
        return [((x, y), min(int((x * x + y * y) / 5 * classes), classes - 1)) for x, y in places]

    def model(self):
        return MLP(self.sizes, activation=getattr(Value, self.activation))

    @property
    def weights(self):
        """Our starting weights, as a matrix and a row of biases for each layer."""
        return [
            (
                list(zip(*([w.data for w in n.weights] for n in layer.neurons), strict=True)),
                [neuron.bias.data for neuron in layer.neurons],
            )
            for layer in self.model().layers
        ]


WORKLOADS = {
    "2-8-8-1, 100": Workload((2, 8, 8, 1), 100),
    "2-8×6-1, 500": Workload((2, *[8] * 6, 1), 500),
    "2-16×3-1, 1,000": Workload((2, *[16] * 3, 1), 1000),
    "2-32×3-1, 1,000": Workload((2, *[32] * 3, 1), 1000),
    "2-8-8-1, batch 1": Workload((2, 8, 8, 1), 500, batch=1, rate=0.002),
    "2-8-8-1, batch 10": Workload((2, 8, 8, 1), 500, batch=10),
    "2-24-12-1, 300, ReLU": Workload((2, 24, 12, 1), 300, activation="relu"),
    "2-13-13-5, 750, softmax": Workload((2, 13, 13, 5), 750),
    "2-20-20-1, 1,200, regression": Workload((2, 20, 20, 1), 1200, regression=True),
    "2-32×8-1, 10,000": Workload((2, *[32] * 8, 1), 10_000),
}


class Fit:
    """Every call of `fit` traces and compiles afresh, and that is timed too."""

    def __init__(self, work):
        self.work, self.points, self.model = work, work.points, work.model()
        self.optimizer = Momentum(self.model.parameters(), work.rate)
        self.scoring = squared_error if work.regression else cross_entropy

    def train(self, steps):
        batch = self.work.batch or None
        fit(self.model, self.points, self.optimizer, steps, self.scoring, batch, progress=False)

    def loss(self):
        standing = Momentum(self.model.parameters(), 0)
        return fit(self.model, self.points, standing, 1, self.scoring)[0]


def timings(entry, seconds):
    """Steps a second, for one run after another. The first comes after warming up."""

    def timed(steps):
        started = time.perf_counter()
        entry.train(steps)
        return time.perf_counter() - started

    steps = 1
    timed(1)
    while (took := timed(steps)) < seconds:
        steps = int(steps * min(10, 1.2 * seconds / max(took, 1e-4))) + 1
    yield steps / took
    while True:
        yield steps / timed(steps)


def race(entries, seconds=0.5, rounds=4):
    """Each entry's best steps a second. They take turns, so a slow spell cannot fall on just one.

    A run lasts about `seconds`, unless the entry has its own. Each one's loss must fall.
    """
    losses = [entry.loss() for entry in entries]
    turns = zip(*(timings(e, getattr(e, "seconds", seconds)) for e in entries), strict=True)
    speeds = list(islice(turns, rounds))
    for entry, before in zip(entries, losses, strict=True):
        assert entry.loss() < before, f"The loss did not fall from {before}."
    return [max(own) for own in zip(*speeds, strict=True)]


def steps_a_second(entry, seconds=1.0):
    return race([entry], seconds)[0]
