"""What the side trip says of the playground, tried on the playground."""

import re

import pytest

from fogwalk.engine import Value
from fogwalk.playground.learning import scoring
from fogwalk.playground.settings.schema import DEFAULTS
from fogwalk.publish.files import site_folder
from harness.playground import notice, open_page, train


@pytest.fixture(scope="module")
def links():
    """Those of the three closing experiments."""
    prose = (site_folder() / "pages/training/onward.html").read_text("utf-8")
    return dict(zip(["overfit", "ring", "xor"], re.findall('"(dataset=.*?)"', prose), strict=True))


def trained(link, epochs=300):
    page = open_page(link)
    assert not notice(page)
    train(page, epochs)
    return page.lab.run


def test_the_first_experiment_overfits_and_each_cure_helps(links):
    run = trained(links["overfit"])
    overfitted = run.now.test_loss
    assert overfitted > 3 * run.now.train_loss
    assert min(moment.test_loss for moment in run.history) < 0.75 * overfitted
    more = links["overfit"].replace("points=100", "points=2000")
    for cure in more, links["overfit"] + "&regularization=L2&regularizationRate=0.3":
        assert trained(cure).now.test_loss < 0.8 * overfitted, cure


def test_a_ring_needs_three_neurons(links):
    two, three = links["ring"], links["ring"].replace("Shape=2", "Shape=3")
    assert trained(two).now.measures["accuracy"] < 0.92
    assert trained(three).now.measures["accuracy"] > 0.99


def test_one_more_input_solves_exclusive_or(links):
    assert trained(links["xor"]).now.measures["accuracy"] < 0.75
    assert trained(links["xor"] + "&xTimesY=true").now.measures["accuracy"] > 0.99


def test_its_losses_and_its_split_are_as_described():
    assert DEFAULTS.train_share == 50
    assert scoring.NUMBER.loss(Value(3.0), 1.0).data == 2
    sure_and_wrong = Value(-8.0), 1
    assert scoring.SIGN.loss(*sure_and_wrong).data < 2 < scoring.CHANCE.loss(*sure_and_wrong).data
