"""Clicks through every figure of the built lesson."""

import random
import re

import pytest
from playwright.sync_api import expect

from harness.figures import NO_MOTION, PHONE, Figure
from harness.pages import bad_numbers, wait_for_python


def opacity(canvas, left, top):
    read = """(canvas, [left, top]) => canvas.getContext("2d")
        .getImageData(left * canvas.width, top * canvas.height, 1, 1).data[3]"""
    return canvas.evaluate(read, [left, top])


def test_the_page_reads_whole_without_javascript(new_page):
    page = new_page(java_script_enabled=False)
    page.goto("index.html")
    Figure(page, "#fare").shows(loss="4.43")
    Figure(page, "#network").shows(knobs="105")
    expect(page.locator("#network circle")).to_have_count(100)
    assert page.locator("#valley use").count() > 40
    assert "data:image" in page.locator("#network .days canvas").get_attribute("style")
    expect(page.locator("#one-weight")).to_contain_text("errors are 16.1604 and 15.8404")
    expect(page.locator("main")).to_contain_text("has 9.0601")
    expect(page.locator("#receipt")).to_contain_text("−2.10", use_inner_text=True)
    page.get_by_role("button", name="loss", exact=True).click()
    expect(page.locator("#term-loss")).to_be_visible()


def test_every_button_that_the_prose_names_exists(new_page):
    page = new_page(java_script_enabled=False)
    page.goto("index.html")
    prose = " ".join(page.locator("main").text_content().split())
    controls = [text.strip() for text in page.locator("button, label").all_text_contents()]
    named = re.findall(r"(?:[Pp]ress|[Tt]ick|Untick) ([A-Z][a-z]+)", prose)
    assert len(set(named)) > 8
    assert [name for name in named if not any(text.startswith(name) for text in controls)] == []


def test_one_pair_of_knobs_drives_the_fare_the_valley_and_the_receipt(visit):
    page = visit(**NO_MOTION)
    fare, valley, receipt = (Figure(page, name) for name in ("#fare", "#valley", "#receipt"))
    fare.control("slider", "Starting fee").fill("5.24")
    fare.control("slider", "Price per km").fill("1.46")
    fare.shows(loss="0.33")
    valley.shows(fee="5.24", price="1.46", loss="0.33")
    expect(page.locator("[data-readout=inference]")).to_have_text("7.58")
    receipt.press("Backward")
    receipt.shows(fee_slope="−1.144")

    valley.press("Reset")
    expect(fare.control("slider", "Starting fee")).to_have_value("2")
    fare.drag(".handle.bias", 0, -60)
    expect(valley.readout("fee")).to_have_text(re.compile(r"^3\."))
    fare.drag(".handle.weight", 0, 100)
    expect(valley.readout("price")).to_have_text(re.compile(r"^1\."))
    for square in fare.root.locator("rect").all():
        box = square.bounding_box()
        assert box["width"] == pytest.approx(box["height"], abs=0.5)


def test_one_weight(visit):
    figure = Figure(visit(), "#one-weight")
    figure.control("slider", "Probe reach").fill("0.01")
    expect(figure.root.locator("#probes .working")).to_contain_text("16.1604")
    figure.drag("#probes .handle", 150, 0)
    expect(figure.control("slider", "Weight")).not_to_have_value("1")

    figure.press("Step")
    figure.shows(weight="1.8", prediction="3.6", loss="5.76", slope="−9.6")
    rate = figure.control("spinbutton", "Learning rate")
    rate.fill("")
    expect(figure.root.get_by_role("alert")).to_contain_text("above 0")
    rate.press_sequentially("0.125", delay=40)
    figure.press("Reset", "Step")
    figure.shows(weight="3", loss="0")
    rate.press("ArrowUp")
    expect(rate).to_have_value("0.126")
    figure.control("radio", "Grow it").check()
    figure.press("Try it")
    figure.shows(weight="5.8", prediction="11.6", loss="31.36")
    expect(rate).to_have_value("0.3")
    expect(figure.root.locator("#overshoot")).to_contain_text("You called it")


def test_a_double_click_starts_one_walk_but_takes_two_steps(visit):
    valley = Figure(visit(), "#valley")
    valley.control("button", "Step").dblclick(delay=80)
    valley.shows(steps="2")
    valley.control("button", "Walk").dblclick(delay=80)
    valley.says("Flat ground after 69 steps")


def test_walking_the_valley(visit):
    page = visit()
    valley = Figure(page, "#valley")
    valley.press("Step")
    valley.shows(steps="1", loss="2.00")
    valley.press("Walk")
    valley.says("Flat ground after 69 steps")
    valley.shows(fee="5.21", price="1.48", loss="0.33")
    valley.control("radio", "Crawl").check()
    valley.shows(steps="0", fee="2.00")
    valley.press("Walk")
    valley.says("Walking")
    valley.press("Walk")
    valley.says("went downhill")
    valley.control("radio", "Too big").check()
    valley.press("Walk")
    valley.says("leave the map")
    valley.shows(steps="4", loss="19.93")
    expect(page.locator("#walks li")).to_have_count(3)


def test_looking_at_the_valley(visit):
    page = visit()
    valley = Figure(page, "#valley")
    sheet = valley.root.locator("use").first
    for turn in (
        lambda: valley.drag(".scene .plot", 80, 20),
        lambda: valley.root.get_by_role("application").press("ArrowLeft"),
        lambda: valley.control("checkbox", "Flat map").check(),
    ):
        before = sheet.get_attribute("transform")
        turn()
        expect(sheet).not_to_have_attribute("transform", before)
    valley.shows(fee="2.00")

    page.mouse.click(*valley.middle(".scene .plot"))
    expect(valley.readout("fee")).to_have_text(re.compile(r"^4\."))
    valley.control("checkbox", "Fog").check()
    fog = valley.root.locator("canvas")
    expect(fog).not_to_have_attribute("width", "1")
    assert (opacity(fog, 0.5, 0.5), opacity(fog, 0.85, 0.8)) == (0, 255)


def test_own_rides_and_the_lumpy_valley(visit):
    page = visit(**NO_MOTION)
    rides, fare, lumpy = (Figure(page, name) for name in ("#rides", "#fare", "#lumpy"))
    rides.press("Jump to the answer")
    fare.shows(loss="0.33")
    rides.drag(".handle", 0, -100)
    expect(fare.readout("loss")).not_to_have_text("0.33")
    rides.press("Add a ride", *["Remove ride"] * 8)
    rides.says("no single best line")
    rides.press("Restore the eight")
    fare.shows(loss="0.33")

    lumpy.press("Walk")
    lumpy.says("not the lowest")
    lumpy.press("Try another start", "Walk")
    lumpy.says("at the bottom")
    lumpy.shows(loss="0.01")


def test_the_receipt(visit):
    receipt = Figure(visit(), "#receipt")
    receipt.press("Nudge")
    receipt.shows(nudge_slope="−2.0991", price_slope="?")
    receipt.press("Backward")
    receipt.shows(price_slope="−2.10", fee_slope="−7.00")
    receipt.root.get_by_text("Another ride").click()
    receipt.control("combobox", "Ride").select_option("4")
    receipt.control("radio", "The fee").check()
    receipt.shows(fee_slope="−5.40", nudge_slope="−5.3900")
    receipt.press("Clear")
    receipt.shows(nudge_slope="?", fee_slope="?")


def test_the_small_curves(visit):
    page = visit()
    chance, squash, strips = (Figure(page, name) for name in ("#chance", "#squash", "#strips"))
    chance.control("slider", "Chance").fill("1")
    chance.shows(cost="4.61")
    chance.drag(".handle.yes", 900, 0)
    chance.shows(cost="0.01")
    squash.control("slider", "Total").fill("-5")
    squash.shows(squashed="−1.000")
    strips.control("slider", "Stretch").fill("0.01")
    expect(strips.root).to_contain_text("0.0601 ÷ 0.01 = 6.01")


def test_a_finger_on_the_fares_line_moves_it_and_one_beside_it_scrolls(visit):
    fare = Figure(visit(**PHONE), "#fare")
    fee = fare.control("slider", "Starting fee")
    assert fare.swipe(".plot", 0, -48, below=4) == 0  # the line passes just under the middle
    expect(fee).to_have_value(re.compile(r"^4\."))
    moved = fee.input_value()
    assert fare.swipe(".plot", 0, -48, below=70) > 0
    expect(fee).to_have_value(moved)


def test_a_finger_drags_every_kind_of_handle_turns_the_valley_and_picks_a_dot(visit):
    page = visit(**PHONE)
    for name in "fare", "probes", "rides", "neuron", "chance", "squash", "box":
        figure = Figure(page, f"#{name}")
        figure.middle(".handle")
        before = figure.root.text_content()
        assert figure.swipe(".handle", 30, -40) == 0, name
        expect(figure.root).not_to_have_text(before)

    valley = Figure(page, "#valley")
    valley.middle(".scene .plot")
    sheet, fee = valley.root.locator("use").first, valley.readout("fee").inner_text()
    before = sheet.get_attribute("transform")
    assert valley.swipe(".scene .plot", 70, 0) == 0
    expect(sheet).not_to_have_attribute("transform", before)
    assert valley.swipe(".scene .plot", 0, -70) > 0
    valley.shows(fee=fee)

    audit = Figure(page, "#any-knob")
    page.touchscreen.tap(*audit.middle(".tap"))
    expect(audit.control("combobox", "Day")).not_to_have_value("0")

    matrix = Figure(page, "#matrix")
    for layer, last_row in ("B", "B8"), ("Score", "score"):
        matrix.control("radio", layer).check()
        expect(matrix.control("button", last_row)).to_be_visible()
        assert matrix.root.locator(".matrix").evaluate("(it) => it.scrollWidth <= it.clientWidth")


def test_fences_by_hand(visit):
    page = visit()
    neuron, box = Figure(page, "#neuron"), Figure(page, "#box")
    neuron.drag(".handle.bias", 60, 0)
    expect(neuron.control("slider", "Bias")).not_to_have_value("1")
    neuron.drag(".handle.weight", -80, 0)
    expect(neuron.control("slider", "Humidity weight")).not_to_have_value("1.2")
    neuron.control("slider", "Bias").fill("-4")
    neuron.press("Step", "Step")
    neuron.shows(steps="2", knobs="3")
    expect(neuron.control("slider", "Bias")).to_have_value("-3.98")

    box.drag(".handle", 40, 0)
    expect(box.control("slider", "Warmer than")).not_to_have_value("8")
    places = {"Warmer than": "11", "Cooler than": "28", "Damper than": "30", "Drier than": "73"}
    for name, place in places.items():
        box.control("slider", name).fill(place)
    expect(box.readout("accuracy")).to_have_text(re.compile("9[5-9]|100"))


def test_training_the_network(visit):
    page = visit()
    network, audit = Figure(page, "#network"), Figure(page, "#any-knob")
    network.press("Train")
    network.shows(accuracy="100")
    network.press("Pause")
    network.says("Paused")
    shading = network.root.locator(".days canvas")
    assert opacity(shading, 0.5, 0.5) > 80 > 20 > opacity(shading, 0.02, 0.02)

    row = network.root.get_by_role("button", name="A3")
    row.focus()
    expect(network.root.locator(".fence")).to_have_count(1)
    steps = int(network.readout("steps").inner_text())
    network.control("button", "Step").dispatch_event("click")
    network.shows(steps=str(steps + 1))
    expect(row).to_be_focused()

    before = audit.readout("knob-slope").inner_text()
    audit.root.scroll_into_view_if_needed()
    audit.root.get_by_text("The whole receipt").click()
    audit.control("combobox", "Knob").select_option(label="B2: weight on A5")
    expect(audit.root.locator(".term.chosen")).to_contain_text("× A5")
    expect(audit.readout("knob-slope")).not_to_have_text(before)

    page.mouse.click(*audit.middle(".tap"))
    expect(audit.control("combobox", "Day")).not_to_have_value("0")

    network.control("checkbox", "Squash").uncheck()
    network.control("checkbox", "Hurry").check()
    network.press("Train")
    network.shows(loss="0.631", accuracy="67")
    network.control("combobox", "Data").select_option("xor")
    network.shows(steps="0")


def test_an_idle_page_asks_for_no_frames(new_page):
    page = new_page()
    page.add_init_script("""
        const request = requestAnimationFrame;
        window.frames_asked = 0;
        window.requestAnimationFrame = (callback) => (frames_asked++, request(callback));
        window.frames_pass = async (count) => { while (count--) await new Promise(request); };
    """)
    page.goto("index.html")
    wait_for_python(page)
    network = Figure(page, "#network")
    network.press("Train", "Pause")
    network.says("Paused")
    page.evaluate("frames_pass(5)")
    asked = page.evaluate("frames_asked")
    page.evaluate("frames_pass(20)")
    assert 0 < asked == page.evaluate("frames_asked")


@pytest.mark.parametrize(("scheme", "width"), [("light", 1280), ("dark", 360)])
def test_it_is_accessible_and_fits_with_everything_unfolded(
    visit, accessibility_faults, scheme, width
):
    page = visit(color_scheme=scheme, viewport={"width": width, "height": 800}, **NO_MOTION)
    Figure(page, "#receipt").press("Backward")
    Figure(page, "#walks").press("Good", "Too big")
    Figure(page, "#descent").press("Step")
    page.evaluate("document.querySelectorAll('details').forEach((fold) => (fold.open = true))")
    assert accessibility_faults(page) == []
    assert page.evaluate("document.documentElement.scrollWidth") == width


WORK_A_CONTROL = """async ([pick, amount]) => {
    const controls = document.querySelectorAll("figure [data-action], .question [data-action]");
    const control = controls[Math.floor(pick * controls.length)];
    control.closest("figure, .question").scrollIntoView();
    if (control.matches("button, [type=radio], [type=checkbox]")) control.click();
    else {
        const rates = ["", "-1", "0.001", "0.3", "7", "1e300"];
        if (control.options) control.selectedIndex = Math.floor(amount * control.length);
        else if (control.type === "number") control.value = rates[Math.floor(amount * 6)];
        else control.value = +control.min + amount * (control.max - control.min);
        control.dispatchEvent(new Event("input", { bubbles: true }));
    }
    await new Promise(requestAnimationFrame);
    const parts = control.closest("figure, .question").querySelectorAll("[data-part]");
    return [...parts].map((part) => part.innerHTML).join();
}"""


def test_controls_worked_in_random_order(visit):
    page, dice = visit(), random.Random(1)
    for _ in range(300):
        assert not bad_numbers(page.evaluate(WORK_A_CONTROL, [dice.random(), dice.random()]))
    assert not bad_numbers(" ".join(page.locator("[data-part]").all_text_contents()))
    expect(page.locator("html")).to_have_attribute("data-python", "ready")
