"""Training that is sparing with memory."""

import math
import subprocess
import sys
from random import Random

import pytest

from fogwalk import SGD, Adam, Dense, Diverged, Module, fit, squared_error
from fogwalk.compiler import Trainer, fitting, flat, update
from fogwalk.compiler.arrays import backend, descent

POINTS = [((n / 7, 1 - n / 5, 1), n % 2) for n in range(8)]


class Two(Module):
    def __init__(self):
        self.first, self.second = Dense(3, 5, Random(0)), Dense(5, 2, Random(1))

    def __call__(self, x):
        return self.second(self.first(x))


def trained(large, monkeypatch, make, *runs, **options):
    monkeypatch.setattr(update, "LARGE", 1 if large else math.inf)
    model = Two()
    optimizer = make(model.parameters())
    losses = [fit(model, POINTS, optimizer, steps, **options) for steps in runs]
    slots = zip(*optimizer.state.values(), strict=True)
    state = [flat(optimizer.knobs, slot) for slot in slots]
    return repr(losses), flat(model.parameters()), state, optimizer.steps


@pytest.mark.parametrize("clip", [None, 0.1])
def test_checking_each_step_gives_the_same_bits_as_checkpoints(monkeypatch, clip):
    def make(knobs):
        return Adam(knobs, l2=0.1, clip=clip)

    assert trained(True, monkeypatch, make, 3, 4) == trained(False, monkeypatch, make, 3, 4)


def test_a_large_model_stops_before_the_step_that_overflows(monkeypatch):
    def make(knobs):
        return SGD(knobs, rate=3)

    def loss(scores, answer):
        return squared_error(scores.sum(), answer)

    with pytest.warns(Diverged):
        losses, knobs, _, steps = trained(True, monkeypatch, make, 50, loss=loss)
    assert 0 < steps < 50 and losses.count("nan") == 50 - steps
    assert all(map(math.isfinite, knobs))
    assert knobs == trained(True, monkeypatch, make, steps, loss=loss)[1]


def test_adams_corrections_are_kept_once_and_frozen_knobs_have_no_state():
    model = Two().freeze("first")
    trainer = Trainer(model, POINTS, Adam(model.parameters()))
    trainer.run(3)
    assert [size // 4 for _, size in trainer.backend.spans()] == [12, 12, 12, 12, 1, 1]


@pytest.mark.parametrize(("all_cores", "parts"), [(False, 1), (True, 2)])
def test_a_huge_model_is_shared_among_cores_only_if_asked(monkeypatch, all_cores, parts):
    made = []
    monkeypatch.setattr(backend, "HUGE", 1)
    monkeypatch.setattr(descent, "WORK_TO_A_PART", 1)
    monkeypatch.setattr(fitting, "Trainer", lambda *x: made.append(Trainer(*x)) or made[0])
    fit(model := Two(), POINTS * 16, SGD(model.parameters()), 1, all_cores=all_cores)
    assert made[0].backend.descent.parts == parts


def test_a_watched_run_of_a_large_model_goes_back_to_a_healthy_step(monkeypatch):
    monkeypatch.setattr(update, "LARGE", 1)
    before = flat((model := Two()).parameters())
    trainer = Trainer(model, POINTS, SGD(model.parameters(), rate=1000))
    with pytest.raises(fitting.WentBack):
        list(fitting.stretches(trainer, 50, worst_loss=5))
    assert flat(model.parameters()) == before


@pytest.mark.parametrize("seed", range(20))
def test_the_table_of_stretches_says_what_two_masks_would(seed):
    random = Random(seed)
    runs = [(random.randint(1, 11), float(n % 2)) for n in range(random.randint(1, 6))]
    penalised, moves = [], []
    for entry in update.stretches(runs):
        lanes, end = memoryview(entry).cast("f"), memoryview(entry).cast("I")[8]
        vectors = end // 16 - len(moves) // 4
        assert vectors > 0
        penalised += list(lanes[:4]) * vectors
        moves += list(lanes[4:8]) * vectors
    expected = [flag for size, flag in runs for _ in range(size)]
    beyond = [0.0] * (4 - len(expected) % 4)
    assert (penalised, moves) == (expected + beyond, [1.0] * len(expected) + beyond)


MEASURE = """
import re, sys
from fogwalk import Adam, Dense, Module, fit

class Tall(Module):
    def __init__(self, width):
        self.body, self.head = [Dense(width, width, None) for _ in range(9)], Dense(width, 2, None)

    def __call__(self, x):
        for layer in self.body:
            x = layer(x)
        return self.head(x)

def peak_after_training(width):
    model = Tall(width).freeze(*sys.argv[1:]) if sys.argv[1:] else Tall(width)
    optimizer = Adam(model.parameters())
    for _ in range(2):
        fit(model, [([1.0] * width, 1)], optimizer, steps=2, progress=False)
    return 1024 * int(re.search(r"VmHWM:\\s*(\\d+)", open("/proc/self/status").read())[1])

before = peak_after_training(4)
print((peak_after_training(1000) - before) / (4 * 9 * 1000**2))
"""


@pytest.mark.skipif(sys.platform != "linux", reason="it reads Linux's count of memory")
@pytest.mark.parametrize(("frozen", "most"), [([], 7), (["body"], 2.5)])
def test_peak_memory_in_times_the_weights(frozen, most):
    assert float(subprocess.check_output([sys.executable, "-c", MEASURE, *frozen])) < most
