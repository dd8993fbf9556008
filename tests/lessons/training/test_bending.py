"""Each thing that the chapter on layers claims."""

import math
from itertools import pairwise

import pytest

from fogwalk import MLP, Adam, Value, fit
from fogwalk.lessons.learning.network.data import points_of
from fogwalk.lessons.training.bending import inputs, sheet
from fogwalk.lessons.training.bending.data import HOOKS

POINTS = points_of(HOOKS)


def best_straight_fence(places):
    """How many of the hooks' dots it gets right, at these places."""
    best = 0
    for angle in range(0, 360, 2):
        across, up = math.cos(math.radians(angle)), math.sin(math.radians(angle))
        order = sorted(range(100), key=lambda n: places[n][0] * across + places[n][1] * up)
        right = 50
        for n in order:
            right += -1 if POINTS[n][1] else 1
            best = max(best, right)
    return best


def crookedness(line):
    (x0, y0), (x1, y1) = line[0], line[-1]
    aside = max(abs((x - x0) * (y1 - y0) - (y - y0) * (x1 - x0)) for x, y in line)
    return aside / math.dist(line[0], line[-1]) ** 2


def lines_of(bend, stage, style):
    places = iter(bend.poses[stage])
    parts = bend.sheet.parts.items()
    return {name: [[next(places) for _ in line] for line in lines] for name, lines in parts}[style]


def test_each_layer_straightens_the_fence_until_it_parts_the_hooks(trip):
    bend = trip.bend
    assert all((bend.model(place).data > 0) == label for place, label in POINTS)
    assert best_straight_fence([place for place, _ in POINTS]) < 95
    fences = [lines_of(bend, stage, "yes boundary")[0] for stage in (2, 4, 6)]
    assert all(b < a / 2 for a, b in pairwise(map(crookedness, fences)))
    assert crookedness(fences[-1]) < 0.01


def test_a_stretch_keeps_lines_straight_and_a_squash_does_not(trip):
    stretched, squashed = (max(map(crookedness, lines_of(trip.bend, n, "rulings"))) for n in (1, 2))
    assert stretched < 1e-4 and squashed > 0.1


def test_the_stages_are_the_networks_own(trip):
    model, place = trip.bend.model, (0.3, -1.0)
    found = [value.data for value in sheet.stages(model, *place)]
    for layer, said in enumerate(model.outputs(place)[:-1]):
        totals, squashed = found[4 * layer + 2 : 4 * layer + 4], found[4 * layer + 4 :][:2]
        assert (
            squashed == [value.data for value in said] == pytest.approx([*map(math.tanh, totals)])
        )


def trained(trip, activation, start, steps=3000):
    trip.act("workshop.choose_activation", activation)
    trip.act("workshop.choose_start", start)
    trip.workshop.advance(steps)
    trip.assert_presentable()
    return trip.workshop.accuracy


def test_tanh_unhooks_them_from_two_starts_of_three(trip):
    assert trained(trip, "Tanh", "A", 500) == trained(trip, "Tanh", "C", 500) == 100
    assert trained(trip, "Tanh", "B", 10_000) < 97


def test_over_many_starts_tanh_often_sticks_and_the_others_always_do():
    def solved(activation):
        models = [MLP(sheet.SIZES, seed, activation) for seed in range(12)]
        return sum(
            fit(m, POINTS, Adam(m.parameters(), 0.01), steps=1000)[-1] < 0.02 for m in models
        )

    assert 4 <= solved(Value.tanh) <= 9
    assert solved(Value.sigmoid) == solved(Value.relu) == 0


@pytest.mark.parametrize("start", "ABC")
def test_the_other_activations_fall_short(trip, start):
    assert trained(trip, "Linear", start) <= best_straight_fence([place for place, _ in POINTS])
    assert trained(trip, "Sigmoid", start, 500) < 95
    assert trained(trip, "ReLU", start, 10_000) < 97


def test_a_sigmoid_hands_back_at_most_a_quarter():
    def slope(total):
        (x := Value(total)).sigmoid().backward()
        return x.grad

    assert max(slope(n / 10) for n in range(-50, 51)) == 0.25


@pytest.mark.parametrize("activation", [Value.tanh, Value.relu])
def test_wider_networks_seldom_get_stuck(activation):
    def solves(seed):
        model = MLP([2, 8, 8, 8, 1], seed, activation)
        return fit(model, POINTS, Adam(model.parameters(), 0.01), steps=500)[-1] < 0.02

    assert all(map(solves, range(4)))


@pytest.mark.parametrize("activation", ["Tanh", "Sigmoid", "ReLU", "Linear"])
def test_from_all_zero_nothing_is_learned(trip, activation):
    assert trained(trip, activation, "All zero", 1000) == 50
    assert trip.workshop.run.now.train_loss == pytest.approx(math.log(2), abs=1e-3)
    if activation != "Sigmoid":  # which says a half, and not zero
        assert not any(trip.workshop.knobs[:-1])


def test_each_pattern_has_one_pair_of_inputs_that_suits_it(trip):
    suited = []
    for data in inputs.DATA:
        for pair in inputs.INPUTS:
            trip.act("inputs.choose_data", data)
            trip.act("inputs.choose_inputs", pair)
            assert trip.inputs.accuracy == 100 or trip.inputs.accuracy < 70
            suited += [(data, pair)] * ("is enough" in trip.inputs.status())
    assert suited == [("days", "x², y²"), ("xor", "x, xy"), ("stripes", "sin x, sin y")]


def test_the_shading_agrees_with_the_dots(trip):
    trip.act("inputs.choose_inputs", "x², y²")
    scores, last = trip.inputs.scores, trip.inputs.size - 1
    for (x, y), label in points_of(trip.inputs.data):
        column, row = round((x + 2) / 4 * last), round((2 - y) / 4 * last)
        assert (scores[row * (last + 1) + column] > 0) == label
