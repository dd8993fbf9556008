"""Nothing that a reader made is lost, whatever they press and however the browser fails."""

import pytest
from playwright.sync_api import expect

from fogwalk.lessons.learning.examples import SCRATCH
from harness.figures import PHONE, Figure
from harness.hosting import SUB_PATH
from harness.keeping import FULL, button, on_disk, scratch, type_into_scratch, without_python
from harness.pages import wait_for_python

AS_VERSION_1 = """(name) => new Promise((done) => {
  const opening = indexedDB.open(name, 1);
  opening.onupgradeneeded = () => {
    const work = opening.result.createObjectStore("work");
    work.put("now", ["learning", "scratch_cell/code"]);
    work.put('["before a reset"]', ["learning", "scratch_cell/earlier"]);
    const sets = ["latest", "oldest"].map((code) => [["scratch_cell/code", code]]);
    work.put(sets, ["set aside", "learning"]);
  };
  opening.onsuccess = () => done(opening.result.close());
})"""
CLOSABLE = """const { transaction } = IDBDatabase.prototype;
IDBDatabase.prototype.transaction = function (...given) {
  window.connection = this;
  return transaction.apply(this, given);
};"""


def press_and_reload(page, name):
    with page.expect_navigation():
        if name == "Start afresh":
            page.evaluate("document.querySelector('[data-afresh]').click()")
        else:
            button(page, name).click()
    expect(scratch(page)).to_have_js_property("readOnly", False)


def my_work(page):
    page.unroute("**/pyodide.asm.wasm")
    page.goto("work.html")
    wait_for_python(page)
    return page


def test_no_number_of_fresh_starts_drops_real_work_and_bringing_it_back_is_no_toggle(new_page):
    page = without_python(new_page())
    for code in "real work", "1", "2", "3", "4":
        type_into_scratch(page, code)
        press_and_reload(page, "Start afresh")
    press_and_reload(page, "Bring my work back")
    expect(scratch(page)).to_have_value("4")
    expect(button(page, "Bring my work back")).to_be_hidden()
    page.evaluate("fogwalk.store.put('label/scratch_cell', '{}')")  # as Python does, once it starts

    my_work(page).get_by_role("button", name="Bring back").and_(
        page.locator("[aria-label*='real work']")
    ).click()
    expect(scratch(page)).to_have_value("real work")
    expect(my_work(page).locator(".work-list li")).to_have_count(5)


def test_a_file_is_looked_at_and_then_added_in_another_browser(visit, accessibility_faults):
    student = visit()
    for code in "print('first')", "print('second')":
        type_into_scratch(student, code)
        if "first" in code:
            button(student, "Reset", "#scratch").click()
            expect(scratch(student)).to_have_value(SCRATCH)
    student.get_by_role("link", name="My work").first.click()
    wait_for_python(student)
    row = student.locator(".work-list li")
    row.get_by_role("button", name="Delete").dblclick()
    row.get_by_role("button", name="Undo").click()
    expect(row.get_by_role("button", name="Bring back")).to_be_visible()
    with student.expect_download() as saving:
        button(student, "Save my work").click()

    teacher = visit("work.html")
    teacher.get_by_label("Look at a work file").set_input_files(saving.value.path())
    expect(teacher.locator("#looking")).to_contain_text("print('second')")
    assert not accessibility_faults(teacher)
    teacher.get_by_role("link", name="Open as they left it").click()
    expect(scratch(teacher)).to_have_value("print('second')")
    type_into_scratch(teacher, "a remark")
    teacher.get_by_role("link", name="Back to their file").click()
    expect(teacher.locator("#looking")).to_contain_text("print('second')")
    expect(teacher.locator("#items")).to_contain_text("Nothing yet")

    teacher.get_by_label("Open a work file").set_input_files(saving.value.path())
    teacher.locator("#items").get_by_role("button", name="Bring back").click()
    expect(scratch(teacher)).to_have_value("print('first')")
    expect(teacher.locator("#scratch")).to_be_in_viewport()
    assert "?" not in teacher.url
    button(teacher, "Undo", "#scratch").click()
    expect(scratch(teacher)).to_have_value("print('second')")


def test_a_store_of_version_1_opens_whole(new_page):
    page = new_page()
    blank = '<!doctype html><link rel="icon" href="data:,">'
    page.route("**/blank.html", lambda route: route.fulfill(body=blank, content_type="text/html"))
    page.goto("blank.html")
    page.evaluate(AS_VERSION_1, f"fogwalk /{SUB_PATH}")
    page.goto("index.html")
    button(page, "Undo", "#scratch").click()
    expect(scratch(page)).to_have_value("before a reset")
    press_and_reload(page, "Bring my work back")
    expect(scratch(page)).to_have_value("latest")
    for code in "now", "before a reset", "latest", "oldest":
        expect((my_work(page) if code == "now" else page).locator("#items")).to_contain_text(code)


def test_a_reset_that_waited_for_python_spares_what_was_typed_since(new_page):
    page, held = new_page(), []
    page.route("**/pyodide.asm.wasm", lambda route: held.append(route))
    page.goto("index.html")
    expect(scratch(page)).to_have_js_property("readOnly", False)
    button(page, "Reset", "#scratch").click()
    type_into_scratch(page, "typed since")
    held[0].continue_()
    wait_for_python(page)
    expect(scratch(page)).to_have_value("typed since")


def test_a_closed_connection_is_opened_again_and_the_browser_is_asked_to_keep_the_store(new_page):
    page = new_page()
    page.add_init_script(CLOSABLE + "navigator.storage.persist = async () => (window.asked = true)")
    without_python(page).evaluate("connection.close()")
    type_into_scratch(page, "mine")
    assert on_disk(page, "scratch_cell/code") == "mine"
    expect(page.locator("#keeping-note")).to_be_empty()
    assert page.evaluate("asked")


def test_a_fresh_start_that_fails_says_so_and_saving_goes_on(new_page):
    page = without_python(new_page())
    type_into_scratch(page, "mine")
    page.evaluate(FULL)
    page.evaluate("document.querySelector('[data-afresh]').click()")
    expect(page.locator("#keeping-note")).to_contain_text("left as it is")
    assert on_disk(page, "scratch_cell/code") == "mine"
    page.evaluate("void makeRoom()")
    type_into_scratch(page, "more")
    assert on_disk(page, "scratch_cell/code") == "more"
    press_and_reload(page, "Start afresh")
    expect(scratch(page)).to_have_value(SCRATCH)


def test_an_offline_copy_that_does_not_fit_gives_its_room_back(new_page, site_url):
    page = new_page(service_workers="allow")
    quota = {"origin": site_url.removesuffix(f"/{SUB_PATH}"), "quotaSize": 5_000_000}
    page.context.new_cdp_session(page).send("Storage.overrideQuotaForOrigin", quota)
    page.goto("glossary.html")
    expect(page.locator("#offline-note")).to_contain_text("no room")
    assert page.evaluate("caches.keys()") == []


def test_scrolling_up_to_the_menu_keeps_the_place_and_the_map_shows_it(new_page):
    page = without_python(new_page())
    for name in "Getting stuck", "A valley in fog":
        page.get_by_role("heading", name=name).evaluate("heading => heading.scrollIntoView()")
        expect(page.locator("#contents-menu [aria-current]").last).to_contain_text(name)
    page.get_by_role("link", name="Fogwalk").first.click()
    expect(page.get_by_role("link", name="Carry on from Getting stuck")).to_be_visible()
    expect(page.locator("[data-stop=learning] .reached")).to_have_count(3)
    expect(page.locator("[data-stop=tokens] .progress")).to_have_text("Not begun")


@pytest.mark.parametrize(("right", "down", "moves"), [(0, -120, False), (-60, 0, True)])
def test_a_finger_moves_a_slider_only_by_going_sideways(visit, right, down, moves):
    fare = Figure(page := visit(**PHONE), "#fare")
    slider, loss = fare.control("slider", "Starting fee"), fare.readout("loss")
    before = slider.input_value(), loss.inner_text()
    scrolled = fare.swipe("[type=range]", right, down)
    assert (scrolled > 50) != moves
    (expect(loss).not_to_have_text if moves else expect(loss).to_have_text)(before[1])
    assert (slider.input_value() != before[0]) == moves
    if not moves:
        box = slider.bounding_box()
        page.touchscreen.tap(box["x"] + 0.9 * box["width"], box["y"] + box["height"] / 2)
        expect(loss).not_to_have_text(before[1])
