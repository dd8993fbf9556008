"""The playground, as a teacher and a student would use it."""

import json
import re
from math import nan
from random import Random

import pytest
from playwright.sync_api import expect

from fogwalk.playground.keeping.labels import loss_text
from harness.hosting import serve
from harness.pages import (
    TWO_FRAMES,
    bad_numbers,
    readout,
    reload,
    wait_for_offline,
    wait_for_python,
)
from harness.playground import BIRDS, FIXTURES, as_workbook, in_german

TEACHERS_LINK = (
    "#activation=tanh&batchSize=10&dataset=xor&learningRate=0.03&networkShape=4,2&seed=0.5"
    "&x=true&y=true&noise_hide=true"
)
PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True}
BLANK = '<!doctype html><link rel="icon" href="data:,">'
HAND_OVER = """([kind, text]) => {
  const data = new DataTransfer();
  if (kind === "drop") data.items.add(new File([text], "dropped.csv"));
  else data.setData("text/plain", text);
  const options = { dataTransfer: data, clipboardData: data, bubbles: true, cancelable: true };
  document.body.dispatchEvent(new (kind === "drop" ? DragEvent : ClipboardEvent)(kind, options));
}"""
SHOWS = """(numbers) => Object.entries(numbers).every(
  ([name, number]) => document.querySelector(`[data-readout=${name}]`).textContent == number)"""
WATCH_WASM = """
  window.memories = [];
  const watch = (instance, imports) =>
    memories.push(new WeakRef(instance.exports.memory ?? imports?.env?.memory ?? {}));
  const { Instance, instantiate } = WebAssembly;
  WebAssembly.Instance = class extends Instance {
    constructor(module, imports) { super(module, imports); watch(this, imports); }
  };
  WebAssembly.instantiate = async (source, imports) => {
    const made = await instantiate(source, imports);
    watch(made.instance ?? made, imports);
    return made;
  };
"""
LIVING_WASM = """() => [...new Set(memories.map((weak) => weak.deref()))]
  .flatMap((memory) => memory?.buffer?.byteLength ?? [])"""
BLUE_CORNERS = """(canvas, area) => {
  const box = canvas.getBoundingClientRect(), scale = canvas.width / box.width, found = [];
  for (const [row, down] of [["top", 0.15], ["bottom", 0.85]]) {
    for (const [column, across] of [["left", 0.15], ["right", 0.85]]) {
      const x = (area.x + across * area.width - box.x) * scale;
      const y = (area.y + down * area.height - box.y) * scale;
      const [red, , blue] = canvas.getContext("2d").getImageData(x, y, 1, 1).data;
      if (blue > red) found.push(`${row} ${column}`);
    }
  }
  return found;
}"""


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def unfold(page):
    page.evaluate("document.querySelectorAll('details').forEach((fold) => (fold.open = true))")


def notice(page):
    return page.locator("main").get_by_role("alert")


def bad_numbers_on(page):
    return bad_numbers(page.locator("main").inner_html())


def step_to(page, epoch):
    for _ in range(2):  # the count can be three frames behind
        page.evaluate(TWO_FRAMES)
    for _ in range(epoch - int(readout(page, "epochs").inner_text())):
        press(page, "Step")
    expect(readout(page, "epochs")).to_have_text(str(epoch))
    return [readout(page, name).inner_text() for name in ("train-loss", "test-loss", "accuracy")]


def train_until_accurate(page):
    press(page, "Train")
    expect(readout(page, "accuracy")).to_have_text(re.compile(r"^(9[5-9]|100)\."))
    press(page, "Pause")


def open_file(page, name, content, label="Open a data file"):
    page.get_by_label(label).set_input_files({"name": name, "mimeType": "", "buffer": content})


def download(page, label):
    with page.expect_download() as started:
        press(page, label)
    return started.value.path().read_bytes()


def test_a_teachers_link_learns_hides_a_control_and_repeats(visit):
    page = visit(f"playground.html{TEACHERS_LINK}")
    unfold(page)
    expect(page.get_by_role("slider", name="Share to learn from")).to_be_visible()
    expect(page.get_by_role("slider", name="Noise")).to_have_count(0)
    first = step_to(page, 4)
    train_until_accurate(page)
    reload(page)
    assert step_to(page, 4) == first
    page.get_by_role("button", name="Bring back: A network").last.click()
    expect(readout(page, "accuracy")).to_have_text(re.compile(r"^(9\d|100)\."))

    page.get_by_label("Activation").select_option("relu")
    expect(page).to_have_url(re.compile("dataset=xor.*activation=relu.*noise_hide=true"))
    page.evaluate("location.hash = 'networkShape=3&y=false'")
    expect(readout(page, "knobs")).to_have_text("10")
    only_input = page.get_by_role("checkbox", name="x", exact=True)
    only_input.click()
    expect(notice(page)).to_contain_text("at least one input")
    expect(only_input).to_be_checked()
    unfold(page)
    batch = page.get_by_role("textbox", name="Batch size")
    batch.fill("lots")
    batch.press("Enter")
    expect(notice(page)).to_contain_text("not “lots”")
    expect(batch).to_have_value("10")


def test_a_students_table_gives_one_result_however_it_arrives_even_offline(new_page, site_dir):
    with serve(site_dir) as url:
        page = new_page(url, service_workers="allow", **PHONE)
        page.goto("playground.html")
        wait_for_python(page)
        wait_for_offline(page)
    reload(page)
    files = {
        "clean.csv": BIRDS.encode(),
        "german.csv": in_german(BIRDS).encode("cp1252"),
        "wide.txt": BIRDS.encode("utf-16"),
        "book.xlsx": as_workbook(BIRDS),
        "book.ods": (FIXTURES / "birds.ods").read_bytes(),
        "old.xls": (FIXTURES / "birds.xls").read_bytes(),
    }
    results = []
    for name in [*files, "drop", "paste"]:
        if name in files:
            open_file(page, name, files[name])
        elif name == "paste":  # a touch screen has a field for it
            page.get_by_label("Paste cells here").fill(BIRDS.replace(",", "\t"))
        else:
            page.evaluate(HAND_OVER, [name, BIRDS])
        expect(page.locator(".table h2")).to_contain_text(re.compile(name, re.IGNORECASE))
        expect(readout(page, "epochs")).to_have_text("0")
        expect(readout(page, "rows")).to_have_text("87")
        expect(page.locator(".picture .axes")).to_contain_text("Schnabellänge (dm)")
        results.append(step_to(page, 2))
    assert results == results[:1] * 8
    expect(page.locator(".picture .axes")).to_contain_text("5000")
    train_until_accurate(page)

    page.get_by_role("combobox", name="Across").select_option(label="Mass (g)")
    page.get_by_role("radio", name="Spiral").check()
    expect(page).to_have_url(re.compile("spiral"))
    reload(page)
    page.get_by_role("radio", name="Your table").check()
    expect(page.get_by_role("combobox", name="Across")).to_have_value("1")
    assert page.evaluate("document.documentElement.scrollWidth") == 360


def test_a_run_is_saved_opened_and_exported(visit):
    page = visit("playground.html#optimizer=adam&dataset=spiral&sinX=true")
    unfold(page)
    step_to(page, 3)
    saved, source = download(page, "Save the run"), download(page, "Export Python")
    assert b"import torch" in download(page, "Export PyTorch")
    page.get_by_role("textbox", name="x", exact=True).fill("2.5")
    page.keyboard.press("Enter")
    exported = {}
    exec(source, exported)
    output = f"{exported['outputs'](2.5, 0)[0]:.5f}".replace("-", "−")
    expect(readout(page, "output")).to_have_text(output)
    later = step_to(page, 5)

    open_file(page, "new.json", saved.replace(b'"version":3', b'"version":4'), "Open a saved run")
    expect(notice(page)).to_contain_text("newer")
    expect(notice(page)).to_be_in_viewport()
    open_file(page, "huge.csv", b"1,2,3\n" * 1_700_000)
    expect(notice(page)).to_contain_text("10 MB")
    assert step_to(page, 5) == later

    page.get_by_role("radio", name="Hills").check()
    open_file(page, "run.json", saved, "Open a saved run")
    expect(readout(page, "epochs")).to_have_text("3")
    assert step_to(page, 5) == later


def test_divergence_pauses_and_offers_a_fix_and_then_no_frames_run(visit):
    page = visit("playground.html#problem=regression&activation=linear&learningRate=10")
    press(page, "Train")
    expect(notice(page)).to_contain_text("learning rate")
    assert not bad_numbers_on(page)
    press(page, "Pause")
    for _ in range(4):
        page.keyboard.press("Tab")
    expect(page.get_by_role("button", name="Start again at rate 0.01")).to_be_focused()
    page.keyboard.press("Enter")
    expect(readout(page, "train-loss")).to_have_text(re.compile(r"^0\.000"))
    press(page, "Pause")
    page.evaluate(TWO_FRAMES)
    page.evaluate("() => { window.asked = 0; window.requestAnimationFrame = () => asked++; }")
    page.wait_for_timeout(300)
    assert page.evaluate("asked") == 0


def test_the_largest_network_trains_and_pauses_and_a_larger_one_is_refused(visit):
    page = visit(f"playground.html#points=10000&networkShape={'32,' * 7}32")
    expect(readout(page, "knobs")).to_have_text("7521")
    press(page, "Train")
    expect(readout(page, "epochs")).not_to_have_text("0")
    press(page, "Pause")
    expect(page.locator(".history").get_by_role("status")).to_contain_text("Paused")
    page.evaluate("location.hash = 'networkShape=33'")
    expect(notice(page)).to_contain_text("32 neurons")


def memory_in_use(page):
    """Counts taken after a full collection. The largest wasm memory is Python's own heap."""
    devtools = page.context.new_cdp_session(page)
    devtools.send("HeapProfiler.collectGarbage")
    *programs, python = sorted(page.evaluate(LIVING_WASM))
    return {
        "Python bytes": python,
        "program bytes": sum(programs),
        "script bytes": devtools.send("Runtime.getHeapUsage")["usedSize"],
        "nodes": devtools.send("Memory.getDOMCounters")["nodes"],
    }


def test_a_hundred_changes_of_architecture_do_not_grow_memory(new_page):
    page = new_page()
    page.add_init_script(WATCH_WASM)
    page.goto("playground.html#points=20")
    wait_for_python(page)

    def after(changes):
        for change in range(changes):
            neurons = change % 10 + 1
            page.get_by_label("Neurons in layer A").select_option(str(neurons))
            page.get_by_role("button", name="Step", exact=True).dispatch_event("click")
            page.wait_for_function(SHOWS, arg={"knobs": 5 * neurons + 5, "epochs": 1})
        return memory_in_use(page)

    before, later = after(20), after(100)
    assert all(0 < later[kind] < 1.25 * before[kind] for kind in before), (before, later)


def test_thumbnails_and_the_picture_agree_on_which_way_is_up(visit):
    page = visit("playground.html#learningRate=0.3&percTrainData=100")
    rows = [f"{x},{y},{'yes' if x > 2 and y > 2 else 'no'}" for x in range(6) for y in range(6)]
    page.evaluate(HAND_OVER, ["paste", "\n".join(rows)])
    expect(readout(page, "rows")).to_have_text("36")
    train_until_accurate(page)
    picture, thumbnails = page.locator(".chart canvas"), page.locator(".diagram canvas")

    def blue_corners(canvas, area):
        page.evaluate(TWO_FRAMES)
        return canvas.evaluate(BLUE_CORNERS, area.bounding_box())

    output = page.get_by_role("radio", name="score")
    assert blue_corners(picture, picture) == blue_corners(thumbnails, output) == ["top right"]
    squares = page.locator(".nodes > :not(legend)").all()
    assert blue_corners(thumbnails, squares[1]) == ["top left", "top right"]  # the input y
    for square in squares:
        square.hover()
        assert blue_corners(picture, picture) == blue_corners(thumbnails, square)


def test_on_a_phone_a_live_picture_stays_in_sight_of_the_settings(visit):
    page = visit("playground.html", **PHONE)
    unfold(page)
    miniature = page.locator(".miniature canvas")
    page.get_by_label("Optimizer").focus()
    expect(page.locator(".chart canvas")).not_to_be_in_viewport()
    expect(miniature).to_be_in_viewport(ratio=1)
    page.evaluate(TWO_FRAMES)
    before = miniature.evaluate("canvas => canvas.toDataURL()")
    step_to(page, 1)
    assert miniature.evaluate("canvas => canvas.toDataURL()") != before


def test_on_a_small_laptop_the_picture_the_buttons_and_the_loss_are_in_sight_together(visit):
    link = "playground.html#dataset=penguins&question=Which%20%3Cb%3Ecolumn%3C/b%3E%3F"
    page = visit(link, viewport={"width": 1366, "height": 768})
    expect(readout(page, "rows")).to_have_text("333")
    expect(page.locator(".asked")).to_contain_text("Which <b>column</b>?")
    for control in page.get_by_role("radio", name="Penguins"), page.get_by_label("Activation"):
        control.focus()
        for part in ".picture .chart", ".transport", ".history .chart":
            expect(page.locator(part)).to_be_in_viewport(ratio=1)
    train_until_accurate(page)
    expect(readout(page, "baseline")).to_have_text("38.6")
    expect(page.locator(".bars li").first).to_contain_text("bill_length_mm")
    page.get_by_role("checkbox", name="sex").uncheck()
    for name, number in {"rows": "342", "left-out": "2", "inputs": "6"}.items():
        expect(readout(page, name)).to_have_text(number)


def test_digits_are_learned_and_one_drawn_by_a_finger_is_read(visit, accessibility_faults):
    page = visit("playground.html#dataset=digits", **PHONE)
    press(page, "Train")
    expect(readout(page, "accuracy")).to_have_text(re.compile(r"^9[2-9]"), timeout=90_000)
    press(page, "Pause")
    slate = page.locator(".slate .surface")
    slate.scroll_into_view_if_needed()
    box, devtools = slate.bounding_box(), page.context.new_cdp_session(page)
    seven = [("Start", 0.2, 0.2), ("Move", 0.5, 0.18), ("Move", 0.75, 0.17), ("Move", 0.45, 0.9)]
    for phase, x, y in seven:
        point = {"x": box["x"] + x * box["width"], "y": box["y"] + y * box["height"]}
        devtools.send("Input.dispatchTouchEvent", {"type": f"touch{phase}", "touchPoints": [point]})
    devtools.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    expect(readout(page, "digit")).to_have_text("7")
    assert slate.bounding_box() == box
    assert accessibility_faults(page) == []
    assert page.evaluate("document.documentElement.scrollWidth") == 360


def test_two_tabs_keep_each_others_points_and_a_double_click_brings_a_run_back_once(visit):
    first = visit("playground.html#dataset=drawn")
    second = first.context.new_page()
    second.goto(first.url)
    wait_for_python(second)
    for page, places in (first, range(8)), (second, [9]):
        page.bring_to_front()
        for place in places:
            page.locator(".chart .surface").click(position={"x": 20 + 30 * place, "y": 60})
        expect(readout(page, "rows")).to_have_text("8" if page is first else "9")
        first.close()
    step_to(second, 2)
    press(second, "Reset")
    expect(readout(second, "epochs")).to_have_text("0")
    step_to(second, 3)
    reload(second)
    expect(readout(second, "rows")).to_have_text("9")
    second.get_by_role("button", name="Bring back: A network").last.dblclick(delay=80)
    expect(readout(second, "epochs")).to_have_text("2")
    expect(second.locator(".earlier li")).to_contain_text(["3 epochs", "2 epochs"])


def test_what_version_0_1_0_left_in_the_browser_is_taken_in(new_page):
    old, page = json.loads((FIXTURES / "storage-version-1.json").read_text()), new_page()
    page.route("**/blank", lambda route: route.fulfill(body=BLANK, content_type="text/html"))
    page.goto("blank")
    for area in "sessionStorage", "localStorage":
        page.evaluate(f"(records) => void Object.assign({area}, records)", old[area])
    page.goto(f"playground.html#{old['link']}")
    wait_for_python(page)
    expect(readout(page, "rows")).to_have_text("23")
    expect(page.locator(".columns li")).to_have_count(6)
    expect(page.locator(".earlier li")).to_have_count(4)
    page.get_by_role("radio", name="Draw").check()
    expect(readout(page, "rows")).to_have_text("8")


def test_points_drawn_by_pointer_or_keyboard_outlast_settings_and_the_tab(visit):
    page = visit("playground.html", **PHONE)
    page.get_by_role("radio", name="Circle").focus()
    page.keyboard.press("ArrowLeft")
    expect(readout(page, "rows")).to_have_text("0")
    pen = page.get_by_role("button", name="Pen at")
    pen.focus()
    for key in ("Enter", "ArrowRight", "ArrowUp", "Enter"):
        page.keyboard.press(key)
    expect(readout(page, "rows")).to_have_text("2")
    expect(pen).to_be_focused()
    page.get_by_role("radio", name="C", exact=True).check()
    page.locator(".chart .surface").tap(position={"x": 30, "y": 30})
    expect(readout(page, "rows")).to_have_text("3")
    press(page, "Clear")
    press(page, "Undo")
    train_until_accurate(page)
    page.get_by_role("radio", name="Plane").check()
    page.goto("about:blank")

    other_tab = page.context.new_page()
    other_tab.goto("playground.html#dataset=drawn")
    wait_for_python(other_tab)
    expect(readout(other_tab, "rows")).to_have_text("3")


@pytest.mark.parametrize(("scheme", "screen"), [("light", {}), ("dark", PHONE)])
def test_axe_finds_nothing_with_everything_open(visit, accessibility_faults, scheme, screen):
    page = visit("playground.html#dataset=drawn&noise=oops", color_scheme=scheme, **screen)
    unfold(page)
    assert accessibility_faults(page) == []
    page.evaluate(HAND_OVER, ["paste", BIRDS.replace("p\n", "p with a long name\n")])
    step_to(page, 1)
    press(page, "Add a layer")
    press(page, "Run the sweep")
    expect(page.locator("#sweep")).to_contain_text("lowest")
    for fold in page.locator("details").all():
        fold.scroll_into_view_if_needed()
        page.evaluate(TWO_FRAMES)
    page.evaluate("scrollTo(0, 0)")  # a button half under the bar of read-outs counts as small
    assert accessibility_faults(page) == []
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_controls_in_random_order_raise_nothing_and_show_no_nan(visit):
    page, random = visit("playground.html", viewport={"width": 1280, "height": 3200}), Random(1)
    unfold(page)
    page.evaluate(HAND_OVER, ["paste", BIRDS])
    work = """([which, value, text]) => {
      const all = document.querySelectorAll("main :is(button, select, input):not([type=file])");
      const control = all[Math.floor(which * all.length)];
      if (control.matches("button, [type=radio], [type=checkbox]")) return control.click();
      if (control.options) control.selectedIndex = Math.floor(value * control.length);
      else control.value = control.type === "range" ? value * control.max : text;
      for (const type of ["input", "change"]) {
        control.dispatchEvent(new Event(type, { bubbles: true }));
      }
    }"""
    for turn in range(90):
        text = random.choice(["", "3", "-2", "all", "1e99", "<b>"])
        page.evaluate(work, [random.random(), random.random(), text])
        if turn % 10 == 0:
            page.get_by_role("button", name="Train", exact=True).dispatch_event("click")
        page.evaluate(TWO_FRAMES)
        assert not bad_numbers_on(page)

    plant = "(x, text) => (x.textContent = text)"  # as the page would print one
    page.locator("h1").evaluate(plant, loss_text(nan))
    assert bad_numbers_on(page)
