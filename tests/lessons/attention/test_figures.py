"""The figures that train nothing, the cells, and the whole page worked in any order."""

import math
import re
from collections import Counter
from operator import mul
from random import Random

import pytest

from fogwalk.lessons.attention.examples import ATTEND
from fogwalk.lessons.attention.lookup import KEYS, SHORT, VALUES
from fogwalk.lessons.attention.making import MATRICES, NEURONS, made
from fogwalk.lessons.attention.marks import percents_of
from fogwalk.lessons.attention.nudge import KNOBS
from fogwalk.lessons.attention.order import CHARTS, ORDERS, TOLD, walk
from fogwalk.lessons.attention.page import make_page
from harness.cells import finished
from harness.controls import controls, words
from harness.tabs import Tabs


def test_percents_add_up_unless_that_would_set_equal_shares_apart():
    assert percents_of([1 / 3] * 3) == [33.3] * 3
    assert percents_of([0.495, 0.495, 0.01]) == [49.5, 49.5, 1]
    assert percents_of([0.006, 0.004, 0.99]) == [1, 0, 99]


def test_the_lookups_receipt_adds_up_wherever_the_query_is(lesson):
    dice = Random(0)
    for _ in range(100):
        lesson.act("lookup.drag", "move", dice.uniform(-0.2, 1.2), dice.uniform(-0.2, 1.2), "")
        x, y = lesson.lookup.query
        text = re.sub(r"[\d.]+ *%", "", lesson.text("lookup.receipt", " ")).replace("−", "-")
        shown = list(map(float, re.findall(r"-?\d+\.\d\b", text)))
        matches, (*parts, mix) = shown[2:9:3], zip(*[iter(shown[9:])] * 3, strict=True)
        assert matches == pytest.approx([x * across + y * up for across, up in KEYS.values()])
        stretched = list(map(math.exp, matches))
        shares = [100 * each / sum(stretched) for each in stretched]
        assert lesson.lookup.percents == pytest.approx(shares, abs=0.7)
        assert sum(lesson.lookup.percents) == pytest.approx(100, abs=0.11)
        assert list(map(sum, zip(*parts, strict=True))) == pytest.approx(mix)


def test_a_query_finds_the_key_that_it_points_at_and_a_long_one_is_surer(lesson):
    for place, animal in enumerate(KEYS):
        lesson.act("lookup.ask", animal)
        assert lesson.lookup.percents[place] >= 99
    lesson.act("longer.run")
    assert lesson.longer.finding.option == "grows"
    assert "from 70% to 97%" in lesson.longer.reply()


def test_every_order_gives_the_same_mix_until_places_are_added(lesson):
    met = Counter()
    for _ in ORDERS:
        lesson.act("order.shuffle")
        met[lesson.order.turn] += 1
        for with_places in False, True:
            lesson.act("order.add_places", with_places)
            shown = lesson.numbers("order.readings", 2)
            assert (shown[:2] == shown[2:]) == ("the same" in lesson.order.status()) != with_places
            corners = walk(ORDERS[lesson.order.turn], with_places)
            assert all(CHARTS[with_places].holds(*corner) for corner in corners)
        assert math.dist(corners[-1], walk(TOLD, with_places=True)[-1]) > 0.25  # enough to see
    assert len(met) == 23


def test_the_matrices_make_the_keys_and_values_of_the_map(lesson):
    def of(animal, role):
        return tuple(made(animal, weights) for weights in MATRICES[role])

    assert of("fox", "query") == SHORT
    for (animal, key), value in zip(KEYS.items(), VALUES.values(), strict=True):
        assert (of(animal, "key"), of(animal, "value")) == (key, value)
        lesson.act("making.choose", animal)
        for neuron in range(len(NEURONS)):
            lesson.act("making.pick", str(neuron))
            working = lesson.text("making.working").replace("×", "*").replace("−", "-")
            terms, result = map(eval, working.split("="))
            assert terms == pytest.approx(result)


@pytest.mark.parametrize("knob", range(len(KNOBS)))
def test_each_line_of_a_nudge_follows_from_the_one_above(lesson, knob):
    def last_number(markup):
        return float(re.findall(r"−?[\d.]+", words(markup, " "))[-1].replace("−", "-"))

    lesson.act("nudge.pick", str(knob))
    column = list(map(last_number, lesson.nudge.receipt().split("</tr>")[1:-1]))
    moves, slopes = column[::2], column[1::2]
    assert list(map(mul, moves, slopes)) == pytest.approx(moves[1:], rel=0.01) and all(moves)
    for readout in "knob-slope", "knob-nudge-slope":
        shown = lesson.readout(readout, lesson.nudge.slopes())
        assert shown == pytest.approx(math.prod(slopes), rel=0.01)


def test_the_cells(lesson):
    assert "0.70" in finished(lesson.lookup_cell).text
    assert "or not to be, to be" in finished(lesson.inside_cell).text


DOT = "sum(q * k for q, k in zip(query, key))"
MIX = "sum(s * v for s, v in zip(shares, values))"


@pytest.mark.parametrize(
    ("match", "mix", "reply"),
    [
        (DOT, MIX, "Your mix is right"),
        ("0", "values[0]", "still 0"),
        ("0", MIX, "still 0"),
        ("query[0] * key[0]", MIX, "first pair alone"),
        ("query[0] * key[0] + query[1] * key[1]", MIX, "works for two numbers"),
        (DOT.replace("q * k", "q + k"), MIX, "Multiply each pair"),
        (DOT.replace("q * k", "q - k"), MIX, "not a gap"),
        ("sum(query) * sum(key)", MIX, "Pair them up"),
        ("sum(q * k for q in query for k in key)", MIX, "Pair them up"),
        (f"{DOT} / len(key) ** 0.5", MIX, "Leave that out"),
        (f"-{DOT}", MIX, "pair by pair"),
        (DOT, "values[0]", "the first value"),
        (DOT, "shares[0] * values[0]", "first share × value alone"),
        (DOT, MIX.replace("shares", "matches"), "not the matches"),
        (DOT, MIX.replace("shares", "stretched"), "Use the shares"),
        (DOT, "values[shares.index(max(shares))]", "Mix them all"),
        (DOT, f"{MIX} / len(values)", "do not divide"),
        (DOT, "sum(shares) * sum(values)", "its own share"),
        (DOT, "sum(values) / len(values)", "plain average"),
        (DOT, MIX.replace("s * v", "s + v"), "only then add"),
        (DOT, f"[{MIX[4:-1]}]", "add those up"),
        (DOT, "shares", "one number"),
        (DOT, f"print({MIX})", "Yours is nothing"),
        (DOT, "max(s * v for s, v in zip(shares, values))", "by its own value"),
    ],
)
def test_the_exercise_names_the_slip(lesson, match, mix, reply):
    code = ATTEND.replace("[0 for", f"[{match} for").replace("values[0]", mix)
    said = finished(lesson.attend_cell, code).text
    assert reply in said
    assert ("matches should be" in said.replace("`", "")) == (match != DOT)


@pytest.mark.parametrize("seed", range(2))
def test_controls_in_any_order(lesson, seed):
    dice = Random(seed)
    fixed = [[("far.another",)], [("order.shuffle",)], [("story.another",)]]
    for _ in range(8):
        lesson.type("specimen/text", "".join(dice.choices("ab \nT7", k=dice.randrange(80))))
        for calls in dice.sample([*controls(lesson.views(), dice), *fixed], 15):
            for call in calls:
                lesson.act(*call)
            lesson.page.tick(dice.random() / 10)
        lesson.assert_presentable()
    for figure in "mask", "recall":
        lesson.act(f"{figure}.pause")
    before, after = dict(lesson.views()), dict(lesson.reloaded().views())
    lasting = "far.told", "lookup.receipt", "order.readings", "heads.text", "journey.summary"
    assert all(before[view] == after[view] for view in (*lasting, "nudge.receipt"))


def test_another_story_puts_the_readers_own_aside(lesson):
    lesson.type("story/own", "a gold pig sat")
    lesson.act("story.another")
    lesson.act("story.another")
    [card] = lesson.page.host.work.cards()
    lesson.act("my_work.bring_back", card.id)
    assert lesson.story.words == ["a", "gold", "pig", "sat"]


def typing(record, text):
    def call(page):
        page.host.store.put(record, text)
        page.hear(record)

    return call


@pytest.mark.parametrize("seed", range(2))
def test_nothing_is_lost_in_two_tabs(lesson, seed):
    tabs = Tabs(make_page, lesson.page.host.data, edits=("journey.roll",))
    tabs.do(0, typing("story/own", "a gold pig sat"), typing("specimen/text", "Good morro"))
    presses = [f"{x}.{press}" for x in ("mask", "recall") for press in ("train", "train", "reset")]
    tabs.wander(
        Random(seed), 8, [[(press,)] for press in (*presses, "story.another", "journey.roll")]
    )
    assert tabs.pages[0].host.work.cards("story")
