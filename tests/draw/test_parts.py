import math
import re
from html.parser import HTMLParser

import pytest
from hypothesis import given
from hypothesis import strategies as st

from fogwalk import MLP, cross_entropy
from fogwalk.draw.audit import knob_names
from fogwalk.draw.chart import Chart, Scale
from fogwalk.draw.contours import outline, region
from fogwalk.draw.curves import MOST_POINTS, spread_evenly
from fogwalk.draw.portraits import series
from fogwalk.draw.shading import grid, yes_paint
from fogwalk.training.audit import Audit
from fogwalk.ui.markup import tag
from fogwalk.ui.numbers import brief, fixed, money

SQUARE = Chart(Scale(-1, 1), Scale(-1, 1))


def corners(path):
    numbers = list(map(float, re.findall(r"-?[\d.]+", path)))
    return list(zip(numbers[::2], numbers[1::2], strict=True))


@given(st.text(st.sampled_from("<>&\"'/=; amplt"), min_size=1))
def test_text_stays_text(text):
    seen = []
    parser = HTMLParser()
    parser.handle_starttag = lambda name, attributes: seen.append((name, attributes))
    parser.handle_data = seen.append
    parser.feed(tag("p", [text], title=text))
    assert seen == [("p", [("title", text)]), text]


def test_numbers_as_a_reader_sees_them():
    assert [fixed(x) for x in (-3.5, -0.001, 0.327898)] == ["−3.50", "0.00", "0.33"]
    assert [brief(x, 2) for x in (256, 99.7, 0.256)] == ["256", "100", "0.26"]
    assert [brief(x) for x in (16.0, -0.32, 100, 1.5e12, 2e-9)] == [
        *("16", "−0.32", "100"),
        *("1.5×10¹²", "2×10⁻⁹"),
    ]
    assert [money(x) for x in (2, 0.75, 5.21216, -2.1)] == ["2.00", "0.75", "5.2122", "−2.10"]


@pytest.mark.parametrize("show", [fixed, brief, money])
def test_numbers_that_are_not_numbers_get_words(show):
    assert [show(x) for x in (math.nan, math.inf, -math.inf)] == ["undefined", "∞", "−∞"]


def test_ticks_are_round_and_inside():
    assert Scale(-2, 5).ticks(4) == [-2, 0, 2, 4]


def test_an_outline_follows_a_circle():
    heights = [0.25 - x * x - y * y for x, y in zip(*grid(SQUARE, 41, 41), strict=True)]
    path = outline(heights, 41)
    assert path.count("M") == 1
    assert [math.dist(c, (50, 50)) for c in corners(path)] == pytest.approx(
        [25] * len(corners(path)), abs=0.1
    )


def test_a_region_closes_along_the_edge_with_up_at_the_top():
    _, ys = grid(SQUARE, 5, 5)
    assert set(corners(region(ys, 5, 0.25))) >= {(0, 0), (100, 0), (0, 37.5), (100, 37.5)}


def test_an_outline_survives_missing_heights():
    heights = [1, math.nan, -1, math.inf, -math.inf, 1, -1, 1, math.nan]
    assert all(0 <= x <= 100 for corner in corners(outline(heights, 3)) for x in corner)
    assert "n" not in outline(heights, 3)


def test_shading_is_stronger_where_yes_is_surer():
    rgba = yes_paint((10, 117, 99)).square([[-50, 0, 50, math.nan]]).rgba
    assert list(rgba[:3]) == [10, 117, 99]
    assert list(rgba[3::4]) == [0, 54, 107, 0]


def test_a_curve_stays_small_and_keeps_both_ends():
    places = spread_evenly([1 / (step + 1) for step in range(50_000)])
    assert MOST_POINTS / 2 <= len(places) <= MOST_POINTS + 1
    assert (places[0][0], places[-1][0]) == (0, 49_999)


@given(st.lists(st.floats()))
def test_any_losses_can_be_drawn(losses):
    assert not re.search(r"nan|inf", series.draw(True, spread_evenly(losses), 2, 1.0, 0.5))


def test_a_nudge_agrees_with_backpropagation_for_every_knob():
    model = MLP([2, 8, 8, 1])
    before = [knob.data for knob in model.parameters()]
    names = knob_names(model, ["x", "y"])
    assert len(set(names.values())) == 105
    for knob, value in zip(names, model.parameters(), strict=True):
        audit = Audit(model, ((0.4, -1.1), 1), cross_entropy, knob)
        assert audit.backward_slope == value.grad != 0
        assert audit.nudge_slope == pytest.approx(value.grad, abs=1e-3)
    assert [knob.data for knob in model.parameters()] == before
