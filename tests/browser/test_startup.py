"""What a reader sees and can do while Python is on its way."""

import json
import time

import pytest
from playwright.sync_api import expect

from bench.startup import gzipped_bytes_before_ready, note_when_ready
from fogwalk.publish.table import entries
from harness.chromium import INSECURE_HOST
from harness.hosting import SubPathHandler, serve, serve_holding_back
from harness.pages import run_on_page, wait_for_python

PAGES = [entry.file for entry in entries() if entry.program]

LAYOUT = """async () => {
  await document.fonts.ready;
  return [...document.querySelectorAll("h1, h2, figure, footer")].map((element) =>
    Math.round(element.getBoundingClientRect().top + scrollY));
}"""

FACTS = """
import js, json, random, time
from pyodide_js import _module as wasm
trampoline = wasm.__PyRuntime + wasm.HEAP32[wasm.__PyEM_EMSCRIPTEN_TRAMPOLINE_OFFSET // 4]
js.facts = json.dumps({
    "random": random.random(),
    "zone": [time.timezone, time.localtime().tm_zone],
    "now": time.time(),
    "calls by wasm-gc": wasm.HEAP32[trampoline // 4] != 0,
})"""


@pytest.mark.parametrize("width", [360, 1280])
@pytest.mark.parametrize("path", PAGES)
def test_the_page_is_whole_before_python_and_does_not_shift(site_dir, new_page, path, width):
    with serve_holding_back(site_dir, ".wasm") as (url, release):
        page = new_page(url, viewport={"width": width, "height": 800})
        note_when_ready(page)
        page.goto(f"{path}#top")  # With a place to go to, all of the page is laid out at once.
        expect(page.get_by_role("heading", level=1)).to_be_visible()
        expect(page.get_by_role("progressbar", name="Python downloaded")).to_be_visible()
        before = page.evaluate(LAYOUT)
        release()
        wait_for_python(page)
        expect(page.locator("#loading-note")).to_be_hidden()
        assert page.evaluate(LAYOUT) == before
        assert 5e6 < gzipped_bytes_before_ready(page, site_dir) <= 7e6
        page.close()  # before the server, from which it is still fetching the standard library


def test_a_reader_who_goes_ahead_of_python_keeps_their_place(site_dir, new_page):
    with serve_holding_back(site_dir, ".wasm") as (url, release):
        page = new_page(url)
        page.goto(url)
        page.get_by_role("navigation", name="Contents").locator("[href='#the-network']").click()
        page.mouse.wheel(0, 900)
        page.wait_for_timeout(1000)
        before = page.locator("#the-network").bounding_box()["y"]
        release()
        wait_for_python(page)
        page.wait_for_timeout(300)
        assert -1000 < before < -700
        assert page.locator("#the-network").bounding_box()["y"] == pytest.approx(before, abs=2)
        page.close()  # before the server, from which it is still fetching the standard library


def test_a_slow_connection_shows_progress_and_loses_nothing(site_dir, new_page):
    with serve_holding_back(site_dir, ".wasm") as (url, release):
        page = new_page(url)
        page.clock.install()
        page.goto(url)
        progress = page.get_by_role("progressbar", name="Python downloaded")
        expect(progress).not_to_have_attribute("value", "0")
        page.clock.fast_forward("30:00")
        assert 0 < float(progress.get_attribute("value")) < 1
        expect(page.locator("html")).to_have_attribute("data-python", "loading")

        slider = page.locator("#fare").get_by_role("slider", name="Starting fee")
        loss = page.locator("#fare [data-readout=loss]").first
        first_loss = loss.inner_text()
        slider.press("End")
        page.locator("#network").get_by_role("button", name="Step", exact=True).click(click_count=2)
        release()
        wait_for_python(page)
        expect(slider).to_have_value(slider.get_attribute("max"))
        expect(loss).not_to_have_text(first_loss)
        expect(page.locator("#network [data-readout=steps]").first).to_have_text("2")
        page.close()  # before the server, from which it is still fetching the standard library


def facts_of(page):
    run_on_page(page, FACTS)
    return json.loads(page.evaluate("facts"))


def test_a_page_needs_only_the_snapshot_and_inherits_nothing_from_it(new_page):
    def start(**options):
        page = new_page(**options)
        page.route("**/python_stdlib.zip", lambda route: None)  # never answered
        page.goto("index.html")
        wait_for_python(page)
        return facts_of(page)

    tokyo, iphone = start(timezone_id="Asia/Tokyo"), start(user_agent="iPhone")
    assert tokyo["random"] != iphone["random"]
    assert tokyo["zone"] == [-9 * 3600, "UTC+0900"]
    assert tokyo["now"] == pytest.approx(time.time(), abs=600)
    assert tokyo["calls by wasm-gc"] and not iphone["calls by wasm-gc"]


def test_python_starts_while_the_browser_samples_its_memory(new_page):
    page = new_page()
    page.goto("glossary.html")
    page.context.new_cdp_session(page).send("Memory.startSampling", {"samplingInterval": 512})
    for _ in range(2):
        page.goto("index.html")
        wait_for_python(page)


def test_a_plain_http_server_that_knows_only_the_oldest_file_types(site_dir, new_page):
    class Plain(SubPathHandler):
        def guess_type(self, path):
            known = str(path).endswith((".html", ".css", ".js", ".svg"))
            return super().guess_type(path) if known else "application/octet-stream"

    with serve(site_dir, Plain) as local_url:
        url = local_url.replace("127.0.0.1", INSECURE_HOST)
        page = new_page(url)
        page.goto(url)
        wait_for_python(page)
        assert not page.evaluate("isSecureContext")
        page.close()  # before the server, from which it is still fetching the standard library
