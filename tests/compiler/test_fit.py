import math
from copy import deepcopy
from itertools import cycle, islice
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fogwalk import (
    MLP,
    SGD,
    Adam,
    Momentum,
    RMSProp,
    Value,
    cross_entropy,
    fit,
    squared_error,
    train_step,
)
from fogwalk.compiler.symbols import TraceError
from fogwalk.compiler.trainer import Trainer
from fogwalk.engine.training import batches
from harness.expressions import programs, run

DICE = Random(0)
ACTIVATIONS = [Value.tanh, Value.sigmoid, Value.relu, None, lambda x: x * x.sigmoid()]


def scatter(count, inputs=2, classes=2, scale=1, seed=0):
    random = Random(seed)
    return [
        (tuple(scale * random.uniform(-1, 1) for _ in range(inputs)), random.randrange(classes))
        for _ in range(count)
    ]


def state(model, optimizer):
    return [
        *(knob.data for knob in model.parameters()),
        *(knob.grad for knob in optimizer.knobs),
        *(number for memory in optimizer.memories for number in memory),
    ]


def assert_fit_is_train_step(model, points, optimizer, steps, loss=cross_entropy, size=None):
    twin, twin_optimizer = deepcopy((model, optimizer))
    plain = islice(cycle(batches(points, size)), steps)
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


def test_running_away_gives_no_exception():
    model = MLP([2, 4, 1], activation=None)
    losses = fit(model, scatter(9), SGD(model.parameters(), 10), 100, squared_error)
    assert math.isfinite(losses[0])
    assert not math.isfinite(losses[-1])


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


class OwnStep(SGD):
    def step(self):
        self.rate /= 2
        super().step()


class OwnCounter(SGD):
    count = 0

    def direction(self, slope, memory):
        self.count += 1
        return slope / self.count, memory


@pytest.mark.parametrize(
    ("activation", "kind", "loss", "message"),
    [
        (None, OwnStep, cross_entropy, "own `step`"),
        (None, OwnCounter, cross_entropy, "in its memory"),
        (lambda x: x * DICE.random(), SGD, cross_entropy, "same answer"),
        (None, SGD, lambda scores, label: -scores[label], "pick from a list"),
    ],
)
def test_what_would_compile_to_something_else_is_refused(activation, kind, loss, message):
    model = MLP([2, 2, 2], activation=activation)
    with pytest.raises(TraceError, match=message):
        fit(model, scatter(4), kind(model.parameters()), 3, loss)


@pytest.mark.parametrize("train", [fit, train_step])
def test_an_optimizer_for_another_model_is_refused(train):
    with pytest.raises(ValueError, match="none of this model's knobs"):
        train(MLP([2, 1]), scatter(4), Adam(MLP([2, 1]).parameters()))
