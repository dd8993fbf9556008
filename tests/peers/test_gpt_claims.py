"""Part 4's claims that take whole runs, or a real clock. Give those an idle machine."""

import time

import pytest
from playwright.sync_api import expect

from fogwalk.lessons.gpt.figures.race import SIZES
from fogwalk.lessons.gpt.saved import progress_of
from fogwalk.lessons.gpt.settings import BIGGER, STEPS, write_link
from harness import chromium
from harness.figures import Figure
from harness.gpt_page import Visit
from harness.gpt_recording import recorded, rounded
from harness.hosting import serve
from harness.pages import wait_for_python

PATIENTLY = {"timeout": 900_000}


@pytest.mark.parametrize("seed", range(3))
def test_the_default_model_passes_the_grid_early_and_loses_to_the_best_counting(seed):
    visit = Visit(link=f"seed={seed}", letters=None).train_to(STEPS)
    assert visit.train.passing_counting().observe().option == "early"
    assert "loses to the best counting" in visit.train.status()
    assert visit.learner.test_loss == pytest.approx(recorded()["train"]["history"][-1][2], abs=0.02)
    assert seed or rounded(progress_of(visit.learner)) == recorded()["train"]


@pytest.mark.parametrize("seed", range(2))
def test_the_bigger_model_beats_the_best_counting(seed):
    visit = Visit(link=write_link(BIGGER._replace(seed=seed)), letters=None)
    print(status := visit.train_to(BIGGER.steps).train.status())
    assert "beats the best counting" in status


@pytest.fixture
def page(site_dir):
    with serve(site_dir) as url, chromium.launch() as browser:
        page = browser.new_context(service_workers="block").new_page()
        page.goto(f"{url}gpt.html")
        wait_for_python(page)
        yield page


def seconds_to_finish(figure, button):
    began, status = time.monotonic(), figure.root.locator(".status")
    figure.press(button)
    expect(status).to_contain_text("Training", **PATIENTLY)
    expect(status).to_contain_text("Finished", **PATIENTLY)
    return time.monotonic() - began


def test_on_the_clock_it_takes_about_a_minute_and_the_bigger_about_six_times_that(page):
    usual = seconds_to_finish(Figure(page, "#train"), "Train")
    assert usual < 90
    assert 4 < seconds_to_finish(Figure(page, "#bigger"), "Train the bigger model") / usual < 9


def test_on_the_clock_the_lead_in_the_race_passes_to_a_bigger_model(page):
    race, leaders = Figure(page, "#race"), []
    while len(set(leaders)) < 2 and (lap := len(leaders) + 1) <= 6:
        race.press("Race")
        status = race.root.get_by_role("status")
        expect(status).to_contain_text(f"After {4 * lap} seconds each", **PATIENTLY)
        leaders.append(list(SIZES).index(race.root.locator(".won th").inner_text()))
    assert leaders[0] < leaders[-1] < list(SIZES).index("Large")
