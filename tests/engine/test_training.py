import math
import random
import statistics
from itertools import chain

import pytest
from hypothesis import given
from hypothesis import strategies as st

from fogwalk import (
    MLP,
    SGD,
    Adam,
    Diverged,
    Layer,
    Momentum,
    Neuron,
    RMSProp,
    Value,
    WarmThenCool,
    cross_entropy,
    squared_error,
    train_step,
)
from fogwalk.engine.batches import Batches
from fogwalk.engine.network import Weight
from fogwalk.engine.optimizers import pruning
from harness.expressions import wrong_slopes

XOR = [((-1, -1), 0), ((-1, 1), 1), ((1, -1), 1), ((1, 1), 0)]


def numbers(model):
    return [knob.data for knob in model.parameters()]


def test_the_lessons_network_has_105_knobs():
    assert len(MLP([2, 8, 8, 1]).parameters()) == 105


def test_the_seed_alone_decides_the_weights():
    state = random.getstate()
    assert numbers(MLP([2, 3, 1], seed=1)) == numbers(MLP([2, 3, 1], seed=1))
    assert numbers(MLP([2, 3, 1], seed=1)) != numbers(MLP([2, 3, 1], seed=2))
    assert random.getstate() == state


def test_weights_start_scaled_and_biases_at_zero():
    neurons = Layer(100, 50, random=random.Random(0)).neurons
    squares = [weight.data**2 for neuron in neurons for weight in neuron.weights]
    assert sum(squares) / len(squares) == pytest.approx(1 / 100, rel=0.1)
    assert {neuron.bias.data for neuron in neurons} == {0}


def test_a_hidden_layer_of_one_neuron_works():
    model = MLP([2, 1, 1])
    optimizer = Adam(model.parameters(), 0.1)
    losses = [train_step(model, XOR[:2], optimizer) for _ in range(50)]
    assert losses[-1] < 0.05 < losses[0]


def test_the_last_layer_gives_a_raw_score():
    assert abs(MLP([1, 1])([1000]).data) > 1


@pytest.mark.parametrize("model", [Neuron(2), Layer(2, 3), MLP([2, 3, 1])])
def test_the_wrong_number_of_inputs_is_named(model):
    with pytest.raises(ValueError, match="Expected 2 inputs, but got 3"):
        model([1, 2, 3])


@pytest.mark.parametrize("sizes", [[], [2], [2, 0, 1]])
def test_impossible_sizes_are_refused(sizes):
    with pytest.raises(ValueError, match="sizes"):
        MLP(sizes)


def test_no_points_is_an_error():
    model = MLP([2, 1])
    with pytest.raises(ValueError, match="no points"):
        train_step(model, [], Adam(model.parameters()))


@pytest.mark.parametrize(
    ("score", "label", "loss", "slope"),
    [(1000, 1, 0, 0), (1000, 0, 1000, 1), (-1000, 1, 1000, -1), (0, 1, math.log(2), -0.5)],
)
def test_cross_entropy_at_its_extremes(score, label, loss, slope):
    score = Value(score)
    result = cross_entropy(score, label)
    result.backward()
    assert (result.data, score.grad) == pytest.approx((loss, slope))


@given(st.lists(st.floats(-5, 5), min_size=3, max_size=3), st.integers(0, 2))
def test_cross_entropy_of_several_scores_is_minus_log_softmax(scores, label):
    chance = math.exp(scores[label]) / sum(map(math.exp, scores))
    assert cross_entropy(list(map(Value, scores)), label).data == pytest.approx(-math.log(chance))
    assert wrong_slopes(lambda *values: cross_entropy(values, label), scores) == []


@pytest.mark.parametrize("label", [-1, 2, 0.5, "yes"])
def test_a_label_that_no_score_stands_for_is_refused(label):
    with pytest.raises(ValueError, match="whole number from 0 to 1"):
        cross_entropy(Value(0), label)


def test_squared_error():
    assert squared_error(Value(2), 6).data == 16


@given(st.floats(0.01, 1e6) | st.floats(-1e6, -0.01))
def test_adams_first_step_is_the_learning_rate(slope):
    knob = Value(1)
    knob.grad = slope
    Adam([knob], rate=0.01).step()
    assert 1 - knob.data == pytest.approx(math.copysign(0.01, slope), rel=1e-5)


def test_adam_follows_the_published_rule():
    knob, expected, m, v = Value(0), 0, 0, 0
    adam = Adam([knob], 0.01)
    for t, slope in enumerate([3, -1, 0.5, 0, 7], 1):
        knob.grad = slope
        adam.step()
        m, v = 0.9 * m + 0.1 * slope, 0.999 * v + 0.001 * slope**2
        expected -= 0.01 * m / (1 - 0.9**t) / (math.sqrt(v / (1 - 0.999**t)) + 1e-8)
        assert knob.data == pytest.approx(expected, rel=1e-9)


@pytest.mark.parametrize(
    ("kind", "expected"),
    [(SGD, -0.4), (Momentum, -0.58), (RMSProp, -0.1 / 0.1**0.5 - 0.1 / 0.19**0.5)],
)
def test_two_steps_of_the_other_optimizers(kind, expected):
    knob = Value(0)
    optimizer = kind([knob], 0.1)
    for _ in range(2):
        knob.grad = 2
        optimizer.step()
    assert knob.data == pytest.approx(expected)


def test_penalties_shrink_weights_stop_at_zero_and_spare_biases():
    knobs = [Weight(2), Weight(-2), Weight(0.05), Value(2)]
    SGD(knobs, 0.1, l1=1).step()
    assert [knob.data for knob in knobs] == pytest.approx([1.9, -1.9, 0, 2])
    SGD(knobs, 0.1, l2=1).step()
    assert [knob.data for knob in knobs] == pytest.approx([1.71, -1.71, 0, 2])


def test_train_step_returns_the_loss_before_it_and_learns_xor():
    model = MLP([2, 4, 1])
    optimizer = Adam(model.parameters(), 0.1)
    before = sum(cross_entropy(model(x), y).data for x, y in XOR) / 4
    assert train_step(model, XOR, optimizer) == pytest.approx(before)
    for _ in range(100):
        train_step(model, XOR, optimizer)
    assert [model(x).data > 0 for x, _ in XOR] == [False, True, True, False]


def test_batches_cover_the_points_in_order():
    assert list(Batches(XOR, 3)) == [XOR[:3], XOR[3:]]
    assert list(Batches(XOR, None, seed=0)) == list(Batches(XOR, 9, seed=0)) == [XOR]


@given(st.integers(1, 300), st.integers(1, 40), st.integers())
def test_shuffled_batches_hold_every_point_once(count, size, seed):
    assert sorted(chain(*Batches(range(count), size, seed))) == list(range(count))


@pytest.mark.parametrize("count", [200, 256, 1000, 10**6])
def test_shuffled_batches_mix_sorted_points_as_chance_would(count):
    firsts = [Batches(range(count), 20, seed)[3] for seed in range(200)]
    low = [sum(point < count / 2 for point in batch) for batch in firsts]
    assert statistics.mean(low) == pytest.approx(10, abs=0.5)
    assert statistics.stdev(low) == pytest.approx(5**0.5, rel=0.2)


@pytest.mark.parametrize("kind", [SGD, pruning(SGD)])
def test_a_slope_is_applied_once_and_can_still_be_read(kind):
    a, b = Value(1), Value(1)
    optimizer = kind([a, b], 0.1)
    (a * b).backward()
    optimizer.step()
    assert b.grad == 1
    (a * a).backward()
    optimizer.step()
    optimizer.step()
    assert (a.data, b.data) == pytest.approx((0.72, 0.9))


def test_train_step_leaves_a_knob_that_the_loss_does_not_use():
    model, extra = MLP([2, 1]), Value(1)
    optimizer = SGD([*model.parameters(), extra], 0.1)
    train_step(model, XOR, optimizer, lambda score, label: cross_entropy(score, label) + extra)
    train_step(model, XOR, optimizer)
    (5 * extra).backward()
    train_step(model, zip(*zip(*XOR, strict=True), strict=True), optimizer)
    assert (extra.data, extra.grad) == pytest.approx((0.9, 0))


def test_clipping_shortens_all_the_slopes_as_one_arrow():
    for clip, expected in (1, (-0.6, -0.8)), (10, (-3, -4)):
        a, b = Value(0), Value(0)
        (3 * a + 4 * b).backward()
        SGD([a, b], 1, clip=clip).step()
        assert (a.data, b.data) == pytest.approx(expected)


def test_a_schedule_scales_the_rate_by_the_step():
    knob = Value(0)
    optimizer = SGD([knob], 0.1, schedule=lambda step: 10**step)
    for _ in range(3):
        (-knob).backward()
        optimizer.step()
    assert knob.data == pytest.approx(11.1)
    paces = map(WarmThenCool(1000), (0, 49, 99, 500, 750, 1000, 2000))
    assert list(paces) == [0.01, 0.5, 1, 1, 0.5, 0, 0]
    paces = map(WarmThenCool(1000, cooling=1.0, power=2), (0, 500, 750, 1000, 2000))
    assert list(paces) == [0.01, 0.25, 0.0625, 0, 0]


def test_a_step_that_blows_up_is_not_taken():
    a, b = Value(0), Value(1)
    (a.log() + b).backward()
    with pytest.warns(Diverged, match="step 1 "):
        Adam([b, a]).step()
    assert (a.data, b.data) == (0, 1)


def test_pruning_keeps_a_weight_at_zero_only_under_l1():
    for l1, expected in (0.1, [0, 0.1]), (0, [0.1, 0.1]):
        knobs = [Weight(0), Value(0)]
        (-sum(knobs)).backward()
        pruning(SGD)(knobs, 0.1, l1).step()
        assert [knob.data for knob in knobs] == expected


def test_pruning_lets_a_weight_through_zero_if_its_slope_outweighs_the_penalty():
    passing, fading = Weight(-0.105), Weight(-0.005)
    (-passing).backward()
    pruning(SGD)([passing, fading], 0.1, l1=0.1).step()
    assert (passing.data, fading.data) == (pytest.approx(-0.005), 0)
