import pytest

from fogwalk.lessons.tokens.examples import EXAMPLES, SOFTMAX
from harness.cells import finished, lone_cell

EXP = "[exp(x) for x in scores]"


def reply(stretched=EXP, total="sum(stretched)", share="x / total", rename="stretched"):
    code = SOFTMAX.replace("= scores", f"= {stretched}").replace("total = 1", f"total = {total}")
    code = code.replace("x / total", share).replace("stretched", rename)
    return finished(lone_cell(EXAMPLES["softmax"]), code).text


@pytest.mark.parametrize(
    "stretched",
    [EXP, "[2.72 ** x for x in scores]", "[exp(x - max(scores)) for x in scores]"],
)
def test_right_answers_pass(stretched):
    assert "Correct." in reply(stretched)


@pytest.mark.parametrize(
    ("change", "hint"),
    [
        ({"stretched": "scores", "total": "1"}, "still the scores"),
        ({"stretched": "scores"}, "still the scores"),
        ({"stretched": "[2.72 * x for x in scores]"}, "2.72 ** score"),
        ({"stretched": "[2.7 ** x for x in scores]"}, "a little small"),
        ({"stretched": "[2 ** x for x in scores]"}, "not by 2"),
        ({"stretched": "[x ** 2 for x in scores]"}, "A square"),
        ({"stretched": "[exp(-x) for x in scores]"}, "Drop the minus"),
        ({"stretched": "[2.72 ^ x for x in scores]"}, "two stars"),
        ({"stretched": "exp(scores)"}, "one number at a time"),
        ({"stretched": "[exp(score) for x in scores]"}, "Check its spelling"),
        ({"stretched": "(exp(x) for x in scores)"}, "Stretch each score by itself"),
        ({"total": "1"}, "as far as stretched. In softmax(scores=[2, 1, 0, −1]), total should"),
        ({"total": "sum(scores)"}, "not the bare"),
        ({"total": "len(scores)"}, "not by their count"),
        ({"total": "exp(sum(scores))"}, "Stretch first"),
        ({"total": "max(stretched)"}, "largest alone"),
        ({"share": "total / x"}, "upside down"),
        ({"share": "100 * x / total"}, "Leave out the 100"),
        ({"stretched": "[exp(-x) for x in scores]", "rename": "big"}, "Drop the minus"),
    ],
)
def test_a_mistake_is_blamed_on_its_own_line(change, hint):
    text = reply(**change)
    assert hint in text
    assert "Correct" not in text


def test_a_near_miss_is_shown_with_enough_digits():
    text = reply("[2.7 ** x for x in scores]")
    assert "should be [7.389, 2.718, 1, 0.3679]. Yours is [7.29, 2.7, 1, 0.3704]" in text
