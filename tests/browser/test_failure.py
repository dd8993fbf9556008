"""When Python cannot run, the page says why and what to do, and can still be read."""

from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from harness.cells import CellOn
from harness.hosting import dropped_halfway, half_uploaded, misbehaving, missing, send, serve
from harness.pages import readout, run_on_page, wait_for_python

STANDARD_MODULES = "snapshot.zst", "python_stdlib.zip"  # either will do
BREAK_TRAINING = """
from fogwalk.training.steppers import InFrame
from fogwalk.training.workers import OnWorkers
usual = InFrame.start, OnWorkers.start
InFrame.start = OnWorkers.start = lambda *_: {}["oops"]"""


def zeroed(handler, content):
    send(handler, bytes(len(content)))


def expect_failure(page, words, problems):
    wait_for_python(page, "failed")
    expect(page.locator("#failure-note").get_by_role("alert")).to_contain_text(words)
    expect(page.locator("#loading-note")).to_be_hidden()
    expect(page.get_by_role("heading", level=1)).to_be_visible()
    expect(page.locator("#fare [data-readout=loss]").first).to_contain_text(".")
    problems[:] = [problem for problem in problems if problem.startswith("request")]


@pytest.mark.parametrize(
    ("ending", "fault"),
    [
        ("boot.js", missing),
        ("page.js", missing),
        ("pyscript.js", missing),
        ("python.js", missing),
        ("pyodide.asm.js", half_uploaded),
        ("pyodide.asm.wasm", missing),
        ("pyodide.asm.wasm", dropped_halfway),
        ("pyodide.asm.wasm", half_uploaded),
        (STANDARD_MODULES, missing),
        (STANDARD_MODULES, dropped_halfway),
        (STANDARD_MODULES, zeroed),
        ("pyodide-lock.json", missing),
        (".whl", half_uploaded),
    ],
)
def test_a_file_that_does_not_arrive(site_dir, new_page, problems, ending, fault):
    with serve(site_dir, misbehaving(ending, fault)) as url:
        page = new_page(url)
        page.goto(url)
        expect_failure(page, "did not arrive", problems)


@pytest.mark.parametrize("ending", ["pyodide.asm.wasm", STANDARD_MODULES])
def test_reload_recovers_although_the_browser_cached_the_damage(
    site_dir, new_page, problems, ending
):
    with serve(site_dir, misbehaving(ending, half_uploaded)) as url:
        page = new_page(url)
        page.goto(url, wait_until="networkidle")
        expect_failure(page, "did not arrive", problems)
    with serve(site_dir, port=urlsplit(url).port):
        with page.expect_navigation():
            page.get_by_role("button", name="Reload").click()
        wait_for_python(page)
        page.close()  # before the server, from which it is still fetching the standard library


def test_a_runtime_that_arrives_but_cannot_run(site_dir, new_page, problems):
    with serve(site_dir, misbehaving("pyodide.asm.wasm", zeroed)) as url:
        page = new_page(url)
        page.goto(url)
        expect_failure(page, "could not start", problems)


def test_a_damaged_snapshot_costs_only_time(site_dir, new_page, problems):
    with serve(site_dir, misbehaving("snapshot.zst", zeroed)) as url:
        page = new_page(url)
        page.goto(url)
        wait_for_python(page)
        CellOn(page).run("6 * 7", "42")
    problems[:] = [problem for problem in problems if "snapshot.zst" not in problem]


@pytest.mark.parametrize(
    ("path", "figure"),
    [("index.html", "#network"), ("assistant.html", "#reward")],
    ids=["in an action", "in the background"],
)
def test_an_uncaught_error_stops_its_figure_and_says_so(visit, problems, path, figure):
    page = visit(path)
    run_on_page(page, BREAK_TRAINING)
    train = page.locator(figure).get_by_role("button", name="Train")
    alert = page.locator(".work-news").get_by_role("alert")
    train.click()
    expect(alert).to_contain_text("A figure has had to stop (KeyError: 'oops')")
    expect(train).to_have_class("primary")
    assert any("KeyError" in problem for problem in problems)
    problems.clear()

    run_on_page(page, "InFrame.start, OnWorkers.start = usual")
    train.click()
    expect(alert).to_have_count(0)
    expect(readout(page, "steps", figure).first).not_to_have_text("0")


def test_no_webassembly(new_page, problems, accessibility_faults):
    page = new_page()
    page.add_init_script("delete globalThis.WebAssembly")
    page.goto("index.html")
    expect_failure(page, "need WebAssembly", problems)
    assert [fault for fault in accessibility_faults(page) if "-note" in fault] == []
    page.get_by_role("button", name="Close", exact=True).click()
    expect(page.locator("#failure-note")).to_be_hidden()


def test_opened_from_a_folder(site_dir, new_page, problems):
    page = new_page(site_dir.as_uri())
    page.goto((site_dir / "index.html").as_uri())
    expect_failure(page, "web server", problems)
    expect(page.locator(".site-notes")).to_have_css("position", "fixed")  # Styles still load.


def test_a_crashed_interpreter(visit, problems):
    page = visit()
    page.evaluate(
        """() => document.body.append(Object.assign(document.createElement("script"), {
            type: "py", textContent: "import os; os.abort()",
        }))"""
    )
    expect(page.locator("html")).to_have_attribute("data-python", "failed")
    expect_failure(page, "has crashed", problems)


def test_blocked_storage_costs_only_the_offline_copy(new_page):
    page = new_page(service_workers="allow")
    page.add_init_script(
        """
        const get = () => { throw new DOMException("Blocked", "SecurityError"); };
        for (const name of ["indexedDB", "localStorage", "sessionStorage", "caches"]) {
          Object.defineProperty(globalThis, name, { get });
        }
        Object.defineProperty(navigator, "serviceWorker", { get });
        """
    )
    page.goto("index.html", wait_until="networkidle")
    wait_for_python(page)
    assert page.locator("html").get_attribute("data-offline") is None


def test_without_javascript_nothing_claims_to_be_loading(new_page):
    page = new_page(java_script_enabled=False)
    page.goto("index.html")
    expect(page.get_by_role("heading", level=1)).to_be_visible()
    expect(page.locator("#loading-note")).to_be_hidden()
