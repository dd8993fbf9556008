"""The picture of the whole model, and the sums that it opens into, worked as a reader would."""

import json
import math
import re
from random import Random

import pytest

from fogwalk.draw.whole_model import Block, Face, Ringed, Stage, WholeModel
from fogwalk.draw.workings import picked
from fogwalk.lessons.attention.steps import STEPS
from fogwalk.ui.store import Store
from harness.controls import words

NUMBER = r"−?\d+\.\d+"


def numbers(text):
    return [float(x.replace("−", "-")) for x in re.findall(NUMBER, text)]


def receipt(lesson):
    """Each line of the open step, as its name and its numbers."""
    till = lesson.journey.picture().split('class="till"')[1].split("</table>")[0]
    lines = re.findall(r'<th scope="row"[^>]*>(.*?)</th>(.*?)</tr>', till)
    return [(words(name), numbers(words(cells, " "))) for name, cells in lines]


def check_sum(lines):
    total = 0
    for name, (*factors, amount) in lines:
        if re.match("number|total|to add|dot product|score", name):
            return pytest.approx(total, abs=1e-9) == amount
        assert not factors or math.prod(factors) == pytest.approx(amount, abs=0.00051)
        assert name != "lost in rounding" or abs(amount) < 0.05
        total += amount


@pytest.mark.parametrize("every", [False, True])
def test_every_step_of_the_way_can_be_checked_by_hand(lesson, every):
    dice, journey = Random(every), lesson.journey
    lesson.act("journey.list_every", every)
    for stage, step in journey.tour:
        lesson.act("journey.go", "1")
        assert (journey.stage[:2], journey.step) == (stage[:2], step)
        lesson.act("journey.choose_head", str(dice.randrange(4)))
        lesson.act("journey.ring", dice.randint(1, 32))
        lesson.act("journey.press", "end", dice.random(), dice.random(), "")
        lines = receipt(lesson)
        if step == "Level":
            [x], (mean, _), (spread, _), (gain, _), (bias, _), [result] = (x for _, x in lines)
            assert (x - mean) / spread * gain + bias == pytest.approx(result, rel=0.01, abs=0.01)
        elif step in ("Share", "Chances"):
            top = lines[0][1][0]
            for score, gap, power, *_ in (x for name, x in lines[:-1] if "more" not in name):
                assert (gap, power) == pytest.approx((score - top, math.exp(gap)), abs=0.015)
        else:
            assert check_sum(lines), (stage, step)
        if step == "Add":
            [added], [was], [now] = (x for _, x in lines[-3:])
            assert was + added == pytest.approx(now)
        if step == "Neurons":
            [total], [fired] = (x for _, x in lines[-2:])
            assert total * (1 + math.erf(total / 2**0.5)) / 2 == pytest.approx(fired, abs=0.003)
    lesson.act("journey.go", "1")
    assert "How to read it" in journey.picture()


def test_the_steps_arrive_at_the_models_own_numbers(lesson):
    specimen = lesson.specimen
    lesson.act("journey.open", "lookup 1 2")
    shares = sorted(specimen.rows("1.shares", 2)[-1], reverse=True)
    *listed, _, (_, [total]) = receipt(lesson)
    assert [x[2] / total for _, x in listed] == pytest.approx(shares[:5], abs=0.01)
    lesson.act("journey.choose", "Level")
    lesson.act("journey.slide:Number", 9)
    levelled = specimen.at_place("1.levelled for lookup")[8]
    assert receipt(lesson)[-1][1] == pytest.approx([levelled], abs=0.001)
    chances = specimen.gpt.chances(specimen.tokens)
    assert lesson.journey.ringed().die[0] == ("t", pytest.approx(max(chances), abs=1e-5))
    assert "“t” 51%" in lesson.journey.summary()


def test_a_stage_opens_closes_and_outlasts_a_reload(lesson):
    lesson.act("journey.show", "lookup Match")
    lesson.act("journey.open", "lookup 2 3")
    assert lesson.reloaded().journey.whereabouts() == "Lookup 3, head 4: Match"
    lesson.act("journey.open", "lookup 2")
    assert 'aria-expanded="true"' not in lesson.reloaded().journey.picture()


def test_what_the_last_release_kept_still_opens(open_lesson):
    store = Store()
    for name, kept in ("journey", [2, 40]), ("specimen", -3), ("order", [5, True]):
        store.put(name, json.dumps(kept))
    lesson = open_lesson(store)
    assert (
        lesson.journey.whereabouts() == "Lookup 3: Add" and "41 of 64" in lesson.journey.picture()
    )
    assert lesson.specimen.place == 29 and lesson.order.with_places


def test_a_roll_adds_to_all_that_was_typed(lesson):
    typed = "My words, <b>7</b>. " * 200 + "Good morro"
    lesson.type("specimen/text", typed)
    lesson.journey.random.seed(0)
    lesson.act("journey.roll")
    assert lesson.store.text("specimen/text") == typed + "w"
    assert lesson.journey.rolled().startswith("It rolled “w”")


@pytest.mark.parametrize("text", ["", "a", "ab" * 40])
def test_every_step_opens_on_any_text(lesson, text):
    lesson.type("specimen/text", text)
    for kind, steps in STEPS.items():
        for step in steps:
            lesson.act("journey.show", f"{kind} {step}")
            assert receipt(lesson) and "nan" not in words(lesson.journey.picture())


def test_a_press_picks_the_square_under_it():
    spots = (0, 0), (0.51, 0.3), (1.2, 1.2), (-1, 0.9)
    assert [picked(256, *spot) for spot in spots] == [0, 96, 255, 192]
    assert picked(70, 0.9, 0.9) == 69


def test_a_deep_model_shows_its_heads_only_where_it_is_open():
    tokens, shares = ["<b>", " sky", " is"], [[1, 0, 0], [0.6, 0.4, 0], [0.2, 0.3, 0.5]]
    vectors, blue = [[0.5, -1.0]] * 3, Face(" blue", 0.6)
    model = WholeModel("real", tokens, vectors, [Block([shares] * 9, [1, 2, 3])] * 30, vectors)
    drawn = model.draw(Ringed(2, [blue] * 61, [blue]), Stage("lookup", 18, 6), "its sums")
    assert len(re.findall('class="head', drawn)) == 29 + 9 and "<b>" not in drawn
    assert 'class="head chosen" data-value="lookup 18 6"' in drawn
    assert drawn.index("Lookup 19") < drawn.index("its sums") < drawn.index("Network 19")
