"""Clicks through every figure of part 3."""

import re

import pytest
from playwright.sync_api import expect

from harness.figures import NO_MOTION, PHONE, SMALLEST_TEXT, Figure
from harness.hosting import serve, serve_holding_back
from harness.pages import bad_numbers, reload, wait_for_offline, wait_for_python

# Part 4 writes its model over a few frames.
ON_DISK = """async () => {
    for (let frames = 0; !(await fogwalk.store.borrow("gpt", "train/model")); frames++) {
        if (frames > 600) throw Error("Part 4 has lent no model.");
        await new Promise(requestAnimationFrame);
    }
}"""


HEIGHT_OF_THE_BANDS = """(model) => [...model.querySelectorAll(".band")]
    .reduce((sum, band) => sum + band.offsetHeight, 0)"""

FACE_LABELS = """(labels) => labels.map((label) => {
    const [text, face] = [label, label.closest("li")].map((it) => it.getBoundingClientRect());
    return [text.top < face.bottom && label.scrollWidth <= face.width + 1, text.top >= face.bottom];
})"""


def trained(page, selector, choice):
    figure = Figure(page, selector)
    figure.control("radio", choice).check()
    figure.press("Train")
    expect(figure.root.get_by_role("status").first).to_contain_text("Done", timeout=90_000)
    return figure


def test_the_page_reads_whole_without_javascript(new_page):
    page = new_page(java_script_enabled=False)
    page.goto("attention.html")
    Figure(page, "#lookup").shows(fox_share="70")
    expect(Figure(page, "#heads").readout("loss")).to_have_text(re.compile(r"1\.\d\d"))
    expect(page.locator("#block .faces li").first).to_have_text("t51%")
    whole, absent = zip(*page.locator("#block .faces bdi").evaluate_all(FACE_LABELS), strict=True)
    assert whole[0] and absent[-1] and all(map(max, whole, absent))
    Figure(page, "#knobs").shows(knobs="158,208")
    expect(page.locator(".on-paper .above text")).to_have_text("80%")
    prose = " ".join(page.locator("main").text_content().split())
    controls = page.locator("button, label").all_text_contents()
    named = set(re.findall(r"(?:[Pp]ress|Tick|choose) ([A-Z][a-z]+)", prose))
    assert len(named) > 2 and all(any(x.startswith(name) for x in controls) for name in named)
    assert not bad_numbers(page.locator("main").inner_text())


def test_the_figures_that_train_nothing(visit):
    page = visit("attention.html")
    far, lookup, order, knob = (
        Figure(page, f"#{x}") for x in ("far", "lookup", "order", "any-knob")
    )
    far.control("slider", "Look back").press("End")
    far.shows(in_sight="100", counting="17")
    far.press("Another story")
    expect(far.root.locator(".chips")).not_to_contain_text("aredfoxranby")

    lookup.press("Ask for hen")
    lookup.shows(hen_share="100")
    lookup.drag(".handle", 160, 240)
    expect(lookup.readout("owl-share")).to_have_text(re.compile(r"9\d|100"))
    lookup.press("Ask for fox")
    for key in ["ArrowLeft"] * 20 + ["ArrowDown"] * 10:
        lookup.root.get_by_role("application").press(key)
    lookup.shows(fox_share="33.3", hen_share="33.3", owl_share="33.3")

    order.press("Shuffle")
    order.says("the same mix")
    order.control("checkbox", "Add places").check()
    order.says("a different mix")

    knob.press("3: key, row 1, column 1")
    knob.shows(knob_slope="−0.06546")
    making = Figure(page, "#making")
    making.control("radio", "hen").check()
    making.press("value, 70")
    making.says("0 × 15 + 1 × 30 + 1 × 40 = 70")

    reload(page)
    far.shows(in_sight="100")
    lookup.shows(fox_share="33.3")
    order.says("a different mix")
    knob.shows(knob_slope="−0.06546")


def test_two_blocks_find_the_trick_while_one_reads_on_and_another_tab_has_it(visit):
    page = visit("attention.html")
    recall = Figure(page, "#recall")
    recall.control("radio", "Two blocks").check()
    recall.press("Train")
    expect(recall.readout("steps")).not_to_have_text("0")
    recall.press("Pause")
    recall.says("Paused after")
    recall.press("Train")
    trained(page, "#mask", "Mask off").says("0 had the shape")
    expect(recall.readout("steps")).to_have_text("1200", timeout=90_000)
    recall.shows(accuracy="100")

    other = page.context.new_page()
    other.goto("attention.html")
    wait_for_python(other)
    recall = Figure(other, "#recall")
    recall.control("textbox", "Your story").fill(
        "A gold pig sat. A grey cat ran by. A pink dog ate a pie. What colour is the cat?"
    )
    recall.root.scroll_into_view_if_needed()
    expect(recall.root.locator(".chances .chip").first).to_have_text("grey")
    expect(recall.root.locator(".below polygon")).to_have_count(3)
    recall.press("Another story")
    expect(recall.control("textbox", "Your story")).to_have_value(re.compile("^a .* is the"))
    recall.press("Reset")
    page.bring_to_front()
    Figure(page, "#recall").shows(steps="0")


def test_the_model_comes_after_the_start_and_reads_what_was_typed(site_dir, new_page):
    with serve_holding_back(site_dir, "model.safetensors") as (url, release):
        page = new_page(url)
        page.goto("attention.html")
        wait_for_python(page)
        heads = Figure(page, "#heads")
        heads.control("textbox", "Your text").fill("ROMEO:\nGood morro")
        heads.press("Block 1, head 1")
        release()
        expect(heads.root).to_contain_text("to the “r” that is 2 back")
    expect(heads.root.locator(".chances .chip").first).to_have_text("w")
    heads.root.locator("[data-pick]").nth(4).click()
    expect(heads.root).to_contain_text("to the “M” that is 2 back")
    heads.control("checkbox", "Switch this head off").check()
    expect(heads.readout("loss")).not_to_have_text(heads.readout("whole-loss").inner_text())
    block = Figure(page, "#block")
    expect(block.control("textbox", "Your text")).to_have_value("ROMEO:\nGood morro")
    block.control("slider", "Ringed token").press("Home")
    expect(block.root).to_contain_text("After the “R” in place 1")


def test_the_whole_model_by_keyboard_and_by_touch(visit):
    page = visit("attention.html", **PHONE | NO_MOTION)
    block, working = Figure(page, "#block"), page.locator("#journey-working")
    assert block.root.locator(".whole-model").evaluate(HEIGHT_OF_THE_BANDS) < 740
    block.control("button", "Next").focus()
    for where in "From a token to a vector: Embed", "Lookup 1: Level", "Lookup 1, head 1: Query":
        page.keyboard.press("Enter")
        block.says(where)
        expect(block.control("button", "Next")).to_be_focused()
        expect(block.control("button", "Next")).to_be_in_viewport()
    working.locator("[data-drag]").tap(position={"x": 3, "y": 5})
    expect(working).to_contain_text("number 1 of the query")
    block.root.locator("[data-value='lookup 1 2']").tap()
    block.says("Lookup 2, head 3: Query")
    block.control("slider", "Ringed token").tap(position={"x": 4 * 284 / 32 + 4, "y": 20})
    expect(block.root.locator(".ringed")).to_have_text("A")

    page.get_by_role("link", name="neuron 247 of block 3").tap()
    expect(working.locator(".votes .chip").first).to_have_text("u")
    expect(working.locator(".votes")).to_be_in_viewport()
    block.press("Roll the next token")
    expect(block.control("textbox", "Your text")).to_have_value(re.compile(r"your fa[\s\S]$"))


def test_the_readers_model_from_part_4(visit):
    page = visit("attention.html")
    heads = Figure(page, "#heads")
    heads.control("radio", "Yours, from part 4").click()
    expect(heads.root.get_by_role("alert")).to_contain_text("no model yet")
    expect(heads.control("radio", "Ours")).to_be_checked()

    heads.root.get_by_role("link", name="trained a model in part 4").click()
    wait_for_python(page)
    train = Figure(page, "#train")
    train.press("Train")
    expect(train.readout("steps")).not_to_have_text("0", timeout=60_000)
    train.press("Pause")
    expect(train.root).to_contain_text("Paused")
    knobs = train.readout("knobs").inner_text()
    page.evaluate(ON_DISK)

    page.goto("attention.html")
    wait_for_python(page)
    heads.control("radio", "Yours, from part 4").click()
    tally = Figure(page, "#knobs").readout("knobs")
    expect(tally).not_to_have_text("158,208")
    assert tally.inner_text().replace(",", "") == knobs.replace(",", "")


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_on_a_phone(visit, accessibility_faults, scheme):
    page = visit("attention.html", color_scheme=scheme, **PHONE | NO_MOTION)
    lookup = Figure(page, "#lookup")
    assert lookup.swipe(".handle", -110, -20) == 0
    expect(lookup.readout("hen-share")).to_have_text(re.compile(r"9\d|100"))
    assert lookup.swipe(".plot", 0, -60, below=80) > 0
    trained(page, "#mask", "Mask on")
    heads = Figure(page, "#heads")
    heads.root.locator("[data-pick]").nth(9).tap()
    heads.press("Block 2, head 3")
    heads.control("checkbox", "Switch this head off").check()
    expect(heads.root).to_contain_text("The “w” ")
    Figure(page, "#block").press("Lookup 1")
    Figure(page, "#block").control("checkbox", "Every line").check()
    page.evaluate("document.querySelectorAll('details').forEach((fold) => (fold.open = true))")
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    assert page.evaluate(SMALLEST_TEXT) >= 12
    assert accessibility_faults(page) == []


def test_on_paper_the_figures_that_train_show_a_result(visit):
    page = visit("attention.html")
    page.emulate_media(media="print")
    page.evaluate("dispatchEvent(new Event('beforeprint'))")
    Figure(page, "#mask").shows(steps="300")
    expect(page.locator("#recall")).to_be_hidden()
    expect(page.locator("figure.on-paper")).to_contain_text("1,200 steps at a learning rate")


def test_offline(site_dir, new_page):
    with serve(site_dir) as url:
        page = new_page(url, service_workers="allow")
        page.goto("attention.html")
        wait_for_offline(page)
    reload(page)
    heads = Figure(page, "#heads")
    heads.control("textbox", "Your text").fill("my good lor")
    expect(heads.root.locator(".chances .chip").first).to_have_text("d")
    page.get_by_text("the same receipt, and an exercise").click()
    exercise = Figure(page, "[data-cell=attend]")
    exercise.press("Run")
    expect(exercise.root).to_contain_text("Every match is still 0", timeout=60_000)
    page.get_by_text("train a transformer, and look inside it").click()
    cell = Figure(page, "[data-cell=inside]")
    cell.press("Run")
    expect(cell.readout("output")).to_contain_text("or not to be, to be", timeout=60_000)
