import re

import pytest
from playwright.sync_api import expect

from harness.figures import NO_MOTION, Figure
from harness.pages import wait_for_python

BLANK, HTML = '<!doctype html><link rel="icon" href="data:,">', "text/html"


@pytest.mark.parametrize("scheme", ["light", "dark"])
@pytest.mark.parametrize("path", ["teachers.html", "glossary.html"])
def test_pages_of_words_are_accessible_on_a_phone(visit, accessibility_faults, path, scheme):
    page = visit(path, viewport={"width": 360, "height": 740}, color_scheme=scheme)
    page.evaluate("document.querySelectorAll('details').forEach((fold) => (fold.open = true))")
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    assert accessibility_faults(page) == []


@pytest.mark.parametrize("name", ["one-input", "twice-as-wide"])
def test_an_exercise_opens_with_its_question_and_without_its_answer(visit, name):
    page = visit("teachers.html")
    exercise = page.locator(f"#{name}")
    expect(exercise.locator("details p")).to_be_hidden()
    question = exercise.locator("> p").inner_text().removesuffix("Open it").strip()
    exercise.get_by_role("link", name="Open it").click()
    page.wait_for_url("**/*question=*")
    wait_for_python(page)
    expect(page.get_by_text(question).first).to_be_in_viewport()


def test_paper_has_worksheets_with_addresses_and_a_key_that_can_be_left_off(visit, site_url):
    page = visit("teachers.html")
    page.get_by_role("checkbox", name="The plan").uncheck()
    page.emulate_media(media="print")
    printed = page.locator("main").inner_text()
    assert f"{site_url}index.html#fare" in printed and "By the end of the week" not in printed
    assert printed.index("A fee of about") > printed.index("Is the second a worse model?")
    page.emulate_media(media="screen")
    page.get_by_role("checkbox", name="The key").uncheck()
    page.emulate_media(media="print")
    assert "A fee of about" not in page.locator("main").inner_text()
    page.route("**/playground.html", lambda route: route.fulfill(body=BLANK, content_type=HTML))
    page.goto(re.search(r"\S+open=spiral", printed)[0], wait_until="commit")
    page.wait_for_url("**/playground.html#dataset=spiral*")


def test_a_figure_prints_a_result_with_its_settings_unless_the_reader_has_one(visit):
    page = visit(**NO_MOTION)
    valley, lumpy = Figure(page, "#valley"), Figure(page, "#lumpy")
    lumpy.press("Step")
    lumpy.shows(steps="1")
    page.emulate_media(media="print")
    valley.says("at the bottom")
    lumpy.shows(steps="1")
    assert re.search(r"Size of step\s+Good\s+fee", valley.root.inner_text())
    page.emulate_media(media="screen")
    valley.shows(steps="0")
    valley.press("Step")
    valley.shows(steps="1")

    Figure(page, "#enough").press("Try it")
    expect(page.locator("#neuron")).to_be_in_viewport(ratio=0.95)

    Figure(page, "#rides").press("Jump to the answer")
    valley.shows(loss="0.33")
    page.set_viewport_size({"width": 720, "height": 640})  # the frame that teachers are given
    page.goto("index.html?figure=valley#start=fog")
    valley.shows(loss="4.43")
    expect(valley.control("checkbox", "Fog")).to_be_checked()
    note = page.locator("#keeping-note")
    note.evaluate("(note) => (note.textContent = 'This browser is not saving your work.')")
    expect(note).to_be_in_viewport(ratio=1)
    expect(valley.root).to_be_in_viewport(ratio=0.99)
    caption = valley.root.locator("figcaption").bounding_box()
    assert caption["y"] + caption["height"] <= note.bounding_box()["y"] + 1
