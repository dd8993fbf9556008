"""Views lag behind by a few frames, so a control can be worked after its data has gone."""

import re
from random import Random

import pytest

from harness.controls import controls, upload, views
from harness.pages import bad_numbers
from harness.playground import BIRDS, do, draw_everything, notice, open_file, open_page, opened

SQUARES = "size,price\n" + "".join(f"{n},{n * n}\n" for n in range(30))
CHANGES = [
    ("exchange.open", upload("birds", BIRDS.encode())),
    ("exchange.open", upload("squares", SQUARES.encode())),
    ("controls.open_link", "#dataset=xor&networkShape=2"),
    ("controls.open_link", "#dataset=penguins"),
]


@pytest.mark.parametrize("seed", range(3))
def test_controls_that_are_out_of_date_break_nothing(seed):
    page, dice = open_page(), Random(seed)
    for _ in range(12):
        shown = list(controls(views(page), dice))
        for calls in [[dice.choice(CHANGES)], *dice.sample(shown, 20)]:
            for call in calls:
                page.act(*call)
            page.tick(0.0)
        assert not bad_numbers(draw_everything(page))


@pytest.mark.parametrize(
    "call",
    [
        ("results.ask:1", "1"),
        ("table.choose_target", "0"),
        ("table.use_row:2", False),
        ("table.choose_header", "1"),
        ("inspector.set_knob:0", "5"),
    ],
)
def test_a_control_does_nothing_once_its_data_has_changed(call):
    page = opened(BIRDS)
    [address] = set(re.findall(rf'"({call[0]}:@\d+)"', draw_everything(page)))
    before = open_file(page, SQUARES)
    assert do(page, address, call[1]) is before
    assert "had just changed" in notice(page)


def test_two_quick_ticks_both_count():
    page = open_page("dataset=penguins")
    first, second = re.findall(r'"(table.use_column:[12]:@\d+)"', draw_everything(page))
    page.act(first, False)
    do(page, second, False)
    assert len(page.lab.data.columns) == 5
