"""The reader's work and their place: through a reload, in two tabs, and from the last release."""

import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect

from fogwalk.lessons.learning.examples import SCRATCH
from harness.hosting import SUB_PATH, serve
from harness.keeping import FULL, button, on_disk, scratch, type_into_scratch, without_python
from harness.pages import readout, reload, wait_for_python

VERSION_1 = Path(__file__).with_name("cell-version-1.json").read_text("utf-8")
BLOCKED = """for (const name of ["indexedDB", "localStorage", "sessionStorage"]) {
  Object.defineProperty(window, name, { get() { throw new DOMException("", "SecurityError"); } });
}"""


def test_rides_knobs_and_answers_outlast_the_playground_and_a_fresh_start(visit):
    page = visit()
    untouched = readout(page, "loss", "#fare").inner_text()
    button(page, "Remove ride").click()
    page.locator("#fare").get_by_role("slider", name="Starting fee").fill("4.5")
    page.get_by_role("radio", name="Grow it").check()
    button(page, "Try it", "#overshoot").click()
    expect(page.locator("#overshoot")).to_contain_text("You called it")
    mine = readout(page, "loss", "#fare").inner_text()
    page.get_by_role("link", name="Playground", exact=True).click()
    wait_for_python(page)

    def is_mine():
        wait_for_python(page)
        expect(readout(page, "loss", "#fare")).to_have_text(mine)
        expect(page.locator("#fare")).to_contain_text("7 rides")
        expect(page.get_by_role("radio", name="Grow it")).to_be_checked()
        expect(page.locator("#overshoot")).to_contain_text("You called it")

    page.goto("index.html")
    is_mine()
    with page.expect_navigation():
        button(page, "Start afresh").click()
    wait_for_python(page)
    expect(readout(page, "loss", "#fare")).to_have_text(untouched)
    with page.expect_navigation():
        button(page, "Bring my work back").click()
    is_mine()


def test_the_contents_show_where_you_are_and_you_are_offered_your_place(new_page):
    page = without_python(new_page())
    expect(page.locator(".welcome :visible")).to_have_count(0)
    expect(page.locator(".opening")).to_contain_text("minutes")
    page.get_by_role("navigation", name="Contents").get_by_role("link", name="A valley").click()
    page.locator(".where").get_by_role("button", name="Contents 3 A valley in fog").click()
    page.locator("#contents-menu").get_by_role("link", name="Getting stuck").click()
    current = page.locator("#contents-menu [aria-current]")
    expect(current).to_have_text(["3 A valley in fog", "Getting stuck"])
    expect(page.locator("#contents-menu")).to_be_hidden()

    tomorrow = without_python(page.context.new_page())
    tomorrow.get_by_role("link", name="Carry on from Getting stuck").click()
    expect(tomorrow.get_by_role("heading", name="Getting stuck")).to_be_in_viewport()
    tomorrow.keyboard.press("Home")
    expect(tomorrow.locator(".contents [aria-current]")).to_have_count(0)


def test_a_cell_is_kept_and_shown_with_no_python(new_page):
    page = without_python(new_page())
    type_into_scratch(page, "print('mine')")
    page.reload()
    expect(scratch(page)).to_have_value("print('mine')")
    expect(page.locator("html")).to_have_attribute("data-python", "loading")


def test_each_copy_of_the_site_has_its_own_store(new_page, site_dir, tmp_path):
    for copy in "a", "b":
        shutil.copytree(site_dir, tmp_path / copy)
    with serve(tmp_path) as url:
        page = without_python(new_page(f"{url}a/"))
        type_into_scratch(page, "print('a')")
        page.goto(f"{url}b/index.html")
        expect(scratch(page)).to_have_js_property("readOnly", False)
        expect(scratch(page)).to_have_value(SCRATCH)
        page.goto(f"{url}a/")
        expect(scratch(page)).to_have_value("print('a')")


def test_a_cell_of_version_1_opens_whole(new_page):
    page, key = new_page(), f"fogwalk /{SUB_PATH} cell scratch"
    page.goto("glossary.html")
    page.evaluate("([key, record]) => (localStorage[key] = record)", [key, VERSION_1])
    page.goto("index.html")
    expect(scratch(page)).to_have_value('print("café")\n')
    reload(page)
    assert page.evaluate("Object.keys(localStorage)") == []
    button(page, "Undo", "#scratch").click()
    expect(scratch(page)).to_have_value("km = 5")
    button(page, "Undo", "#scratch").click()
    expect(scratch(page)).to_have_value('print("café")\n')


@pytest.mark.parametrize("trouble", ["blocked", "newer"])
def test_with_no_store_a_cell_works_and_the_page_says_so(new_page, trouble):
    page = new_page()
    if trouble == "blocked":
        page.add_init_script(BLOCKED)
    else:
        page.goto("glossary.html")
        upgrade = "(name) => new Promise((done) => (indexedDB.open(name, 99).onsuccess = done))"
        page.evaluate(upgrade, f"fogwalk /{SUB_PATH}")
    page.goto("index.html")
    wait_for_python(page)
    expect(page.locator("#keeping-note")).to_be_empty()
    type_into_scratch(page, "6 * 7")
    expect(page.get_by_role("alert").filter(has_text="not saving your work")).to_be_visible()
    button(page, "Run", "#scratch").click()
    expect(readout(page, "output", "#scratch")).to_have_text("42")


def test_a_full_store_says_so_and_catches_up_when_there_is_room(new_page):
    page = without_python(new_page())
    page.evaluate(FULL)
    type_into_scratch(page, "mine")
    expect(page.locator("#keeping-note")).to_contain_text("no room")
    page.evaluate("makeRoom(); fogwalk.store.put('other', '')")
    expect(page.locator("#keeping-note")).to_be_empty()
    assert on_disk(page, "scratch_cell/code") == "mine"


def test_a_link_waits_for_what_is_on_its_way_to_the_disk(new_page):
    page = without_python(new_page())
    follow = """() => {
        fogwalk.store.put("last", "words");
        const click = new MouseEvent("click", { bubbles: true, cancelable: true });
        document.querySelector("a[href='glossary.html']").dispatchEvent(click);
        return click.defaultPrevented;
    }"""
    assert page.evaluate(follow)
    page.wait_for_url("**/glossary.html")
    assert on_disk(without_python(page), "last") == "words"
