"""What every figure that trains shares: nothing trained is lost, whichever version stored it."""

import json
from functools import cache
from importlib import import_module
from pathlib import Path

import pytest

from fogwalk.publish.data import names, romeo, shakespeare, vocabulary
from fogwalk.ui.store import Store
from harness.lessons import Lesson

RELEASED = json.loads((Path(__file__).parent / "fixtures/runs-of-0.1.0.json").read_text())
PARTS = {
    "neuron": "learning",
    "network": "learning",
    "workshop": "training",
    "letter_map": "tokens",
    "masked": "attention",
}
DATA = {"tokens": (names, romeo, vocabulary), "attention": (shakespeare,)}


@cache
def data_for(part):
    return {name: file for data in DATA.get(part, ()) for name, file in data.build().items()}


def open_at(figure, store=None):
    part = PARTS[figure]
    return Lesson(import_module(f"fogwalk.lessons.{part}.page").make_page, store, data_for(part))


@pytest.mark.parametrize(
    "change",
    [
        *[(f"{name}.reset",) for name in PARTS],
        ("neuron.set_knob", 0.5, "0"),
        ("network.choose_data", "xor"),
        ("network.set_squash", False),
        ("workshop.choose_activation", "ReLU"),
        ("workshop.choose_start", "B"),
    ],
    ids=lambda change: change[0],
)
def test_a_run_that_makes_way_can_be_brought_back_and_carries_on_as_it_would_have(change):
    name = change[0].partition(".")[0]
    lesson = open_at(name)
    figure = lesson.page.figures[name]
    figure.run.train(8)
    label, old = figure.work_label(), figure.run
    lesson.act(f"{name}.train")
    lesson.act(*change)
    assert not figure.steps and not figure.training
    old.train(16)

    lesson = lesson.reloaded()
    figure, [card] = lesson.page.figures[name], lesson.page.host.work.cards(name)
    lesson.act(f"{name}.train")  # bringing work back stops whatever is training there
    lesson.act("my_work.bring_back", card.id)
    assert card.label == figure.work_label() == label and not figure.training
    figure.run.train(16)
    assert figure.run.now == old.now


def test_train_on_a_finished_run_puts_that_aside():
    lesson = open_at("masked")
    lesson.masked.last_step = 8
    for _ in range(2):
        lesson.act("mask.train")
        lesson.play_out()
    [card] = lesson.page.host.work.cards()
    assert card.label.details[:3] == ["Mask on", "start 1", "8 steps"]
    assert lesson.masked.work_label().details[1] == "start 2"


def test_an_untrained_figure_puts_nothing_aside():
    lesson = open_at("network")
    lesson.act("network.reset")
    assert not lesson.page.host.work.cards()


@pytest.mark.parametrize("name", RELEASED)
def test_a_run_that_version_0_1_stored_carries_on_as_it_did_there(name):
    released, store = RELEASED[name], Store()
    store.put(name, released["record"])
    run = open_at(name, store).page.figures[name].run
    assert run.now.age == released["steps"]
    run.train(2 * released["steps"])
    assert list(run.now.knobs[:3]) == pytest.approx(released["first knobs after as many again"])
