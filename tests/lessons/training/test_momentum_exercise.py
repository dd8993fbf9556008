import pytest

from fogwalk.lessons.training.examples import EXAMPLES, MOMENTUM
from harness.cells import finished, lone_cell

RIGHT = MOMENTUM.replace("speed = slope", "speed = 0.9 * speed + slope")


def reply(code):
    return finished(lone_cell(EXAMPLES["momentum"]), code).text


@pytest.mark.parametrize("code", [RIGHT, RIGHT.replace("speed", "v")])
def test_right_answers_pass(code):
    assert "Correct." in reply(code)


@pytest.mark.parametrize(
    ("old", "new", "hint"),
    [
        ("0.9 * speed + slope", "slope", "plain descent"),
        ("0.9 * speed + slope", "speed + slope", "never slows"),
        ("0.9 * speed + slope", "0.9 * slope", "old speed that fades"),
        ("0.9 * speed + slope", "speed + 0.9 * slope", "belongs to the old"),
        ("0.9 * speed + slope", "0.9 * (speed + slope)", "fade first"),
        ("+ slope", "+ 0.1 * slope", "an average"),
        ("+ slope", "- slope", "rolls uphill"),
        (" + slope", "", "Nothing pushes"),
        ("0.9", "0.1", "Keep 0.9 of it"),
        ("speed = 0.9", "speed += 0.9", "twice"),
        ("0.9", "0,9", "comma in a number"),
        ("0.9 * speed", "0.9speed", "write a star"),
        ("return knob", "return speed", "as far as speed. In roll("),
        ("        knob =", "    knob =", "Indent that line"),
        ("rate * speed", "rate * slope", "by the speed"),
        ("    return knob", "", "Yours is nothing"),
    ],
)
def test_a_mistake_is_blamed_on_its_own_line(old, new, hint):
    text = reply(RIGHT.replace(old, new))
    assert hint in text
    assert "Correct" not in text
