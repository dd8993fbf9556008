"""No single action in part 1, part 2 or the side trip loses what the reader made."""

from random import Random

import pytest

from fogwalk.lessons.learning import page as learning
from fogwalk.lessons.tokens import page as tokens
from fogwalk.lessons.training import page as training
from fogwalk.publish.data import names, romeo
from harness.controls import drag
from harness.lessons import Lesson
from harness.tabs import Tabs

DATA = names.build() | romeo.build() | {"o200k_base.txt": b"."}
LISTS = ["\n".join(start + end for end in "abcdefghijkl") for start in ("ma", "jo")]


def typing(key, text):
    def type_it(page):
        page.host.store.put(key, text)
        page.hear(key)

    return type_it


def bring_back(lesson, title):
    [card, *_] = [card for card in lesson.page.host.work.cards() if card.label.title == title]
    lesson.act("my_work.bring_back", card.id)


@pytest.mark.parametrize("action", ["rides.restore_the_eight", "rides.remove"])
def test_moved_rides_come_back(action):
    lesson = Lesson(learning.make_page)
    lesson.act("rides.set_paid", 3)
    moved = lesson.rides.taxi.points
    lesson.act(action)
    assert lesson.rides.taxi.points != moved
    bring_back(lesson := lesson.reloaded(), "Your taxi rides")
    assert lesson.rides.taxi.points == moved


def test_a_fence_and_a_fare_that_were_set_by_hand_come_back():
    lesson = Lesson(learning.make_page)
    for call in ("neuron.set_knob", 2.5, "0"), ("neuron.set_knob", -1, "1"), ("fare.set_first", 4):
        lesson.act(*call)
    assert not lesson.page.host.work.cards()
    lesson.act("enough.run")
    lesson.act("valley.reset")
    bring_back(lesson, "One neuron")
    bring_back(lesson, "Two knobs that you set")
    assert list(lesson.neuron.knobs) == [2.5, -1, 1] and lesson.valley.walker.knobs[0] == 4


def test_a_map_comes_back_with_its_list_and_its_moved_letters():
    lesson = Lesson(tokens.make_page, data=DATA)
    lesson.type("names/own", LISTS[0])
    lesson.act("names.use_own")
    lesson.act("letter_map.train")
    lesson.play_out()
    lesson.act("letter_map.drag", "move", 0.2, 0.2, "2")
    knobs = lesson.letter_map.knobs
    lesson.type("names/own", LISTS[1])
    lesson.act("names.use_own")
    assert not lesson.letter_map.steps
    bring_back(lesson := lesson.reloaded(), "A map of letters")
    assert lesson.names.own == LISTS[0] and lesson.letter_map.knobs == knobs


def test_try_it_shows_its_sentence_and_keeps_the_readers():
    lesson = Lesson(tokens.make_page, data=DATA)
    lesson.type("text/own", "My own words")
    lesson.act("berry.run")
    assert "strawberry" in lesson.text("text.letters")
    bring_back(lesson, "Your text to cut")
    assert lesson.store.get("text/own") == "My own words"


def presses(*addresses):
    return [[(address,)] for address in addresses]


@pytest.mark.parametrize("seed", range(2))
def test_two_tabs_of_part_1(seed):
    dice = Random(seed)
    edits = ["rides.set_", "rides.add", "rides.remove", "neuron.set_knob", "neuron.drag"]
    for name in "fare", "valley", "lumpy":
        edits += [f"{name}.{action}" for action in ("set_first", "set_second", "step")]
    edits += ["valley.walk", "lumpy.walk", "fare.drag", "rides.drag"]
    more = presses("rides.restore_the_eight", "rides.add", "rides.jump", "valley.reset")
    more += presses("lumpy.start_elsewhere", "neuron.step", "neuron.reset", "network.step")
    more += [[("fare.set_first", 4.0)], drag("neuron.drag", dice)]
    Tabs(learning.make_page, edits=edits).wander(dice, 8, more)


@pytest.mark.parametrize("seed", range(2))
def test_two_tabs_of_part_2(seed):
    tabs = Tabs(tokens.make_page, DATA, edits=["letter_map.drag"])
    tabs.do(0, typing("names/own", LISTS[0]), ("names.use_own",), typing("text/own", "Mine"))
    more = presses("names.use_own", "names.use_ours", "guess.another", "berry.run", "race.run")
    more += presses("letter_map.train", "letter_map.put_back", "learned.train", "learned.reset")
    more += [[("guess.press", "e")], [("letter_map.drag", "move", 0.2, 0.2, "2")]]
    tabs.wander(Random(seed), 6, more)


@pytest.mark.parametrize("seed", range(2))
def test_two_tabs_of_the_side_trip(seed):
    more = presses("workshop.step", "workshop.reset", "dropout.train", "dropout.reset")
    more += [[("workshop.choose_start", start)] for start in "AB"]
    more += [[("dropout.choose_share", share)] for share in ("0%", "50%")]
    Tabs(training.make_page).wander(Random(seed), 8, more)
