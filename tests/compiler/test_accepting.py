"""Data and settings as people bring them from NumPy, pandas and PyTorch."""

import math
from random import Random

import numpy as np
import pytest

from fogwalk import (
    GPT,
    MLP,
    SGD,
    Adam,
    Dense,
    Tokenizer,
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
from fogwalk.compiler import Trainer, flat
from fogwalk.compiler.scalars import ScalarBackend

X = np.random.default_rng(0).normal(size=(6, 2))
Y = X[:, 0] > 0
MODELS = [
    lambda: MLP([2, 3, 1]),
    lambda: MLP([2, 3, 2]),
    lambda: Dense(2, 1, Random(0)),
    lambda: Dense(2, 2, Random(0)),
]


def three_ways(make, answers, loss=cross_entropy):
    """The first loss, and the knobs after two steps, on which plain and compiled must agree."""
    plain, compiled, points = make(), make(), list(zip(X, answers, strict=True))
    optimizer, before = SGD(plain.parameters(), 0.5), mean_loss(compiled, points, loss)
    losses = [train_step(plain, points, optimizer, loss) for _ in range(2)]
    found = fit(compiled, points, SGD(compiled.parameters(), 0.5), 2, loss)
    assert [before, *found] == pytest.approx([losses[0], *losses], abs=1e-5)
    assert flat(compiled.parameters()) == pytest.approx(flat(plain.parameters()), abs=1e-5)
    return [losses[0], *flat(plain.parameters())]


@pytest.mark.parametrize("make", MODELS)
def test_a_column_of_labels_is_as_good_as_a_row(make):
    expected = three_ways(make, Y.astype(int).tolist())
    for column in Y[:, None], Y[:, None].astype(float), Y[:, None].astype(int).tolist():
        assert three_ways(make, column) == pytest.approx(expected)


@pytest.mark.parametrize("make", MODELS[::2])
def test_a_column_of_targets_is_as_good_as_a_row(make):
    expected = three_ways(make, X[:, 1], squared_error)
    assert three_ways(make, X[:, 1:], squared_error) == pytest.approx(expected)


def test_a_network_can_have_a_target_for_each_score():
    model = MLP([2, 3, 2])
    guesses = np.array(predict(model, X))
    assert three_ways(MODELS[1], X, squared_error)[0] == pytest.approx(((guesses - X) ** 2).mean())


def test_one_score_in_an_array_stands_for_yes():
    assert cross_entropy(Value([2.0]), 1).data == pytest.approx(math.log(1 + math.exp(-2)))
    assert cross_entropy(Value([2.0]), 0).data == pytest.approx(math.log(1 + math.exp(2)))
    rows = cross_entropy(Value([[2.0], [-1.0], [5.0]]), [1, 0, -1]).data
    assert rows == pytest.approx((math.log(1 + math.exp(-2)) + math.log(1 + math.exp(-1))) / 2)


@pytest.mark.parametrize("given", [np.array, list])
def test_a_knob_takes_a_numpy_array_or_a_list(given, tmp_path):
    def make():
        model = Dense(2, 2, None)
        model.weights.data, model.bias.data = given([[1, 2], [3, 4]]), given([0.5, 0])
        return model

    assert predict(make(), [(1, 1)]) == [[4.5, 6]]
    (model := make())((1, 1)).sum().backward()
    assert model.bias.grad.tolist() == [1, 1]
    make().save_knobs(tmp_path / "knobs")
    assert predict(Dense(2, 2, None).load_knobs(tmp_path / "knobs"), [(1, 1)]) == [[4.5, 6]]
    three_ways(make, Y)


class Frame:
    """As much of a data frame as matters: going through it gives the names of its columns."""

    columns, ndim = ("width", "height"), 2

    def __iter__(self):
        return iter(self.columns)

    def to_numpy(self):
        return X


@pytest.mark.parametrize("make", MODELS[1:3])
def test_a_data_frame_is_taken_or_explained(make):
    model = make()
    assert predict(model, Frame()) == predict(model, X)
    assert Value(Frame()).tolist() == X.tolist()
    for points in Frame(), [*zip(Frame(), Y, strict=False)], [*zip(X, Frame(), strict=False)]:
        for train in fit, train_step:
            with pytest.raises((TypeError, ValueError), match=r"data frame, give zip\(frame"):
                train(model, points, SGD(model.parameters()))
    with pytest.raises(TypeError, match=r"zip\(X, y\)"):
        fit(model, X, Y)


def test_a_finished_run_is_refused_until_its_schedule_is_longer(tmp_path):
    gpt, points = GPT(Tokenizer.letters("ab"), 2, 4, 1, 1), passages([0, 1, 1] * 3, 2)
    fit(gpt, points, optimizer := Adam(gpt.parameters(), schedule=WarmThenCool(4, 1)), 4)
    gpt.save(tmp_path, optimizer)
    gpt, optimizer = GPT.resume(tmp_path)
    before = flat(gpt.parameters())
    with pytest.raises(ValueError, match="more steps would change nothing"):
        fit(gpt, points, optimizer, 4)
    optimizer.schedule = WarmThenCool(optimizer.steps + 2)
    with pytest.warns(RuntimeWarning, match="rate of zero before this run ends"):
        fit(gpt, points, optimizer, 5)
    assert flat(gpt.parameters()) != before
    with pytest.warns(RuntimeWarning, match="more steps would change nothing"):
        train_step(gpt, points, optimizer)


@pytest.mark.filterwarnings("error")
def test_a_schedule_may_touch_zero():
    model = MLP([2, 1])
    optimizer = SGD(model.parameters(), schedule=lambda step: step % 2)
    for _ in range(3):
        fit(model, zip(X, Y, strict=True), optimizer, steps=1)
    assert optimizer.steps == 3


@pytest.mark.parametrize(
    ("sizes", "batch_size", "by_numbers"),
    [
        ([2, 8, 8, 1], 1, True),
        ([2, 16, 16, 1], 1, False),
        ([2, 16, 16, 1], 6, True),
        ([2, 32, 32, 1], None, False),
    ],
)
def test_wide_networks_go_as_matrices(sizes, batch_size, by_numbers):
    model = MLP(sizes)
    trainer = Trainer(model, zip(X, Y, strict=True), SGD(model.parameters()), batch_size=batch_size)
    assert isinstance(trainer.backend, ScalarBackend) == by_numbers


def test_a_penalty_in_the_loss_still_shrinks_a_wide_network():
    made = []

    def penalised(score, label):
        return cross_entropy(score, label) + 0.1 * sum(k * k for k in made[-1].parameters())

    for compiled in False, True:
        made.append(model := MLP([64, 2, 1]))
        points, optimizer = [([0.1] * 64, 1)], SGD(model.parameters(), 0.5)
        if compiled:
            fit(model, points, optimizer, 1, penalised)
        else:
            train_step(model, points, optimizer, penalised)
    assert flat(made[1].parameters()) == pytest.approx(flat(made[0].parameters()), abs=1e-6)


def test_a_saved_network_keeps_its_dropout(tmp_path):
    MLP([2, 3, 1], dropout=0.25).save(tmp_path / "network.json")
    assert MLP.load(tmp_path / "network.json").dropout == 0.25
