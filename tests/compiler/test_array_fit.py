from array import array
from random import Random, random

import pytest

from fogwalk import (
    GPT,
    MLP,
    SGD,
    Adam,
    Dense,
    Diverged,
    Value,
    WarmThenCool,
    cross_entropy,
    fit,
    mean_loss,
    passages,
    predict,
    squared_error,
    train_step,
)
from fogwalk.compiler import host
from fogwalk.compiler.arrays.backend import ArrayBackend
from fogwalk.compiler.arrays.descent import Entry
from fogwalk.compiler.arrays.evaluator import ArrayEvaluator
from fogwalk.compiler.knobs import flat
from fogwalk.compiler.module import floats
from fogwalk.compiler.symbols import TraceError, slopes_of
from fogwalk.compiler.trainer import Trainer
from fogwalk.engine.arrays import as_data, numbers_of
from harness.array_programs import RandomProgram, random_array

TOKENS = Random(0).choices(range(11), k=500)


def close_to(numbers, within=1e-4):
    return pytest.approx(list(numbers), rel=within, abs=within * max(map(abs, numbers)) + 1e-7)


def slopes(model):
    return list(flat(model.parameters(), [knob.grad for knob in model.parameters()]))


@pytest.mark.parametrize("seed", range(1, 61))
def test_compiled_equals_plain_on_random_programs(seed):
    plain, compiled = RandomProgram(seed), RandomProgram(seed)
    points = plain.points([1, 2, 3, 5, 7][seed % 5] if seed % 25 else 67)
    guesses = predict(compiled, [inputs for inputs, _ in points])
    assert list(numbers_of(as_data(guesses[-1]))) == close_to(numbers_of(plain(points[-1][0]).data))
    loss = train_step(plain, points, SGD(plain.parameters()), plain.loss)
    assert [mean_loss(compiled, points, compiled.loss)] == close_to([loss])
    assert fit(compiled, points, SGD(compiled.parameters()), 1, compiled.loss) == close_to([loss])
    assert slopes(compiled) == close_to(slopes(plain))


@pytest.mark.parametrize("sizes", [(5, 130, 19), (13, 9, 300), (1, 70, 45), (3, 50, 21)])
def test_large_products_and_their_slopes(sizes):
    down, deep, across = sizes
    random = Random(0)
    a, b = Value(random_array(random, (down, deep))), Value(random_array(random, (deep, across)))

    def work():
        return [a @ b, *slopes_of((a @ b).tanh().sum(), [a, b])]

    for got, want in zip(ArrayEvaluator(work, [], [a, b])(), work(), strict=True):
        assert list(got.numbers) == close_to(getattr(want, "data", want).numbers)


@pytest.mark.parametrize("masked", [True, False])
def test_fit_and_train_step_take_turns_on_a_gpt(masked):
    models = [GPT(range(11), 5, 6, 2, 2, masked=masked) for _ in range(2)]
    settings = {"l2": 0.1, "clip": 0.5, "schedule": WarmThenCool(5, 2)}
    # The embeddings are left out, and must stay as they are.
    optimizers = [SGD(model.parameters()[1:], 0.3, **settings) for model in models]
    points = passages(TOKENS, 5)[:5]
    batches = [points[:3], points[3:]] * 2
    plain = [train_step(models[0], batch, optimizers[0]) for batch in batches]
    mixed = fit(models[1], points, optimizers[1], 3, batch_size=3, shuffle=False)
    mixed.append(train_step(models[1], batches[3], optimizers[1]))
    assert mixed == close_to(plain)
    assert list(flat(models[1].parameters())) == close_to(flat(models[0].parameters()))


def trainer_of_a_gpt(cores=1):
    gpt = GPT(range(11), 33, 36, 2, 3)
    optimizer = Adam(gpt.parameters(), 0.01, clip=1.0)
    trainer = Trainer(gpt, passages(TOKENS, 33), optimizer, batch_size=19, seed=1)
    trainer.backend.cores = cores
    return trainer


@pytest.fixture(scope="module")
def alone():
    trainer = trainer_of_a_gpt()
    return trainer.run(3), trainer.snapshot()


@pytest.mark.parametrize("cores", [2, 3, 8])
def test_any_number_of_cores_gives_the_same_bits(cores, alone):
    trainer = trainer_of_a_gpt(cores)
    assert (trainer.run(3), trainer.snapshot()) == alone
    assert len(trainer.backend.team.members) >= cores


def test_workers_need_only_the_module_and_its_layout(alone):
    trainer = trainer_of_a_gpt()
    trainer.run(0)
    backend, leader = trainer.backend, trainer.backend.instance
    at, worker = backend.descent.layout(), host.instantiate(backend.descent.binary())
    leader.write(at["settings"], floats([0.01, 0, 0, 1.0, 1.0]))
    for step in range(3):
        worker.write(at["knobs"], leader.read(at["knobs"], at["knobBytes"]))
        worker.write(at["queue"], backend.batch(step))
        for part, place in (2, "slopes"), (3, "spare"):
            worker.run(Entry.SLOPES, part)
            leader.write(at[place], worker.read(at["slopes"], at["slopeBytes"]))
        leader.run(Entry.ADD, 0)
        leader.run(Entry.UPDATE, 0)
    assert backend.read() == alone[1].arrays


def test_a_run_carries_on_exactly_through_the_model(alone):
    first = trainer_of_a_gpt()
    losses = first.run(1)
    first.store()
    losses += fit(first.model, first.batches.points, first.optimizer, 2, batch_size=19, seed=1)
    assert losses == alone[0]


def test_a_trainer_scores_held_back_points_and_has_its_knobs_set():
    trainer, held = trainer_of_a_gpt(), passages(TOKENS[::-1], 33, step=9)
    trainer.run(2)
    trainer.set_numbers([0.5, -0.25], start=37)
    trainer.store()
    assert trainer.model.embeddings.data.tolist()[1][1:3] == [0.5, -0.25]
    loss = trainer.backend.loss_on(trainer.backend.held_back(held))
    assert loss == pytest.approx(mean_loss(trainer.model, held))


@pytest.mark.parametrize(
    ("scores", "loss"),
    [(5, cross_entropy), (1, cross_entropy), (1, squared_error), (3, lambda s, y: sum(s) * s[1])],
)
def test_a_wide_network_is_compiled_as_matrices(scores, loss):
    plain, compiled = (MLP([67, 6, scores], activation=Value.relu) for _ in range(2))
    rows = random_array(Random(0), (5, 67)).tolist()
    points = [(array("f", row), n % 2) for n, row in enumerate(rows)]
    optimizers = [Adam(model.parameters(), l2=0.1) for model in (plain, compiled)]
    assert isinstance(Trainer(compiled, points, optimizers[1], loss).backend, ArrayBackend)
    losses = [train_step(plain, points, optimizers[0], loss) for _ in range(3)]
    assert fit(compiled, points, optimizers[1], 3, loss) == close_to(losses)
    assert list(flat(compiled.parameters())) == close_to(flat(plain.parameters()))
    said = plain(rows[4])
    expected = said.data if scores == 1 else [score.data for score in said]
    assert predict(compiled, rows)[4] == pytest.approx(expected, abs=1e-4)


class Lookup:
    def __init__(self):
        self.table = Value([[0.0] * 4] * 3)

    def __call__(self, tokens):
        return self.table[tokens[-1]]

    def parameters(self):
        return [self.table]


@pytest.mark.parametrize(
    ("point", "words"),
    [
        (((0, 3), 1), "index is a whole number from 0 to 2, not 3"),
        (((0, 1.5), 1), "not 1.5"),
        (((0, 1), 4), "label is a whole number from 0 to 3, not 4"),
        (((0, 1, 2), 1), r"\(2,\) and \(3,\)"),
        (((float("nan"), 1), 1), "finite.*nan"),
        (((0, 1), 1, 1), r"\(inputs, answer\)"),
    ],
)
def test_a_bad_point_is_refused_before_any_step(point, words):
    model, points = Lookup(), [((99, 2), 3), point]
    with pytest.raises(ValueError, match=words):
        fit(model, points, SGD(model.parameters()))
    with pytest.raises(ValueError, match=words):
        mean_loss(model, points)


def test_tokens_of_another_vocabulary_are_refused():
    gpt = GPT(range(10), 4, 4, 1, 1)
    with pytest.raises(ValueError, match="0 to 9, not 10"):
        fit(gpt, passages(TOKENS, 4), SGD(gpt.parameters()), batch_size=2)


def test_chance_in_a_model_is_refused():
    layer = Dense(2, 2, Random(0))
    with pytest.raises(TraceError, match="random"):
        fit(layer, [((1, 2), 0)], SGD(layer.parameters()), loss=lambda s, _: s.sum() * random())


def test_a_run_that_blows_up_keeps_its_last_good_knobs():
    layer = Dense(2, 2, Random(0))
    with pytest.warns(Diverged):
        fit(layer, [((1, 2), (3, 4))], SGD(layer.parameters(), 50), 100, squared_error)
    assert 1 < max(map(abs, flat(layer.parameters()))) < 1e38


def test_a_cross_entropy_written_by_hand_survives_a_sure_answer():
    def by_hand(scores, label):
        chance = scores.sigmoid()
        return -(label * chance.log() + (1 - label) * (1 - chance).log()).mean()

    layer = Dense(1, 1, None)
    layer.weights.data += 30
    losses = fit(layer, [((1,), 1), ((-1,), 0)], SGD(layer.parameters()), 3, by_hand)
    assert losses == pytest.approx([0, 0, 0], abs=1e-6)


def test_arrays_and_single_knobs_mix_in_one_model():
    class Mixed(Lookup):
        def __init__(self):
            super().__init__()
            self.network = MLP([4, 3, 2])

        def __call__(self, tokens):
            return self.network(super().__call__(tokens))

        def parameters(self):
            return [self.table, *self.network.parameters()]

    plain, compiled, points = Mixed(), Mixed(), [((0,), 1), ((2,), 0), ((1,), 1)]
    optimizer = SGD(plain.parameters(), 0.5)
    losses = [train_step(plain, points, optimizer) for _ in range(3)]
    assert fit(compiled, points, SGD(compiled.parameters(), 0.5), 3) == close_to(losses)
    assert predict(compiled, [(2,)])[0] == close_to([score.data for score in plain((2,))])
