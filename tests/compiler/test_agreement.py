"""Programs in Python's and NumPy's habits: compiled, each agrees with plain or is refused."""

import math
from operator import mul
from random import Random

import pytest

from fogwalk import (
    GPT,
    MLP,
    SGD,
    Dense,
    Value,
    cross_entropy,
    fit,
    mean_loss,
    predict,
    softmax,
    stack,
    surprises,
    train_step,
    where,
)
from fogwalk.compiler import TraceError, Trainer, flat
from fogwalk.compiler.arrays import agreement
from harness.array_programs import random_array

TOKENS = [[0, 1, 2, 3], [4, 0, 0, 1], [2, 2, 4, 0]]


class Lookup:
    def __init__(self, look):
        self.table, self.look = Value(random_array(Random(0), (9, 2))), look

    def __call__(self, x):
        rows = self.look(self.table, x).reshape(-1, 2)
        return [1 / (1 + place) for place in range(len(rows))] @ rows

    def parameters(self):
        return [self.table]


def assert_agrees(make, points, loss=cross_entropy):
    plain, compiled = make(), make()
    said = [plain(inputs).tolist() for inputs, _ in points]
    assert list(Value(predict(compiled, [x for x, _ in points])).data.numbers) == pytest.approx(
        list(Value(said).data.numbers), abs=1e-5
    )
    before = mean_loss(compiled, points, loss)
    optimizer = SGD(plain.parameters(), 0.1)
    losses = [train_step(plain, points, optimizer, loss) for _ in range(2)]
    assert before == pytest.approx(losses[0], rel=1e-4)
    trained = fit(compiled, points, SGD(compiled.parameters(), 0.1), 2, loss)
    assert trained == pytest.approx(losses, rel=1e-4)
    assert flat(compiled.parameters()) == pytest.approx(flat(plain.parameters()), abs=1e-5)


@pytest.mark.parametrize(
    "look",
    [
        lambda C, x: C[x[:1] + x[2:]],
        lambda C, x: C[[0] + x],  # noqa: RUF005
        lambda C, x: C[x + [8]],  # noqa: RUF005
        lambda C, x: C[x[:0] + x[1:] + x[9:]],
        lambda C, x: C[x[:2] * 2],
        lambda C, x: C[x[::-1]],
        lambda C, x: C[[x[0], 5, x[-1] + 1]],
        lambda C, x: C[[token - 1 for token in x]],
        lambda C, x: C[x[0] - 1] + C[x[1] * 2],
        lambda C, x: sum(C[token] for token in x),
        lambda C, x: C[x] * (Value(x) != 0)[:, None],
        lambda C, x: C[Value(x) + x],
        lambda C, x: where(x[1] == 0, C[0], C[1]),
    ],
)
def test_lists_keep_pythons_habits(look):
    assert_agrees(lambda: Lookup(look), [(x, n % 2) for n, x in enumerate(TOKENS)])


@pytest.mark.parametrize(
    "look",
    [
        lambda C, x: C[x[:2] + x[2:]],
        lambda C, x: C[x - 1],
        lambda C, x: C[x * 2],
        lambda C, x: C[x.reshape(2, 2).T[:, -1]],
        lambda C, x: C[x // 2] + C[x % 2],
        lambda C, x: C[x] * (x != 0)[:, None] / (x > 0).sum(),
        lambda C, x: C[x.argmax()] + C[x.max()] * x.var() + C[x.clip(1, 3)],
        lambda C, x: x @ C[:4] + (x @ x),
        lambda C, x: C[[0] + x.tolist()],  # noqa: RUF005
    ],
)
def test_arrays_keep_numpys_habits(look):
    numpy = pytest.importorskip("numpy")
    assert_agrees(lambda: Lookup(look), list(zip(numpy.array(TOKENS), [0, 1, 0], strict=True)))


def test_a_tuple_of_inputs_indexes_as_a_tuple():
    pairs = [((3, 1), 0), ((-2, 0), 1)]
    assert_agrees(lambda: Lookup(lambda C, x: C[x] * C[0]), pairs)
    assert_agrees(lambda: Lookup(lambda C, x: C[x + x]), pairs)


def test_float32_inputs_are_not_taken_for_a_disagreement():
    numpy = pytest.importorskip("numpy")
    rows = numpy.array([[0.1, 0.7, 0.3], [0.2, 0.1, 0.9]], dtype="float32")
    points = list(zip(rows, [0, 1], strict=True))
    assert_agrees(lambda: Lookup(lambda C, x: (x / 255 + (x > 0.1)) @ C[:3]), points)


@pytest.mark.parametrize(
    "work",
    [
        lambda weights, x: sum(map(mul, weights, x * 2)),
        lambda weights, x: sum(map(mul, weights, x - x.mean())),
        lambda weights, x: softmax(stack(weights)) @ x,
    ],
)
def test_a_model_of_single_knobs_may_use_arrays(work):
    class Weighing:
        def __init__(self):
            self.weights = [Value(n / 10) for n in range(4)]

        def __call__(self, x):
            return work(self.weights, x)

        def parameters(self):
            return self.weights

    numpy = pytest.importorskip("numpy")
    assert_agrees(Weighing, list(zip(numpy.array(TOKENS, dtype=float), [0, 1, 0], strict=True)))


def test_an_activation_may_choose_with_where():
    points = [((-1, 2), 0), ((1, 0.5), 1)]
    assert_agrees(lambda: MLP([2, 5, 1], activation=lambda x: where(x > 0, x, x.sin())), points)


def test_under_fit_a_list_can_do_what_only_an_array_could():
    model = Lookup(lambda C, x: C[x[:, -1] - 1])
    expected = Lookup(lambda C, x: C[[0, -1]])(None).tolist()
    assert predict(model, [[[0, 1], [2, 0]]])[0] == pytest.approx(expected)


@pytest.mark.parametrize(
    ("look", "error", "words"),
    [
        (lambda C, x: C[x] * (x != 0), TraceError, r"Value\(x\) != 0"),
        (lambda C, x: C[:4][Value(x) > 0], TypeError, r"where\(mask"),
        (lambda C, x: C[x] if x[0] else C[x] * 2, TraceError, r"where\("),
        (lambda C, x: C[x] * (1 + isinstance(x, list)), TraceError, "than a plain call"),
        (lambda C, x: C[x] * (x > [1, 1, 1, 1] and 2), TraceError, "`if`"),
        (lambda C, x: C[x[0] + 5], IndexError, "0 to 8, not 9"),
        (lambda C, x: C[x[0] * -3], IndexError, "-9 to 8, not -12"),
        (lambda C, x: C[x[3] / 2], IndexError, r"not [01]\.5"),
        (lambda C, x: C[{0: 1, 2: 1, 4: 1}[x[0]]], TraceError, "in a dict"),
        (lambda C, x: C[x.view(-1)], AttributeError, "reshape"),
    ],
)
@pytest.mark.parametrize("plain_work", [0, agreement.MOST_PLAIN_WORK])
def test_what_cannot_agree_is_refused(look, error, words, plain_work, monkeypatch):
    monkeypatch.setattr(agreement, "MOST_PLAIN_WORK", plain_work)
    model, points = Lookup(look), [(x, 0) for x in TOKENS]
    before = model.table.data
    with pytest.raises(error, match=words):
        predict(model, TOKENS)
    with pytest.raises(error, match=words):
        fit(model, points, SGD(model.parameters()))
    assert flat(model.parameters()) == flat([Value(before)])


def test_a_computed_label_is_refused_wherever_it_lies_among_the_points():
    def loss(scores, answer):
        return cross_entropy(scores, answer + 1)

    points = [((n, 1), 6 if n == 70 else 0) for n in range(100)]
    model = Dense(2, 2, Random(0))
    optimizer = SGD(model.parameters(), 1e-4)
    with pytest.raises(ValueError, match="label is a whole number from 0 to 1, not 7"):
        fit(model, points, optimizer, 20, loss, batch_size=10, shuffle=False)
    assert optimizer.steps <= 7
    with pytest.raises(ValueError, match="not 7"):
        mean_loss(model, points, loss)
    trainer = Trainer(model, points[:5], optimizer, loss)
    trainer.run(0)
    with pytest.raises(ValueError, match="not 7"):
        trainer.backend.loss_on(trainer.backend.held_back(points))


def test_a_computed_label_of_a_network_of_single_knobs_is_refused():
    model, points = MLP([1, 2]), [((0,), 0), ((1,), 6)]
    with pytest.raises(ValueError, match="not 7"):
        fit(model, points, SGD(model.parameters()), 1, lambda s, y: cross_entropy(s, y + 1))


def test_a_score_of_minus_infinity_has_no_chance():
    for scores in Value([1, 2, -math.inf]), [Value(1), Value(2), Value(-math.inf)]:
        assert cross_entropy(scores, 0).data == pytest.approx(1.31326169)
        assert cross_entropy(scores, 2).data == math.inf

    def loss(scores, label):
        return cross_entropy(scores + [0, 0, -math.inf], label)  # noqa: RUF005

    assert_agrees(lambda: Dense(2, 3, Random(0)), [((1, 2), 0), ((0, 1), 1)], loss)


def test_a_step_that_overflows_float32_is_taken_in_pythons_floats():
    def loss(scores, _):
        return (scores.exp() + 1).log().sum()

    def layer():
        made = Dense(1, 2, None)
        made.weights.data += 100
        return made

    plain, compiled, points = layer(), layer(), [((1,), 0)]
    optimizer = SGD(plain.parameters(), 3)
    losses = [train_step(plain, points, optimizer, loss) for _ in range(5)]
    assert fit(compiled, points, SGD(compiled.parameters(), 3), 5, loss) == pytest.approx(losses)


@pytest.mark.parametrize(
    "loss",
    [cross_entropy, lambda scores, y: cross_entropy(scores, where(Value(y) < 0, -1, y)) * 1.0],
)
def test_padded_passages_are_averaged_by_token(loss):
    def gpt():
        return GPT(range(5), 4, 4, 1, 1)

    labels = [[1, -1, -1, -1], [0, 1, 2, 3], [-1, -1, -1, -1]]
    points, model = list(zip(TOKENS, labels, strict=True)), gpt()
    by_token = sum(surprises(model(x), y).sum().data for x, y in points) / 5
    assert mean_loss(model, points, loss) == pytest.approx(by_token)
    assert_agrees(gpt, points, loss)
    trainer = Trainer(model, [points[1]], SGD(model.parameters()), loss)
    trainer.run(0)
    assert trainer.backend.loss_on(trainer.backend.held_back(points)) == pytest.approx(by_token)
