"""Sections 1 to 5 and 7. tests/peers/test_pictures_claims.py holds the claims over ten seeds."""

import json
import re
from array import array

import pytest

from fogwalk import Array, Conv
from fogwalk.compiler import flat
from fogwalk.digits import PIXELS, SIDE, ink_of
from fogwalk.lessons.pictures.doodles import MOST
from fogwalk.lessons.pictures.probe import place_of_largest
from fogwalk.lessons.pictures.scribbles import SHAPES, scribble
from fogwalk.lessons.pictures.sliding import PHOTO_SIDE
from harness.controls import upload, words
from harness.pictures import SITE, chalk, lesson, marks, share_fooled, trained, work

RECORDED = json.loads((SITE / "pages/pictures/recorded.json").read_text("utf-8"))
SEVEN, HOUSE = [(30, 20), (70, 20), (45, 85)], [(20, 45), (20, 85), (80, 85), (80, 45), (50, 12)]


@pytest.fixture
def visit():
    return lesson()


def test_no_held_back_digit_is_learned_and_a_move_loses_only_the_edge(visit):
    album = visit.album
    assert len(album.held_back) == 1000 and not set(album.held_back) & set(album.learned)
    still, moved = (Array(album.ink([7], x), (SIDE, SIDE)).tolist() for x in (0, 4))
    assert moved == [[0] * 4 + row[:-4] for row in still]


def test_moved_digits_lose_the_plain_network_and_not_the_filters(visit):
    visit.act("lost.predict", "few")
    visit.act("found.predict", "few")
    for name in "dense", "filters":
        assert trained(visit, name).marks == {move: RECORDED[name][move] for move in (0, 4)}
    assert visit.dense.marks[0] > 90 and visit.dense.marks[4] < 40
    assert visit.filters.marks[0] >= 96 and visit.filters.marks[4] >= 90
    assert "You called it" in visit.text("lost.reply") and "Not this" in visit.text("found.reply")
    assert "you trained" in visit.text("filters.whose")
    visit.assert_presentable()
    again = visit.reloaded()
    assert again.filters.marks == visit.filters.marks
    again.act("filters.reset")
    assert "recorded" in again.text("filters.whose") and not again.filters.marks


def test_a_pause_is_marked_where_it_stands_and_carries_on_after_a_reload(visit):
    visit.act("dense.train")
    work(visit.page, 6)
    visit.act("dense.pause")
    assert visit.dense.marked is visit.dense.run.now and visit.dense.steps
    again = visit.reloaded()
    for each in visit, again:
        each.dense.points = visit.dense.points
        each.dense.run.train(40)
    assert again.dense.run.now.knobs == visit.dense.run.now.knobs


def test_the_map_holds_the_sum_that_is_worked_beside_it(visit):
    sliding = visit.sliding
    for index, knob in enumerate(["1", "2", "0", "-3", "0.5", "0", "0", "1", "-1"]):
        visit.act(f"sliding.set_knob:{index}", knob)
    [drawn] = sliding.probes[SIDE](sliding.ink + array("f", sliding.knobs))
    sums = []
    for place in range(PIXELS):
        sliding.row, sliding.column = divmod(place, SIDE)
        sums.append(sliding.weighted_sum)
    assert list(drawn) == pytest.approx([x / max(map(abs, sums)) for x in sums], abs=1e-5)
    sliding.go_to(14, 7)
    shown = map(float, words(sliding.numbers(), " ").split())
    by_hand = sum(pixel * knob for pixel, knob in zip(shown, sliding.knobs, strict=True))
    assert visit.readout("sum", sliding.total()) == pytest.approx(by_hand)
    visit.act("sliding.set_knob:0", "1e99")
    assert "between" in sliding.problem and sliding.knobs[0] == 1


def test_a_photo_is_filtered_and_cut_and_never_stored(visit):
    async def green(side):
        return bytes([0, 255, 0, 255]) * side**2

    visit.act("sliding.open_photo", upload("lawn.jpg", b"photo")._replace(read_picture=green))
    assert visit.sliding.under == pytest.approx([0.6] * 9) and visit.sliding.side == PHOTO_SIDE
    assert visit.text("patches.summary").startswith("Your photo becomes 16 tokens")
    visit.act("sliding.open_photo", upload("huge.jpg", b"", size=10**9))
    assert "over 50 MB" in visit.sliding.problem and visit.sliding.photo
    visit.assert_presentable()
    assert visit.reloaded().sliding.photo is None


def test_patches_hold_each_pixel_once_square_by_square(visit):
    picture = Array(visit.sliding.ink, (SIDE, SIDE))
    assert visit.patches.squares[49:98].tolist() == list(picture[:7, 7:14].numbers)
    assert sorted(visit.patches.squares) == sorted(picture.numbers)


def test_a_drawn_digit_is_read_and_only_its_ink_matters(visit):
    chalk(visit, "inside", SEVEN)
    assert visit.text("inside.reading").startswith("It reads your drawing as 7")
    pairs = zip(visit.inside.ink, visit.inside.stages[-1], strict=True)
    assert {ink > 0 for ink, mattered in pairs if mattered} == {True}


def test_slopes_fool_it_within_the_limit_and_luck_does_not(visit):
    assert share_fooled(visit, "slopes") >= 0.9
    original, changed, *_ = visit.fool.trick
    assert max(abs(a - b) for a, b in zip(original, changed, strict=True)) <= 0.2001
    assert 0 <= min(changed) <= max(changed) <= 1
    assert share_fooled(visit, "luck") <= 0.1


def test_four_doodles_of_each_kind_teach_it_new_ones(visit):
    tests = [(n, scribble(name, x)) for n, name in enumerate(SHAPES) for x in range(100, 130)]
    right = [place_of_largest(visit.doodles.chances_for(ink_of(x))) == n for n, x in tests]
    assert sum(right) / len(right) >= 0.9


def test_the_readers_own_piles(visit):
    visit.act("doodles.empty")
    visit.act("doodles.add:0")
    assert visit.doodles.problem == "Draw something first."
    for pile, places in [(0, SEVEN), *[(2, HOUSE)] * (MOST + 1)]:
        chalk(visit, "pad", places)
        visit.act(f"doodles.add:{pile}")
    assert "holds 8" in visit.doodles.problem and visit.pad.strokes
    visit.act("doodles.rename:2", "<hut>")
    assert visit.reloaded().text("doodles.reading").startswith("It says <hut>")
    assert "<hut>" not in visit.doodles.reading() + visit.doodles.chances()


def test_the_teachers_key_is_what_the_figures_give(visit):
    def sum_on(row):
        visit.sliding.ink = array("f", [0] * 13 + row + [0] * 12) * SIDE  # under the frame
        return visit.sliding.weighted_sum

    def reading(limit):
        visit.act("fool.set_limit", limit)
        return visit.readout("after", visit.fool.after())

    found = [*map(sum_on, ([0, 0, 1], [1, 0, 0], [1, 1, 1])), PIXELS + 1]
    found += [len(flat(Conv(1, 8, 5, None).parameters())), 0.2 + (1 - 0.2) / 4, 1]
    trained(visit, "dense")
    found.append(next(move for move, mark in enumerate(marks(visit, "dense")) if mark < 50))
    found.append(next(limit for limit in range(31) if reading(limit) == 8))
    visit.act("fool.aim", "luck")
    bold = re.findall("<b>(.*?)%?</b>", (SITE / "pages/teachers/pictures.html").read_text("utf-8"))
    assert [float(x.replace("−", "-")) for x in bold] == [*found, reading(30)]


def test_a_doodle_is_read_as_soon_as_its_stroke_ends(visit):
    visit.page.changed.clear()
    chalk(visit, "pad", HOUSE)
    assert "doodles" in visit.page.changed and visit.text("doodles.reading").startswith("It says")
