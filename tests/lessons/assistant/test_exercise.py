"""The cell, and the weighted loss as beginners get it right and wrong."""

import pytest

from fogwalk.lessons.assistant.examples import EXAMPLES, REWARDING, WEIGHING
from harness.cells import finished, lone_cell

MEAN, WEIGHTS = "sum(rewards) / len(rewards)", "[r - mean for r in rewards]"
ADD = "total += weight * surprise"
RIGHT = (
    WEIGHING.replace("mean = 0", f"mean = {MEAN}")
    .replace("weights = rewards", f"weights = {WEIGHTS}")
    .replace("total += surprise", ADD)
)


def reply(old, new):
    assert old in RIGHT
    return finished(lone_cell(EXAMPLES["weighing"]), RIGHT.replace(old, new)).text


@pytest.mark.parametrize(
    ("old", "new"),
    [(ADD, ADD), (ADD, "total = total + surprise * weight"), (WEIGHTS, f"tuple({WEIGHTS})")],
)
def test_right_answers_pass(old, new):
    assert "the whole rule" in reply(old, new)


@pytest.mark.parametrize(
    ("old", "new", "hint"),
    [
        (MEAN, "0", "Add up the rewards"),
        (MEAN, "sum(rewards)", "That is their sum"),
        (MEAN, "sum(rewards) / 4", "not always of four"),
        (MEAN, "sum(surprises) / len(surprises)", "the mean surprise"),
        (WEIGHTS, "rewards", "rewards themselves"),
        ("r - mean", "mean - r", "wrong way round"),
        ("r - mean", "abs(r - mean)", "Keep the minus signs"),
        ("r - mean", "r / mean", "Do not divide"),
        (ADD, "total += surprise", "counts alike"),
        (ADD, "total = weight * surprise", "last try alone"),
        (ADD, "total -= weight * surprise", "needs no minus"),
        ("    return total", "        return total", "stops at one try"),
        ("return total", "return total / len(rewards)", "give the total"),
        ("return total", "print(total)", "Yours is nothing"),
    ],
)
def test_a_mistake_gets_its_own_hint(old, new, hint):
    assert hint in reply(old, new)


@pytest.mark.parametrize(
    ("word", "least", "most"), [("ab", 3.5, 4), ("bad", 1, 2), ("badge", 0, 0)]
)
def test_the_cell_learns_only_what_it_chances_on(word, least, most):
    code = REWARDING.replace('"ab"', f'"{word}"')
    *_, before, _, after = finished(lone_cell(EXAMPLES["rewarding"]), code).text.split()
    assert float(before) < 0.3 and least <= float(after) <= most
