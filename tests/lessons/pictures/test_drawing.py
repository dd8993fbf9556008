"""Section 6."""

import math

import pytest

from fogwalk.lessons.pictures.lightbox import nth
from fogwalk.lessons.pictures.models import STEPS
from harness.pictures import judged, lesson, trained


@pytest.fixture(scope="module")
def visit():
    trained(visit := lesson(), "denoise")
    return visit


def test_it_draws_varied_digits_as_asked_that_are_no_copies(visit):
    found = judged(visit)
    assert found.as_asked >= 0.9 and 0.5 < found.variety < 1
    assert 0.7 < found.distance < 1 and found.least_distance > 1
    assert found.first_guesses_variety < found.variety / 2


def test_the_film_runs_from_noise_to_the_last_guess(visit):
    film = visit.sheet.film
    assert film.pictures[0] == visit.sheet.static_for(film.batch)
    assert film.pictures[STEPS].tolist() == pytest.approx(film.guesses[STEPS - 1], abs=1e-5)


def test_the_nearest_digit_is_the_nearest(visit):
    album, drawn = visit.album, nth(visit.nearest.ink, 3)
    distance, number = min((math.dist(drawn, album.ink([n])), n) for n in album.learned)
    assert visit.nearest.found[3] == (pytest.approx(distance, abs=1e-3), number)


def test_the_prompt_takes_digits_alone_and_draw_again_plays(visit):
    visit.act("sheet.set_prompt", "20 7")
    visit.act("sheet.set_prompt", "cat")
    assert "only the digits" in visit.sheet.problem
    visit.act("sheet.draw_again")
    visit.page.tick(1.5)
    assert visit.sheet.step == STEPS // 2 and visit.sheet.film.labels[:4] == [2, 0, 7, 2]
    visit.play_out()
    visit.assert_presentable()


def test_untrained_it_says_to_train():
    (visit := lesson()).act("sheet.draw_again")
    assert "Press Train" in visit.sheet.problem
    visit.assert_presentable()
