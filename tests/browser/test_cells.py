import re
import shutil
import zipfile

import pytest
from playwright.sync_api import expect

from fogwalk.lessons.learning.examples import EXAMPLES, SCRATCH
from harness.answers import RIGHT
from harness.cells import CellOn
from harness.hosting import serve
from harness.pages import wait_for_offline, wait_for_python

HEIGHTS = "[...document.querySelectorAll('.cell')].map(cell => cell.offsetHeight)"


@pytest.mark.parametrize(("scheme", "width"), [("light", 1280), ("dark", 360)])
def test_every_example_runs_and_is_accessible(visit, accessibility_faults, scheme, width):
    page = visit(color_scheme=scheme, viewport={"width": width, "height": 800})
    shows = {
        "value": "slope −2.1",
        "network": "Over 500 steps",
        "activation": "go to the network",
        "scratch": "The slope at 3 is 0.6",
        **dict.fromkeys(RIGHT, "Not yet."),
    }
    for name in EXAMPLES:
        CellOn(page, name).run(None, shows[name])
    CellOn(page, "step").run(RIGHT["step"], "Correct.")
    CellOn(page, "step").box.fill("# edited")
    expect(CellOn(page, "step").output).not_to_contain_text("Correct.")
    expect(page.get_by_text("Indent with four spaces").filter(visible=True)).to_have_count(1)
    CellOn(page).run("print('x' * 9000)\n1 / 0", "On line 2")
    assert accessibility_faults(page) == []
    assert page.evaluate("document.documentElement.scrollWidth") <= width


@pytest.mark.parametrize("width", [1280, 360])
def test_nothing_loads_until_needed_and_nothing_moves_when_it_does(new_page, width):
    page, asked = new_page(viewport={"width": width, "height": 800}), []
    page.on("request", lambda request: asked.append(request.url))
    page.goto("index.html")
    wait_for_python(page)
    cells = [CellOn(page, name) for name in EXAMPLES]
    page.evaluate("document.fonts.ready")
    before = page.evaluate(HEIGHTS)
    assert not [url for url in asked if re.search(r"/(editor|worker)\.js|micropip", url)]
    for cell in cells:
        cell.wait_for_editor()
    assert page.evaluate(HEIGHTS) == before
    assert not page.workers


def test_the_keyboard_types_runs_and_leaves(visit):
    cell = CellOn(page := visit())
    cell.wait_for_editor()
    cell.box.fill("")
    page.keyboard.type("for n in 1, 2:\nprint(n * 7)")
    page.keyboard.press("ControlOrMeta+Enter")
    expect(cell.output).to_have_text("7 14")
    cell.holds("for n in 1, 2:\n    print(n * 7)")
    expect(cell.element.locator(".cm-line .slope").first).to_have_text("for")
    for name in "Run", "Stop", "Reset":
        page.keyboard.press("Tab")
        expect(cell.element.get_by_role("button", name=name)).to_be_focused()
    page.keyboard.press("Enter")
    cell.holds(SCRATCH)
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    cell.holds("for n in 1, 2:\n    print(n * 7)")
    expect(cell.element.get_by_role("button", name="Reset")).to_be_focused()


def test_endless_code_streams_leaves_the_page_working_and_stops(visit):
    cell = CellOn(page := visit())
    for code, shows in [
        ("print('so far', end='')\nwhile True: pass", "so far"),
        ("for n in range(50_000): print(n)\nprint('the end')\nwhile True: pass", "49999 the end"),
        ("while True: print('<b>more</b>')", "Output is cut"),
    ]:
        cell.run(code, shows)
        expect(cell.status).to_have_text("Running…")
        CellOn(page, "value").run(f"len({shows!r})", str(len(shows)))
        cell.press("Stop")
        expect(cell.status).to_have_text("Stopped.")
        expect(cell.output).to_contain_text(shows)
    expect(cell.output.locator("b")).to_have_count(0)
    cell.run("6 * 7", "42")
    expect(cell.status).to_have_text("Done.")
    for _ in range(200):  # the browser takes a moment to end a busy worker
        page.wait_for_timeout(100 * (len(page.workers) > 1))
    assert len(page.workers) == 1  # the spare


def test_the_next_run_works_whatever_the_last_one_did(visit):
    cell = CellOn(visit())
    for code, shows in [
        ("def f(): f()\nf()", "RecursionError"),
        ("heap = []\nwhile True: heap.append(' ' * 10**7)", "MemoryError"),
        ("input()", "cannot ask"),
        ("import sys\nsys.exit(3)", "sys.exit(3)"),
        ("import os\nos.abort()", "Python crashed"),
        ("import js\njs.postMessage(5)", "cannot show"),
        ("import os\nos._exit(0)", "Python crashed"),
        ("import builtins, fogwalk\nfogwalk.Value.log = builtins.print = None\n'broke'", "broke"),
        (SCRATCH, "The slope at 3 is 0.6"),
        ("import decimal\ndecimal.Decimal(1) / 8", "0.125"),
        ("import micropip\nawait micropip.install('numpy')", "Can't fetch"),
    ]:
        cell.run(code, shows)


@pytest.mark.parametrize("missing", ["worker.js", "pyodide.asm.wasm", "micropip*"])
def test_a_worker_that_cannot_start_says_so_and_the_next_one_can(visit, problems, missing):
    cell = CellOn(page := visit())
    page.context.route(f"**/{missing}", lambda route: route.fulfill(status=404))
    cell.run(None, "could not start")
    page.context.unroute_all()
    cell.press("Reset")
    expect(cell.output).to_be_empty()
    cell.run(None, "The slope at 3")
    problems.clear()  # the missing files


def test_the_network_trains_with_the_readers_activation(visit):
    cell = CellOn(page := visit(), "activation")
    network = page.locator("#network")
    loss = network.locator("[data-readout=loss]")
    with_tanh = loss.inner_text()
    cell.run("def activation(x):\n    return x if x > 0 else 0 * x", "x.relu()")
    expect(loss).to_have_text(with_tanh)
    cell.run("def activation(x):\n    return x * x.sigmoid()", "its slope")
    expect(loss).not_to_have_text(with_tanh)
    cell.output.get_by_role("link").click()
    network.get_by_role("button", name="Train").click()
    expect(network.locator("[data-readout=accuracy]")).to_have_text("100")


def test_edits_survive_a_reload_and_a_second_tab_and_never_run_by_themselves(visit):
    first = visit()
    second = first.context.new_page()
    second.goto("index.html")
    wait_for_python(second)
    CellOn(first).box.fill("print('first')")
    CellOn(second, "value").box.fill("print('second')")
    CellOn(second).holds("print('first')")
    CellOn(second).press("Reset")
    CellOn(first).holds(SCRATCH)
    first.reload()
    wait_for_python(first)
    CellOn(first, "value").holds("print('second')")
    assert not first.workers
    CellOn(first).press("Undo")
    CellOn(first).holds("print('first')")
    expect(CellOn(first).output).to_be_empty()


def test_what_is_typed_before_python_is_ready_is_kept(new_page):
    page, held = new_page(), []
    page.route("**/pyodide.asm.wasm", lambda route: held.append(route))
    page.goto("index.html")
    page.wait_for_function("() => globalThis.fogwalk")
    cell = CellOn(page)
    cell.box.fill("print('early')")
    page.keyboard.press("Control+Enter")
    page.unroute("**/pyodide.asm.wasm")  # which lets the held request go on
    expect(cell.output).to_have_text("early")
    cell.wait_for_editor()
    page.keyboard.type(" # more")
    cell.holds("print('early') # more")


def test_cells_first_run_offline(new_page, site_dir):
    with serve(site_dir) as url:
        page = new_page(url, service_workers="allow")
        page.goto("index.html")
        wait_for_offline(page)
    page.reload()
    wait_for_python(page)
    CellOn(page, "network").run(None, "Over 500 steps")
    CellOn(page).run("import statistics\nstatistics.mean([1, 2])", "1.5")
    CellOn(page).wait_for_editor()
    assert "fogwalk-engine/example.py" in download(page)


def download(page):
    with page.expect_download() as saving:
        page.get_by_role("link", name="download the engine").click()
    return zipfile.ZipFile(saving.value.path()).namelist()


def test_the_download_outlives_a_deploy(new_page, site_dir, tmp_path):
    hosted = shutil.copytree(site_dir, tmp_path / "hosted")
    with serve(hosted) as url:
        page = new_page(url, service_workers="allow")
        page.goto("index.html")
        wait_for_offline(page)
        shutil.rmtree(hosted / "assets")  # a deploy takes the old version's files away
        assert "fogwalk-engine/example.py" in download(page)


def test_arrays_and_models_are_drawn_and_knobs_can_be_saved(visit, accessibility_faults):
    page = visit(viewport={"width": 360, "height": 800})
    cell = CellOn(page)
    cell.run("from fogwalk import Value\nValue([[n * 1000.5 for n in range(10)]] * 2)", "9004")
    assert accessibility_faults(page) == []
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    saving = "from fogwalk import MLP\nMLP([2, 3, 1]).save_knobs('knobs')\n"
    cell.run(saving + "MLP([2, 3, 1], seed=1).load_knobs('knobs')", "MLP has 13 knobs.")
