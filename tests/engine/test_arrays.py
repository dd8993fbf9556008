import pickle
from random import Random

import pytest

from fogwalk import (
    SGD,
    Adam,
    Array,
    Dense,
    Value,
    concatenate,
    cross_entropy,
    passages,
    softmax,
    squared_error,
    stack,
    surprises,
    train_step,
)
from fogwalk.engine.arrays import numbers_of
from harness.array_programs import RandomProgram, random_array

TABLE = [[1, 2, 3], [4, 5, 6]]


@pytest.mark.parametrize("seed", range(60))
def test_slopes_agree_with_nudges(seed):
    model, random = RandomProgram(seed), Random(seed)
    inputs, answer = model.points(2)[1]
    model.loss(model(inputs), answer).backward()
    for knob in model.parameters():
        start, way, losses = knob.data, random_array(random, knob.shape), []
        for nudge in 1e-6, -1e-6:
            knob.data = start + nudge * way
            losses.append(model.loss(model(inputs), answer).data)
        knob.data = start
        slope = sum(numbers_of(knob.grad * way))
        assert slope == pytest.approx((losses[0] - losses[1]) / 2e-6, rel=1e-4, abs=1e-8)


@pytest.mark.parametrize(
    ("operation", "expected"),
    [
        (lambda x: x + [10, 20, 30], [[11, 22, 33], [14, 25, 36]]),  # noqa: RUF005
        (lambda x: x * [[1], [-1]], [[1, 2, 3], [-4, -5, -6]]),
        (lambda x: x @ x.swap(), [[14, 32], [32, 77]]),
        (lambda x: x @ [1, 0, -1], [-2, -2]),
        (lambda x: [1, 1] @ x, [5, 7, 9]),
        (lambda x: x.reshape(2, 1, 3) @ x.reshape(2, 3, 1), [[[14]], [[77]]]),
        (lambda x: x.swap().reshape(-1), [1, 4, 2, 5, 3, 6]),
        (lambda x: x.sum(0), [5, 7, 9]),
        (lambda x: x.mean(0, keep=True), [[2.5, 3.5, 4.5]]),
        (lambda x: x[[1, 1, 0]], [TABLE[1], TABLE[1], TABLE[0]]),
        (lambda x: x[x > 2], [3, 4, 5, 6]),
        (lambda x: x[0, [False, True, True]], [2, 3]),
        (lambda x: x[(1, 0, 0)], [TABLE[1], TABLE[0], TABLE[0]]),  # too long to be x[i, j]
        (lambda x: x != 2, [[True, False, True], [True, True, True]]),
        (lambda x: x == x[:1], [[True] * 3, [False] * 3]),
        (lambda x: x.clip(None, 4).argmax(1), [2, 0]),
        (lambda x: x[-1][1:], [5, 6]),
        (lambda x: (x - 3).relu(), [[0, 0, 0], [1, 2, 3]]),
        (lambda x: softmax(x * 1000), [[0, 0, 1], [0, 0, 1]]),
    ],
)
def test_each_operation_gives_what_numpy_would(operation, expected):
    assert operation(Value(TABLE)).data.tolist() == expected


@pytest.mark.parametrize(
    ("mistake", "words"),
    [
        (lambda x: x + Value([1, 2]), r"\(2, 3\) and \(2,\)"),
        (lambda x: x @ x, r"\(2, 3\) and \(2, 3\)"),
        (lambda x: x.reshape(4, -1), r"\(2, 3\).*\(4, -1\)"),
        (lambda x: x.sum(2), r"\(2, 3\) has no axis 2"),
        (lambda x: x[[0, 2]], "0 to 1, not 2"),
        (lambda x: x[:, -4], "-3 to 2, not -4"),
        (lambda x: x[0, 1, :], "up to 2 indices"),
        (lambda x: x[2:], "leaves none"),
        (lambda x: x[[True, False, True]], r"mask of shape \(3,\) does not fit an axis of 2"),
        (lambda x: x.transpose(-2, -1), r"swap\(-2, -1\)"),
        (lambda x: x.item(), r"one number.*\(2, 3\)"),
        (lambda x: x == [1, 2], r"\(2, 3\) and \(2,\)"),
        (lambda x: concatenate([x, x.T]), r"\(2, 3\) and \(3, 2\) cannot be joined"),
        (lambda x: stack([x, x[0]]), r"\(2, 3\) and \(3,\)"),
        (lambda x: x[0.5], "0 to 1, not 0.5"),
        (lambda x: Value([[1, 2], [3]]), r"\(2,\) and \(1,\)"),
        (lambda x: Value([]), "at least one number"),
        (lambda x: cross_entropy(x, [0, 1, 2]), r"\(2, 3\).*\(2,\), not \(3,\)"),
        (lambda x: cross_entropy(x, [0, 3]), "0 to 2, not 3"),
        (lambda x: cross_entropy(x[0], -1), "0 to 2, not -1"),
        (lambda x: squared_error(x[0].reshape(3, 1), [1, 2, 3]), r"\(3, 1\).*\(3,\)"),
        (lambda x: passages([1, 2, 3], 3), "4 tokens, but the text has only 3"),
    ],
)
def test_a_mistake_is_named(mistake, words):
    with pytest.raises(ValueError, match=words):
        mistake(Value(TABLE))


@pytest.mark.parametrize(
    ("spelling", "words"),
    [
        ("x.view(-1)", "reshape"),
        ("x.unsqueeze(0)", r"x\[None\]"),
        ("x.masked_fill(x > 0, 0)", "where"),
        ("x.size(0)", "x.shape"),
        ("x.sum(dim=1)", "axis="),
        ("x.mean(1, keepdim=True)", "keepdims="),
        ("softmax(x, dim=-1)", "axis="),
        ("concatenate([x, x], dim=1)", "axis="),
        ("x.flatten(1)", "reshape"),
        ("x[0] = 1", "where"),
        ("x.requires_grad = True", "every Value gets its slope"),
        ("Value([x, x])", "stack"),
        ("x & x", r"\(x > 0\)"),
        ("bool(x != 0)", "neither true nor false"),
        ("from fogwalk import cat", "concatenate"),
    ],
)
def test_another_librarys_spelling_gets_a_hint(spelling, words):
    with pytest.raises((AttributeError, TypeError, ImportError), match=words):
        exec(spelling, {**globals(), "x": Value(TABLE)})


def test_two_values_are_still_told_apart_by_identity():
    a, b, other_shape = Value(TABLE), Value(TABLE), Value([1, 2])
    assert a not in [b, other_shape, None] and [b, a].index(a) == 1 and len({a, b}) == 2
    assert Value(1) != Value(1) and Value(1) == 1
    assert pickle.loads(pickle.dumps(a == b)).tolist() == [[True] * 3] * 2


def test_argmax_of_a_row_picks_from_a_list():
    place = Value([1, 5, 2]).argmax()
    assert "abc"[place] == "b" and place.item() == place.data == 1


def test_numpy_arrays_are_accepted_on_either_side():
    numpy = pytest.importorskip("numpy")
    table, x = numpy.array(TABLE, dtype="float32"), Value([1, 0, -1])
    assert Value(table).data == Array(TABLE)
    assert (table @ x).data.tolist() == [-2, -2]
    assert (table * x).data == (x * table).data == Array([[1, 0, -3], [4, 0, -6]])
    assert x[numpy.array([2, 0])].data.tolist() == [-1, 1]
    assert (numpy.float64(2) * Value(3)).data == 6


@pytest.mark.parametrize(
    "use", ["x.exp()", "x.log()", "x.sigmoid()", "abs(x)", "2 / x", "x**2", "x + x", "softmax(x)"]
)
def test_a_numpy_array_put_in_a_knob_works_at_once(use):
    def result_and_slopes(x):
        result = eval(use, {"x": x, "softmax": softmax})
        result[0].backward()
        return result.tolist(), x.grad.tolist()

    knob = Value([0, 0])
    knob.data = pytest.importorskip("numpy").array([1.0, 2.0])
    assert result_and_slopes(knob) == result_and_slopes(Value([1, 2]))


def test_lists_put_in_knobs_are_not_joined_by_adding():
    a, b = Value([0, 0]), Value([0, 0])
    a.data, b.data = [1, 2], [3, 4]
    with pytest.raises(TypeError, match=r"Write x.data = Array"):
        a + b


def test_an_array_of_scores_has_the_loss_of_a_list_of_them():
    each = [cross_entropy(list(map(Value, row)), n).data for n, row in enumerate(TABLE)]
    assert surprises(Value(TABLE), [0, 1]).data.tolist() == pytest.approx(each)
    assert cross_entropy(Value(TABLE), [0, 1]).data == pytest.approx(sum(each) / 2)
    assert cross_entropy(Value(TABLE), [-1, 1]).data == pytest.approx(each[1])


def test_an_operation_of_ones_own_works_on_arrays():
    x, scale = Value([1, 2]), Value(3)
    Value(x.data**3 * scale.data, [(x, 3 * x.data**2 * scale.data), (scale, x.data**3)]).backward()
    assert (x.grad.tolist(), scale.grad) == ([9, 36], 9)


def test_an_optimizer_turns_an_array_as_it_would_its_numbers():
    together, apart = Value([1, -2]), [Value(1), Value(-2)]
    optimizers = [Adam(knobs, 0.1, clip=1.0) for knobs in ([together], apart)]
    for _ in range(3):
        (together**4).sum().backward()
        (apart[0] ** 4 + apart[1] ** 4).backward()
        for optimizer in optimizers:
            optimizer.step()
    assert together.data.tolist() == pytest.approx([knob.data for knob in apart])


def test_a_loss_must_be_one_number():
    layer = Dense(2, 3, Random(0))
    with pytest.raises(ValueError, match=r"one number.*\(3,\)"):
        train_step(layer, [((1, 2), 0)], SGD(layer.parameters()), lambda scores, _: scores)


def test_passages_pair_each_token_with_the_next():
    assert list(passages(range(5), 3)) == [([0, 1, 2], [1, 2, 3]), ([1, 2, 3], [2, 3, 4])]
    assert [inputs[0] for inputs, _ in passages(range(10), 3, step=3)] == [0, 3, 6]
