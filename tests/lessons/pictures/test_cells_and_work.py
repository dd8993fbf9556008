from random import Random

import pytest

from fogwalk.lessons.pictures.examples import EXAMPLES, SLIDE
from fogwalk.lessons.pictures.page import make_page
from harness.cells import finished, lone_cell
from harness.controls import drag
from harness.pictures import data, work
from harness.tabs import Tabs

RIGHT = "sum(pixel * knob for pixel, knob in zip(under, knobs))"


def with_total(total):
    return SLIDE.replace("under[0]  # change this", total)


def hint(code):
    return finished(lone_cell(EXAMPLES["slide"]), code).text


@pytest.mark.parametrize(
    ("code", "words"),
    [
        (with_total(RIGHT), "That is a convolution"),
        (with_total("under[0]*knobs[0] + under[1]*knobs[1] + under[2]*knobs[2]"), "a convolution"),
        (SLIDE, "just the first pixel"),
        (with_total("sum(under)"), "by its knob before"),
        (with_total("under[0] * knobs[0]"), "first product"),
        (with_total("under[0] * knobs[0] + under[1] * knobs[1]"), "third pixel"),
        (with_total("under[1] * knobs[1] + under[2] * knobs[2]"), "count from 0"),
        (with_total("sum(under + knobs)"), "then add"),
        (with_total("sum(under) * sum(knobs)"), "its own knob"),
        (with_total(f"{RIGHT} / 3"), "an average"),
        (with_total("[pixel * knob for pixel, knob in zip(under, knobs)]"), "the products"),
        (with_total("under[2] - under[0]"), "one filter only"),
        (with_total(RIGHT.replace("under", "pixels")), "never moves"),
        (with_total(RIGHT).replace("    sums.append", "sums.append"), "Indent that line"),
        (with_total(RIGHT).replace("return sums", "return total"), "last total alone"),
    ],
)
def test_each_answer_gets_its_own_hint(code, words):
    assert words in hint(code)


def test_the_cell_finds_a_bar_in_a_new_place():
    assert "It says upright" in finished(lone_cell(EXAMPLES["bars"])).text


def test_two_tabs_lose_nothing():
    def frame(page):
        page.tick(0.1)
        work(page, 1)

    dice, edits = Random(0), ["sliding.set_knob", "doodles.rename", "doodles.add"]
    presses = "inside.clear", "pad.clear", "doodles.empty", "filters.reset", "dense.reset"
    more = [[(address,)] for address in presses] + [[("sliding.set_knob:4", "2")]]
    more += [[(f"{name}.train",), frame, (f"{name}.pause",)] for name in ("dense", "denoise")]
    more += [[*drag("pad.drag", dice), ("doodles.add:1",)], drag("inside.drag", dice)]
    tabs = Tabs(make_page, data(), edits)
    for calls in more[::-1] + more:
        tabs.do(dice.randrange(2), *calls)
    tabs.wander(dice, 3, more, frame)
