"""Part 6 before the model is loaded. tests/peers/test_real_page.py reproduces the recording."""

import re

import pytest

from fogwalk.cells.example import Mistake
from fogwalk.lessons.real.examples import COPYING, PATCH
from fogwalk.lessons.real.exercises import check_copying
from fogwalk.lessons.real.figures.instrument import Instrument
from fogwalk.lessons.real.figures.parts import text_of
from harness.controls import words
from harness.real import Visit


@pytest.fixture
def visit():
    return Visit()


def replies(figure):
    return [text_of(answer.items) for answer in figure.answers]


def test_every_example_is_recorded_and_says_so(visit):
    for name, figure in visit.page.figures.items():
        for example in figure.examples if isinstance(figure, Instrument) else ():
            visit.act(f"{name}.choose", example)
            assert not figure.alert() and visit.text(f"{name}.result"), (name, example)
            assert visit.text(f"{name}.source").startswith("Recorded")
    assert visit.text("chat.source").startswith("Recorded")
    visit.assert_presentable()


def test_other_words_need_the_model_and_an_example_puts_them_aside(visit):
    visit.type("map/0", "harbour")
    assert "not for the text above" in visit.text("map.source")
    visit.act("map.run")
    assert "Load the model" in visit.map.alert() and "mist" in visit.text("map.result")
    visit.act("map.choose", "Tuesday")
    [card] = visit.page.host.work.cards()
    visit.act("my_work.bring_back", card.id)
    assert visit.map.typed == ("harbour",)


def test_a_message_is_kept_until_there_is_a_model(visit):
    visit.type("chat/message", "Hello")
    visit.act("chat.send")
    assert visit.chat.alert() == "Load the model first."
    assert visit.store.text("chat/message") == "Hello"


@pytest.mark.parametrize(
    ("question", "option"), [("false_fact", "Lyon"), ("royal_sum", "king"), ("best_head", "copies")]
)
def test_each_question_is_settled_as_the_prose_goes_on_to_say(visit, question, option):
    visit.act(f"{question}.run")
    assert visit.page.figures[question].finding.option == option


def test_what_the_prose_says_of_the_prompts(visit):
    assert "scatter" in visit.text("chat.reply")
    assert ["Pickle" in reply for reply in replies(visit.memory)] == [True, False]
    visit.act("memory.choose", "A pirate")
    assert ["hearties" in reply for reply in replies(visit.memory)] == [False, True]
    favourites = [answer.items[0][0][0] for answer in visit.shots.answers]
    assert [text == " slow" for text in favourites] == [False, False, True, True]
    assert ["lighthouse" in reply for reply in replies(visit.invention)] == [False, True]
    visit.act("invention.choose", "A novel")
    assert ["Fenwick" in reply for reply in replies(visit.invention)] == [False, True]
    visit.act("invention.choose", "Spelling")
    assert not {"3", "three"} & set(replies(visit.invention)[0].split())
    chances = {text: both for text, *both in visit.prejudice.answers[0].items}
    assert chances[" she"][0] > 2 * chances[" he"][0] and chances[" he"][1] > 2 * chances[" she"][1]
    before, after = replies(visit.tune)
    assert "Arr" not in before and "Arr" in after and "Tokyo" in after


def test_what_the_prose_says_of_the_heads(visit):
    copying, previous, first, _ = map(visit.heads.strengths, range(4))
    assert len(copying) == 270 and 2 <= sum(share > 50 for share in copying) <= 15
    assert max(previous) > 70 and sum(share > 50 for share in first) > 100
    second_readings = []
    for count in "0", "1", "4", "12":
        visit.act("heads.switch_copiers", count)
        second_readings.append(visit.readout("second", visit.heads.result()))
    assert second_readings == sorted(second_readings)
    assert second_readings[-1] > 1.5 * second_readings[0]


def test_a_switch_that_was_not_recorded_changes_nothing(visit):
    visit.act("heads.pick", "0")
    visit.act("heads.switch_chosen", True)
    assert "Load the model" in visit.heads.alert() and not visit.heads.off


def test_what_the_prose_says_of_the_fact(visit):
    guesses = [text for text, _ in visit.journey.answers[0].items[1]["guesses"][::2]]
    assert guesses[-1] == " Tokyo" and " Tokyo" not in guesses[:30]
    assert sum(not text.strip().isalpha() for text in guesses) > 20
    tokyo = visit.journey.answers[0].items[1]["answer"]
    assert tokyo[48] > 20 * tokyo[47] and tokyo[50] > 20 * tokyo[49] and max(tokyo[:47]) < 1e-11
    about, *chances = visit.swap.answers[0].items
    assert about["answers"] == [" Tokyo", " Paris"]
    assert all(country > 10 * last for country, last in chances[:24])
    assert all(last > 10 * country for country, last in chances[24:])
    assert max(head[-1][3] for head in visit.journey.answers[0].items[0]["shares"][23]) > 50


def test_every_stage_of_the_folded_picture_opens(visit):
    for call in ("open", "embed 0"), ("open", "die 0"), ("unfold", "0"), ("open", "lookup 29 8"):
        for place in 1, 4, 8:
            visit.act(f"journey.{call[0]}", call[1])
            visit.act("journey.ring", place)
            assert visit.journey.result().count('class="band is-') == 4
    assert "Blocks 1 to 29, folded away" in visit.text("journey.result")


@pytest.mark.parametrize("stage", ["lookup 23 4", "lookup 0 8", "die 0"])
def test_the_sums_of_the_picture_can_be_checked_by_hand(visit, stage):
    visit.act("journey.open", stage)
    till = re.search(r'class="till".*?</table>', visit.journey.result())[0].replace("−", "-")
    lines = [re.findall(r"-?\d+\.\d{3}", words(line, " ")) for line in till.split("<tr")]
    *terms, [rest], [total] = [list(map(float, line)) for line in lines if line]
    assert len(terms) == 4 and all(round(x * y, 3) == product for x, y, product in terms)
    assert sum(product for *_, product in terms) + rest == pytest.approx(total)


def test_the_cells_patch_needs_a_rank_of_two():
    def share_left(rank):
        exec(PATCH.replace("16, 1", f"16, {rank}"), names := {})
        return names["losses"][-1] / names["losses"][0]

    assert share_left(1) > 0.05 and share_left(2) < 0.005


@pytest.mark.parametrize(
    ("line", "hint"),
    [
        ("tokens[place]", "token that it found"),
        ("tokens[place - 1]", "just before"),
        ("place + 1", "right place"),
        ("print(tokens[place + 1])", "gave nothing"),
        ("tokens[0:1]", "should give 'jam'"),
        ("tokens[place + 1]", None),
    ],
)
def test_the_exercise_names_each_slip(line, hint):
    exec(COPYING.replace("return tokens[place]", f"return {line}"), names := {})
    if hint:
        with pytest.raises(Mistake, match=hint):
            check_copying(names)
    else:
        assert "Find the last time" in check_copying(names)
