import math
from copy import deepcopy
from itertools import chain, count, cycle, islice
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fogwalk import (
    MLP,
    SGD,
    Adam,
    Diverged,
    Momentum,
    RMSProp,
    Value,
    WarmThenCool,
    cross_entropy,
    fit,
    mean_loss,
    predict,
    squared_error,
    train_step,
)
from fogwalk.compiler import fitting
from fogwalk.compiler.scalars import ScalarBackend
from fogwalk.compiler.symbols import TraceError
from fogwalk.compiler.trainer import Trainer
from fogwalk.engine.batches import Batches
from fogwalk.engine.optimizers import pruning
from harness.expressions import programs, run

ACTIVATIONS = [Value.tanh, Value.sigmoid, Value.relu, None, lambda x: x * x.sigmoid()]


def scatter(count, inputs=2, classes=2, scale=1, seed=0):
    random = Random(seed)
    return [
        (tuple(scale * random.uniform(-1, 1) for _ in range(inputs)), random.randrange(classes))
        for _ in range(count)
    ]


def state(model, optimizer):
    return [
        optimizer.steps,
        *(knob.data for knob in model.parameters()),
        *(knob.grad for knob in optimizer.knobs),
        *(number for memory in optimizer.state.values() for number in memory),
    ]


def assert_fit_is_train_step(model, points, optimizer, steps, loss=cross_entropy, size=None):
    twin, twin_optimizer = deepcopy((model, optimizer))
    plain = islice(cycle(Batches(points, size, seed=0)), optimizer.steps, optimizer.steps + steps)
    expected = [train_step(twin, batch, twin_optimizer, loss) for batch in plain]
    close = {"rel": 1e-3, "abs": 5e-5}
    assert fit(model, points, optimizer, steps, loss, size) == pytest.approx(expected, **close)
    assert state(model, optimizer) == pytest.approx(state(twin, twin_optimizer), **close)


@settings(max_examples=60)
@given(
    sizes=st.lists(st.integers(1, 6), min_size=2, max_size=5),
    activation=st.sampled_from(ACTIVATIONS),
    kind=st.sampled_from([SGD, Momentum]),
    count=st.integers(1, 50),
    size=st.none() | st.integers(1, 12),
    penalties=st.sampled_from([(0, 0), (0.5, 0), (0, 0.5)]),
)
def test_random_networks(sizes, activation, kind, count, size, penalties):
    model = MLP(sizes, seed=count, activation=activation)
    points = scatter(count, sizes[0], max(sizes[-1], 2))
    optimizer = kind(model.parameters(), 0.05, *penalties)
    assert_fit_is_train_step(model, points, optimizer, 6, size=size)


@pytest.mark.parametrize("kind", [Adam, RMSProp])
@pytest.mark.parametrize("count", [1, 2, 3, 4, 5, 41, 100, 103])
def test_the_lessons_network_on_any_number_of_points(kind, count):
    model = MLP([2, 8, 8, 1])
    assert_fit_is_train_step(model, scatter(count), kind(model.parameters(), 0.003), 8)


def test_regression():
    model = MLP([2, 5, 1])
    points = [((x, y), 3 * x - y * y) for (x, y), _ in scatter(30)]
    assert_fit_is_train_step(model, points, Adam(model.parameters()), 20, squared_error)


class Expression:
    def __init__(self, program):
        self.program, self.knobs = program, [Value(0.3), Value(-0.8)]

    def __call__(self, inputs):
        return run(self.program, [*map(Value, inputs), *self.knobs]) + 0 * sum(self.knobs)

    def parameters(self):
        return self.knobs


@settings(max_examples=40)
@given(programs(4))
def test_any_model_made_of_values(program):
    model = Expression(program)
    assert_fit_is_train_step(model, scatter(7), SGD(model.parameters(), 0.02), 3)


@pytest.mark.parametrize("scale", [1e3, 1e9, 1e30])
def test_very_large_inputs(scale):
    model = MLP([2, 4, 1])
    points = scatter(9, scale=scale)
    assert_fit_is_train_step(model, points, SGD(model.parameters(), 0.1), 5)


def test_very_large_scores_have_a_finite_loss():
    model = MLP([2, 1])
    assert_fit_is_train_step(model, scatter(9, scale=1e12), Adam(model.parameters()), 5)


def test_fit_and_train_step_can_take_turns():
    model, points = MLP([2, 4, 1]), scatter(10)
    optimizer = Adam(model.parameters())
    for _ in range(3):
        train_step(model, points, optimizer)
        assert_fit_is_train_step(model, points, optimizer, 4)


def test_knobs_outside_the_optimizer_stay_put():
    model = MLP([2, 4, 1])
    frozen = [knob.data for knob in model.layers[0].parameters()]
    optimizer = Adam(model.layers[1].parameters(), 0.1)
    assert_fit_is_train_step(model, scatter(10), optimizer, 10)
    assert [knob.data for knob in model.layers[0].parameters()] == frozen


def test_a_long_run_gives_a_loss_for_every_step():
    model = MLP([2, 3, 1])
    optimizer = Adam(model.parameters())
    assert fit(model, scatter(5), optimizer, 0) == []
    losses = fit(model, scatter(5), optimizer, 10_000, batch_size=2)
    assert len(losses) == 10_000
    assert max(losses[-3:]) < 0.01


def test_a_run_continues_exactly_from_a_snapshot_and_follows_its_rate():
    model = MLP([2, 4, 1])
    optimizer = Adam(model.parameters())
    trainer = Trainer(model, scatter(25), optimizer, batch_size=10)
    trainer.run(7)
    snapshot, knobs = trainer.snapshot(), trainer.numbers()
    onward = trainer.run(20)
    trainer.restore(snapshot)
    assert trainer.run(5) + trainer.run(15) == onward
    trainer.restore(snapshot)
    optimizer.rate = 0
    trainer.run(3)
    assert trainer.numbers() == knobs


@pytest.mark.parametrize("kind", [SGD, Adam])
@pytest.mark.parametrize("clip", [None, 0.05, 100])
def test_schedules_and_clipping(kind, clip):
    model = MLP([2, 5, 3])
    knobs = model.parameters()[2:]
    optimizer = kind(knobs, 0.1, l2=0.1, schedule=WarmThenCool(20, warm_up=4), clip=clip)
    for steps in 7, 13:
        assert_fit_is_train_step(model, scatter(23, classes=3), optimizer, steps, size=5)


def test_pruning():
    model = MLP([2, 4, 1])
    optimizer = pruning(SGD)(model.parameters(), 0.1, l1=0.1)
    assert_fit_is_train_step(model, scatter(30), optimizer, 60, size=3)
    assert [knob.data for knob in model.parameters()].count(0) > 3


def circle(count):
    return [((x, y), x * x + y * y < 0.6) for (x, y), _ in scatter(count)]


def test_a_run_is_the_same_however_it_is_cut_into_calls():
    def train(*cuts):
        model = MLP([2, 4, 1])
        optimizer = Adam(model.parameters(), schedule=WarmThenCool(5000), clip=0.5)
        calls = [fit(model, circle(53), optimizer, steps, batch_size=10) for steps in cuts]
        return list(chain(*calls)), state(model, optimizer)

    assert train(5000) == train(1, 2, 0, 4100, 897)


def test_sorted_points_train_as_well_as_shuffled_ones():
    def final_loss(points, **options):
        model = MLP([2, 8, 1])
        fit(model, points, SGD(model.parameters(), 0.5), 5000, batch_size=20, **options)
        return mean_loss(model, points)

    in_order = sorted(circle(1000), key=lambda point: point[1])
    assert final_loss(in_order) < 1.5 * final_loss(circle(1000)) < 0.2
    assert final_loss(in_order, shuffle=False) > 3 * final_loss(in_order)
    assert final_loss(in_order, seed=1) != final_loss(in_order)


def test_any_iterable_of_points():
    inputs, answers = zip(*scatter(9), strict=True)
    a, b = MLP([2, 1]), MLP([2, 1])
    zipped = fit(a, zip(inputs, answers, strict=True), SGD(a.parameters()), 5, batch_size=2)
    assert zipped == fit(b, scatter(9), SGD(b.parameters()), 5, batch_size=2)


@pytest.mark.parametrize("squash", [Value.sigmoid, lambda score: (score.tanh() + 1) / 2])
def test_a_hand_written_cross_entropy_trains_compiled(squash):
    def by_hand(score, t):
        p = squash(score)
        return -(t * p.log() + (1 - t) * (1 - p).log())

    model, points = MLP([2, 8, 1]), circle(40)
    trainer = Trainer(model, points, Adam(model.parameters(), 0.1), by_hand)  # with no fallback
    assert trainer.run(3000)[-1] < 0.001
    trainer.store()
    assert max(map(abs, predict(model, [inputs for inputs, _ in points]))) > 20
    assert mean_loss(model, points, by_hand) < 0.001


def test_a_step_past_float32_is_taken_in_plain_python():
    def softplus(score, label):
        return (1 + score.exp()).log()

    model = MLP([1, 1])
    model.layers[0].neurons[0].bias.data = 95.0  # exp overflows a float32 from 89 on
    assert_fit_is_train_step(model, [((0.0,), 0)], SGD(model.parameters(), 1), 20, softplus)


def test_a_run_that_diverges_keeps_its_last_finite_knobs_and_says_so():
    model, twin = MLP([2, 4, 1], activation=None), MLP([2, 4, 1], activation=None)
    optimizer, twin_optimizer = SGD(model.parameters(), 1.5), SGD(twin.parameters(), 1.5)
    with pytest.warns(Diverged, match="left as they were") as caught:
        losses = fit(model, scatter(9), optimizer, 100, squared_error)
    good = optimizer.steps
    assert f"step {good + 1} " in str(caught[0].message)
    assert losses[:good] == fit(twin, scatter(9), twin_optimizer, good, squared_error)
    assert len(losses) == 100 and all(map(math.isnan, losses[good:]))
    assert state(model, optimizer) == state(twin, twin_optimizer)
    assert good > 1 and all(map(math.isfinite, state(model, optimizer)))


def test_an_interrupted_run_stands_at_a_whole_step(monkeypatch):
    def run_then_interrupt(backend, first_batch, paces):
        losses = run(backend, first_batch, paces)
        if next(calls) == 2:
            raise KeyboardInterrupt
        return losses

    model, twin = MLP([2, 4, 1]), MLP([2, 4, 1])
    optimizer, twin_optimizer = Adam(model.parameters()), Adam(twin.parameters())
    run, calls = ScalarBackend.run, count()
    monkeypatch.setattr(ScalarBackend, "run", run_then_interrupt)
    with pytest.raises(KeyboardInterrupt):
        fit(model, scatter(9), optimizer, 10**9, batch_size=2)
    fit(twin, scatter(9), twin_optimizer, optimizer.steps, batch_size=2)
    assert optimizer.steps and state(model, optimizer) == state(twin, twin_optimizer)


def test_only_a_long_run_shows_a_progress_bar(monkeypatch, capsys):
    model = MLP([2, 1])
    for quiet, progress, shown in (1e9, True, False), (0, False, False), (0, True, True):
        monkeypatch.setattr(fitting, "QUIET_SECONDS", quiet)
        assert len(fit(model, scatter(9), SGD(model.parameters()), 50, progress=progress)) == 50
        assert ("50/50" in capsys.readouterr().err) == shown


@pytest.mark.parametrize("sizes", [[2, 3, 1], [3, 4, 3]])
@pytest.mark.parametrize("number", [1, 2050])
def test_predict_and_mean_loss_are_the_plain_model(sizes, number):
    model, points = MLP(sizes), scatter(number, sizes[0])
    before = [knob.data for knob in model.parameters()]
    plain = [model(inputs) for inputs, _ in points]
    for found, scores in zip(predict(model, (x for x, _ in points)), plain, strict=True):
        expected = scores.data if sizes[-1] == 1 else [score.data for score in scores]
        assert found == pytest.approx(expected, abs=1e-5)
    losses = [cross_entropy(scores, y).data for scores, (_, y) in zip(plain, points, strict=True)]
    assert mean_loss(model, iter(points)) == pytest.approx(sum(losses) / number, rel=1e-5)
    assert [knob.data for knob in model.parameters()] == before


def test_predict_names_bad_inputs():
    assert predict(MLP([2, 1]), []) == []
    with pytest.raises(ValueError, match="list of inputs"):
        predict(MLP([2, 1]), (0.1, 0.2))
    with pytest.raises(ValueError, match="Expected 2 inputs, but got 1"):
        predict(MLP([2, 1]), [(0.1, 0.2), (0.3,)])


@pytest.mark.parametrize(
    ("points", "message"),
    [
        ([], "no points"),
        ([((1, 2), 0), ((1, 2, 3), 1)], "Expected 2 inputs, but got 3"),
        ([((1, 2), 0), ((1, 2), -1)], "from 0 to 1, not -1"),
        ([((1, math.nan), 0)], "one has nan"),
        ([((1, 1e39), 0)], "one has 1e"),
        ([((1, "2"), 0)], "one has '2'"),
    ],
)
def test_bad_points_are_named_and_change_nothing(points, message):
    model = MLP([2, 1])
    optimizer = Adam(model.parameters())
    before = state(model, optimizer)
    with pytest.raises(ValueError, match=message):
        fit(model, points, optimizer, 5)
    assert state(model, optimizer) == before


def test_a_failed_trace_leaves_the_model_whole():
    model = MLP([2, 2, 1], activation=lambda x: x if x > 0 else 0.1 * x)
    optimizer = Adam(model.parameters())
    before = state(model, optimizer)
    with pytest.raises(TraceError):
        fit(model, scatter(4), optimizer, 1)
    assert state(model, optimizer) == before


@pytest.mark.parametrize("train", [fit, train_step])
def test_an_optimizer_for_another_model_is_refused(train):
    with pytest.raises(ValueError, match="none of this model's knobs"):
        train(MLP([2, 1]), scatter(4), Adam(MLP([2, 1]).parameters()))
