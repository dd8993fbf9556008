"""The page as a whole: its controls in any order, the reader's work, and its cells."""

import json
import re
from random import Random

import pytest

from fogwalk.lessons.training.examples import HELD_BACK
from fogwalk.lessons.training.page import make_page
from harness.cells import InlineHost, finished
from harness.controls import controls, drag

WORK = [
    ("overfit.turn", 5),
    ("overfit.turn", 3),
    ("more_rides.set_noise", 0.3),
    ("more_rides.next_seed", "1"),
    ("stopping.turn", 7),
    ("penalty.choose_kind", "L1"),
    ("penalty.turn", 4),
    ("dropout.reset",),
    ("dropout.choose_share", "20%"),
    ("dropout.step",),
    ("pulls.another",),
    ("stagger.choose_size", "16"),
    ("stagger.step",),
    ("race.choose_ground", "lumpy"),
    ("race.choose_rate", "0.03"),
    ("race.set_first", 1.5),
    ("race.step",),
    ("race.step",),
    ("track.set_flat", True),
    ("bend.set_moves", 2.5),
    ("workshop.choose_activation", "ReLU"),
    ("workshop.step",),
    ("inputs.choose_data", "xor"),
    ("inputs.choose_inputs", "x, xy"),
]


@pytest.mark.parametrize("seed", range(2))
def test_nothing_breaks_in_any_order(trip, seed):
    dice = Random(seed)
    for _ in range(15):
        for calls in dice.sample([*controls(trip.views(), dice), drag("track.drag", dice)], 20):
            for call in calls:
                trip.act(*call)
            trip.page.tick(dice.random() / 10)
        trip.assert_presentable()


def test_the_readers_work_survives_a_reload(trip, open_trip):
    for call in WORK:
        trip.act(*call)
    trip.page.save()
    assert dict(open_trip(trip.page.host.store).views()) == dict(trip.views())


@pytest.mark.parametrize("record", [None, 99, "x", [], [7, "x"], {"stop": 99, "farthest": -4}])
def test_a_damaged_record_is_passed_over(trip, open_trip, record):
    store = trip.page.host.store
    for name in {address.partition(".")[0] for address, *_ in WORK}:
        store.put(name, json.dumps(record))
    open_trip(store).assert_presentable()


def run(name, code):
    return finished(make_page(InlineHost()).figures[f"{name}_cell"], code).text


def test_the_cell_overfits_and_the_suggested_penalty_helps():
    def losses(code):
        return [float(number) for number in re.findall(r"\d+\.\d+", run("held_back", code))]

    train, held_back = losses(HELD_BACK)
    assert held_back > 10 * train
    assert losses(HELD_BACK.replace("l2=0", "l2=0.3"))[1] < held_back / 2
    assert losses(HELD_BACK.replace("dropout=0", "dropout=0.2"))[1] < held_back / 2
