"""Desktop Python: `fit` beside PyTorch, and plain `Value` beside micrograd."""

import gc
from importlib.util import find_spec

import micrograd.nn

from bench.workloads import WORKLOADS, Fit, race
from fogwalk import SGD, squared_error, train_step

LESSON = WORKLOADS["2-8-8-1, 100"]
# micrograd has ReLU only, and neither exp nor log.
PLAIN = LESSON._replace(activation="relu", regression=True)


class PlainValue(Fit):
    def train(self, steps):
        optimizer = SGD(self.model.parameters(), self.work.rate)
        for _ in range(steps):
            train_step(self.model, self.points, optimizer, squared_error)


class Micrograd:
    def __init__(self, work):
        self.work, self.points = work, work.points
        self.model = micrograd.nn.MLP(work.sizes[0], list(work.sizes[1:]))
        for knob, ours in zip(self.model.parameters(), work.model().parameters(), strict=True):
            knob.data = ours.data

    def mean(self):
        return sum((self.model(x) - y) ** 2 for x, y in self.points) * (1 / len(self.points))

    def train(self, steps):
        for _ in range(steps):
            self.model.zero_grad()
            self.mean().backward()
            for knob in self.model.parameters():
                knob.data -= self.work.rate * knob.grad

    def loss(self):
        return self.mean().data


class PyTorch:
    def __init__(self, work):
        import torch

        layers = []
        for weights, biases in work.weights:
            linear = torch.nn.Linear(len(weights), len(biases))
            linear.weight.data = torch.tensor(weights).T.contiguous()
            linear.bias.data = torch.tensor(biases)
            layers += linear, torch.nn.Tanh()
        self.model = torch.nn.Sequential(*layers[:-1])
        self.optimizer = torch.optim.SGD(self.model.parameters(), work.rate, momentum=0.9)
        self.scoring = torch.nn.BCEWithLogitsLoss()
        self.inputs = torch.tensor([x for x, _ in work.points])
        self.answers = torch.tensor([[float(y)] for _, y in work.points])

    def train(self, steps):
        for _ in range(steps):
            self.optimizer.zero_grad()
            self.scoring(self.model(self.inputs), self.answers).backward()
            self.optimizer.step()

    def loss(self):
        return self.scoring(self.model(self.inputs), self.answers).item()


def compare(name, work, ours, theirs):
    fast, slow = race([ours(work), theirs(work)], seconds=1)
    label = f"{ours.__name__} and {theirs.__name__}, {name}"
    print(f"{label:<48}{fast:>11,.1f}{slow:>11,.1f}{fast / slow:>10.1f}×", flush=True)


def measure(browser, site_dir):
    gc.freeze()  # or both would pay for searching the benchmark's own objects for garbage
    print(f"{'Steps a second, in desktop Python':<48}{'ours':>11}{'theirs':>11}{'ratio':>11}")
    compare("2-8-8-1, 100", PLAIN, PlainValue, Micrograd)
    if not find_spec("torch"):
        print("To compare with PyTorch, install the extra: .venv/bin/pip install -e '.[torch]'")
        return
    for name, work in list(WORKLOADS.items())[:4]:
        compare(name, work, Fit, PyTorch)
