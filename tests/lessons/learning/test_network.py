import re
from random import Random

import pytest

from fogwalk import MLP, Adam, Value, cross_entropy, fit
from fogwalk.draw.audit import knob_names, verdict
from fogwalk.lessons.learning.network.chance import chance_of, squashed
from fogwalk.lessons.learning.network.classifier import SIZE
from fogwalk.lessons.learning.network.data import DATA_SETS, DAYS, INPUTS, points_of
from fogwalk.lessons.learning.network.fence import facing
from fogwalk.lessons.learning.network.network import SIZES
from fogwalk.training.audit import Audit
from fogwalk.ui.numbers import fixed

RELU = (
    [["input", 0], ["constant", 0.0], ["constant", 1.0], ["larger", 0, 1], ["choose", 0, 2, 1]],
    [3, 4],
)


def train(lesson, figure, frames):
    lesson.act(f"{figure}.train")
    for _ in range(frames):
        lesson.page.tick(1 / 60)
    return getattr(lesson, figure).run.now.train_loss, getattr(lesson, figure).accuracy


def test_one_step_a_frame_and_it_never_stops_by_itself(lesson):
    assert lesson.readout("knobs", lesson.network.readouts()) == 105
    loss, accuracy = train(lesson, "network", 300)
    assert (lesson.network.steps, accuracy, lesson.page.playing) == (300, 100, True)
    assert loss < 0.02


@pytest.mark.parametrize("key", DATA_SETS)
def test_the_same_knobs_learn_every_data_set(lesson, key):
    lesson.act("network.choose_data", key)
    lesson.act("network.set_hurry", True)
    assert len(points_of(DATA_SETS[key])) == 100
    assert train(lesson, "network", 40)[1] == 100


def test_reset_gives_the_same_run(lesson):
    first = train(lesson, "network", 20)
    lesson.act("network.reset")
    assert train(lesson, "network", 20) == first


def test_the_shading_is_the_models_own_score_with_up_at_the_top(lesson):
    train(lesson, "network", 30)
    lesson.act("network.pause")
    network = lesson.network
    for column, row in (0, 0), (200, 30), (40, 256):
        place = INPUTS.place(column / (SIZE - 1), row / (SIZE - 1))
        score = network.scores[row * SIZE + column]
        assert score == pytest.approx(network.model(place).data, abs=1e-4)


def test_a_fence_is_where_the_total_is_zero(lesson):
    train(lesson, "network", 30)
    for neuron in lesson.network.model.layers[0].neurons:
        (x, y), (across, up) = facing(neuron)
        assert neuron((x - up, y + across)).data == pytest.approx(0, abs=1e-9)
        assert neuron((x + across, y + up)).data > 0


def test_the_diagram_has_every_weight_and_every_neuron(lesson):
    assert lesson.diagram.wires().count("M") == 2 * 8 + 8 * 8 + 8
    assert re.findall(r'aria-label="(\w+)', lesson.diagram.nodes())[7:10] == ["A8", "B1", "B2"]
    train(lesson, "network", 200)
    lesson.act("diagram.pin", "10")
    numbers = list(
        map(float, re.findall(r"[\d.]+", re.search(' d="(.*?)"', lesson.diagram.lines())[1]))
    )
    for left, top in zip(numbers[::2], numbers[1::2], strict=True):
        b3 = lesson.network.model.outputs(INPUTS.place(left / 100, top / 100))[1][2]
        assert abs(b3.data) < 0.1


@pytest.mark.parametrize(("chance", "cost"), [(90, 0.11), (50, 0.69), (25, 1.39), (1, 4.61)])
def test_each_chance_has_its_cost(lesson, chance, cost):
    lesson.act("chance.set_chance", chance)
    assert lesson.readout("cost", lesson.chance.controls()) == cost


def test_tanh_is_the_sigmoid_twice_as_tall_and_half_as_wide():
    for total in -3, -0.4, 0, 1.7:
        assert squashed(total) == pytest.approx(2 * chance_of(2 * total) / 100 - 1)


def test_a_tap_picks_the_nearest_dot(lesson):
    left, top = INPUTS.percent(*points_of(DAYS)[41][0])
    lesson.act("any_knob.tap", "end", left / 100 + 0.002, top / 100, "")
    assert lesson.any_knob.point == 41


def test_the_path_is_short_and_ends_on_the_same_slope(lesson):
    rows = re.findall('<tr(?! class="why").*?</tr>', lesson.any_knob.path())
    assert len(rows) == 7
    assert fixed(lesson.any_knob.audit.backward_slope, 4) in rows[1]


def test_the_receipt_holds_after_50_000_steps_on_the_spiral(lesson):
    lesson.act("network.choose_data", "spiral")
    network, figure, dice = lesson.network, lesson.any_knob, Random(0)
    network.advance(50_000)
    points = points_of(network.data)
    lesson.act("any_knob.choose_hardest")
    margins = [network.model(place).data * (2 * label - 1) for place, label in points]
    assert figure.point == margins.index(min(margins))
    assert figure.audit.felt

    knobs = list(knob_names(network.model, "xy"))
    audits = [
        Audit(network.model, dice.choice(points), cross_entropy, dice.choice(knobs))
        for _ in range(300)
    ]
    assert min(audit.loss.data for audit in audits) < 1e-13
    assert sum(audit.felt for audit in audits) > 255
    for audit in audits:
        if audit.felt:
            assert audit.nudge_slope == pytest.approx(audit.backward_slope, rel=0.05, abs=0)
        elif audit.backward_slope:
            assert abs(audit.backward_slope) < 1e-6 * audit.loss.data
            assert "too faint to measure" in verdict(audit)


def test_one_neuron_is_not_enough(lesson):
    lesson.act("enough.predict", "all")
    lesson.act("enough.run")
    while lesson.page.playing:
        lesson.page.tick(1 / 60)
    assert lesson.neuron.steps == 300
    assert train(lesson, "neuron", 600)[1] < 70
    assert "Not this time" in lesson.enough.reply()


def test_the_fence_follows_a_drag_and_training_goes_on_from_there(lesson):
    for phase in "start", "move":
        lesson.act("neuron.drag", phase, 0.7, 0.4, "slide")
    assert lesson.neuron.model(INPUTS.place(0.7, 0.4)).data == pytest.approx(0, abs=0.02)
    before = lesson.neuron.neuron.bias.data
    lesson.act("neuron.step")
    assert abs(lesson.neuron.neuron.bias.data - before) == pytest.approx(0.01, rel=1e-3)


def test_four_fences_make_a_box(lesson):
    assert lesson.box.accuracy < 80
    for index, place in enumerate([11, 28, 30, 73]):
        lesson.act("box.move", place, str(index))
    assert lesson.box.accuracy >= 95
    corners = [(0, 0), (-1.8, 0), (1.8, 0), (0, -1.8), (0, 1.8)]
    assert [lesson.box.model(place).data > 0 for place in corners] == [True, *[False] * 4]


def test_without_squash_the_score_is_affine_and_no_better_than_one_neuron(lesson):
    lesson.act("network.set_squash", False)
    grade = train(lesson, "network", 400)
    model = lesson.network.model
    origin, across, up = (model(place).data for place in [(0, 0), (1, 0), (0, 1)])
    for (x, y), _ in points_of(DAYS):
        assert model((x, y)).data == pytest.approx(
            origin + x * (across - origin) + y * (up - origin)
        )
    assert grade == pytest.approx(train(lesson, "neuron", 600), abs=1e-3)


def test_the_receipt_follows_the_live_network(lesson):
    lesson.act("any_knob.choose_point", "17")
    lesson.act("any_knob.choose_knob", "1 3 8")
    before = lesson.any_knob.audit.backward_slope
    train(lesson, "network", 30)
    verdict = lesson.any_knob.verdict()
    slope = lesson.readout("knob-slope", verdict)
    assert slope != pytest.approx(before, rel=0.01)
    assert lesson.readout("knob-nudge-slope", verdict) == pytest.approx(slope, rel=0.01)


@pytest.mark.parametrize("activation", [Value.log, lambda x: (40 * x).exp()])
def test_an_activation_that_breaks_goes_back_to_a_healthy_step(lesson, activation):
    lesson.act("network.use_activation", activation)
    train(lesson, "network", 50)
    assert not lesson.page.playing
    assert "went back to step" in lesson.network.status()
    lesson.assert_presentable()
    lesson.act("network.use_activation")
    assert train(lesson, "network", 200)[1] == 100


def test_the_digits_are_those_of_the_first_release(lesson):
    assert train(lesson, "network", 60) == (pytest.approx(0.2837421381473541, rel=1e-12), 97)
    assert train(lesson, "neuron", 60)[0] == pytest.approx(0.9045830291509628, rel=1e-12)


def test_trained_and_hand_set_networks_outlast_a_reload(lesson, open_lesson):
    lesson.act("network.choose_data", "xor")
    lesson.act("network.use_activation", Value.relu, RELU)
    lesson.act("neuron.set_knob", -2.5, "2")
    train(lesson, "network", 40)
    lesson.page.save()
    later = open_lesson(lesson.page.host.store)
    assert later.neuron.neuron.bias.data == -2.5
    assert later.network.losses() == lesson.network.losses()
    assert later.diagram.wires() == lesson.diagram.wires()
    assert train(later, "network", 20) == train(lesson, "network", 20)


@pytest.mark.parametrize(
    ("data", "words"), [("days", "off the map, so it says “no”"), ("gauss", "one straight fence.")]
)
def test_without_squash_the_status_says_where_the_fence_is(lesson, data, words):
    lesson.act("network.choose_data", data)
    lesson.act("network.set_squash", False)
    lesson.network.advance(200)
    assert words in lesson.network.status()
    assert (min(lesson.network.scores) < 0 < max(lesson.network.scores)) == (data == "gauss")


@pytest.mark.parametrize("seed", range(1, 6))
def test_other_starts_find_the_ring_too(seed):
    model, points = MLP(SIZES, seed), points_of(DAYS)
    assert fit(model, points, Adam(model.parameters(), 0.01), steps=300)[-1] < 0.03
