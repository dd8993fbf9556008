from random import Random
from statistics import correlation, fmean, pstdev

import pytest

from fogwalk import (
    MLP,
    SGD,
    Adam,
    Dense,
    Value,
    dropout,
    fit,
    mean_loss,
    predict,
    random_normal,
    random_uniform,
    squared_error,
    train_step,
)
from fogwalk.compiler import Trainer, flat
from fogwalk.engine.randomness import drawing, keys_for
from harness.array_programs import random_array

POINTS = [(row, n % 2) for n, row in enumerate(random_array(Random(0), (7, 3)).tolist())]


class Noisy:
    def __init__(self, width=9, share=0.3, noise=0.5):
        self.first, self.last = Dense(3, width, Random(0)), Dense(width, 2, Random(1))
        self.share, self.noise = share, noise

    def __call__(self, x):
        hidden = self.first(x + self.noise * random_uniform() * random_normal(3)).tanh()
        return self.last(dropout(hidden, self.share))

    def parameters(self):
        return [*self.first.parameters(), *self.last.parameters()]


@pytest.mark.parametrize(
    "make",
    [
        Noisy,
        lambda: MLP([3, 6, 5, 2], dropout=0.4),
        lambda: MLP([3, 4, 1], activation=lambda x: dropout(x.tanh(), 0.5)),
    ],
)
def test_fit_draws_what_train_step_would(make):
    plain, compiled = make(), make()
    optimizer = SGD(plain.parameters(), 0.1)
    batches = [POINTS[:4], POINTS[4:]] * 3
    losses = [train_step(plain, batch, optimizer, seed=5) for batch in batches]
    optimizer, settings = SGD(compiled.parameters(), 0.1), {"batch_size": 4, "shuffle": False}
    halves = [fit(compiled, POINTS, optimizer, 3, **settings, seed=5) for _ in range(2)]
    assert halves[0] + halves[1] == pytest.approx(losses, rel=1e-4)
    assert flat(compiled.parameters()) == pytest.approx(flat(plain.parameters()), abs=1e-5)


def test_each_step_and_each_seed_draws_anew():
    model = Noisy()
    losses = [x for n in (0, 1) for x in fit(model, POINTS, SGD(model.parameters(), 0), 9, seed=n)]
    assert len(set(losses)) == 18


def test_the_bits_are_the_same_on_any_number_of_cores_and_after_a_restore():
    def run(cores):
        model = Noisy(width=3000)
        trainer = Trainer(model, POINTS * 80, Adam(model.parameters()), seed=1)
        trainer.backend.cores = cores
        first, kept = trainer.run(1), trainer.snapshot()
        later = trainer.run(2)
        trainer.restore(kept)
        assert trainer.run(2) == later and trainer.backend.descent.parts >= 4
        return first, later, trainer.snapshot()

    assert run(1) == run(4)


def test_dropout_is_off_outside_training():
    model, whole = Noisy(noise=0), Noisy(share=0, noise=0)
    inputs = [x for x, _ in POINTS]
    assert model(inputs[0]).tolist() == whole(inputs[0]).tolist()
    assert predict(model, inputs) == predict(whole, inputs)
    assert mean_loss(model, POINTS) == mean_loss(whole, POINTS)
    trainer = Trainer(model, POINTS, SGD(model.parameters()))
    trainer.run(0)
    held_back = trainer.backend.loss_on(trainer.backend.held_back(POINTS))
    assert held_back == pytest.approx(mean_loss(whole, POINTS))
    assert predict(MLP([3, 4, 1], dropout=0.5), inputs) == predict(MLP([3, 4, 1]), inputs)


@pytest.mark.parametrize("model", [Dense(3, 1, None), MLP([3, 1])])
def test_noise_stays_on_when_scoring_and_repeats(model):
    def loss(guess, _):
        return squared_error(0 * guess.sum(), random_normal())

    first, second = (mean_loss(model, POINTS * 300, loss) for _ in range(2))
    assert first == second == pytest.approx(1, abs=0.1)


def test_the_numbers_have_the_right_spread_and_owe_nothing_to_their_neighbours():
    drawn = []
    for step, place in (0, 0), (0, 1), (1, 0):
        with drawing(keys_for(0, step).__next__() + place):
            drawn += [random_normal(4000).tolist(), random_uniform(4000).tolist()]
            kept = dropout(Value([1] * 4000), 0.2).tolist()
        assert set(kept) == {0, 1.25} and fmean(kept) == pytest.approx(1, abs=0.03)
    bell, even, *others = drawn
    assert [fmean(bell), pstdev(bell)] == pytest.approx([0, 1], abs=0.05)
    assert [fmean(even), pstdev(even)] == pytest.approx([0.5, 12**-0.5], abs=0.02)
    assert 0 < min(even) < max(even) < 1
    for other in bell, *others, even[1:] + even[:1]:
        assert abs(correlation(even, other)) < 0.06


@pytest.mark.parametrize("share", [-0.1, 1, 50, "0.5", float("nan")])
def test_a_share_is_below_one(share):
    with pytest.raises(ValueError, match="share"):
        dropout(Value([1]), share)
    with pytest.raises(ValueError, match="share"):
        MLP([1, 1], dropout=share)
