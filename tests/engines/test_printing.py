"""Chromium's PDF of every page. They are left in screenshots/."""

import subprocess
from pathlib import Path

import pytest

from fogwalk.publish.table import entries
from harness import chromium
from harness.engines import PlaywrightWindow, visit
from harness.hosting import serve
from harness.pages import bad_numbers

FOLDER = Path(__file__).parents[2] / "screenshots"
A4_LESS_MARGINS = {"width": 658, "height": 986}
# It listens last, so it sees what the page's own listeners have left for the printer.
SEE_WHAT_PRINTS = """await idle();
addEventListener("beforeprint", () => {
    window.unfinished = [...document.querySelectorAll("[data-paper]")].flatMap((figure) =>
        [...document.getElementById(`paper-${figure.dataset.paper}`).content.children]
            .filter(({ dataset, innerHTML }) => {
                const slot = figure.querySelector(`[data-part="${dataset.slot}"]`);
                return !slot.matches("canvas") && slot.innerHTML !== innerHTML;
            })
            .map(({ dataset }) => dataset.slot));
});"""
HEADINGS = """return [...document.querySelectorAll("main :is(h1, h2)")]
    .filter((each) => each.checkVisibility() && each.offsetHeight > 1)
    .map((each) => each.innerText);"""


@pytest.fixture(scope="module")
def printer(site_dir):
    with serve(site_dir) as url, chromium.launch() as browser:
        yield browser, url


def letters(text):
    return "".join(filter(str.isalpha, text)).lower()


@pytest.mark.parametrize("entry", entries(), ids=lambda entry: entry.key)
def test_every_page_prints_whole_and_with_its_results(printer, entry):
    browser, url = printer
    with browser.new_page(service_workers="block") as page:
        visit(window := PlaywrightWindow(page), url + entry.file)
        window.run(SEE_WHAT_PRINTS)
        page.pdf(path=(file := FOLDER / f"{entry.key}.pdf"), format="A4")
        assert window.run("return [...window.unfinished, ...window.problems];") == []
        page.emulate_media(media="print")
        page.set_viewport_size(A4_LESS_MARGINS)
        assert page.evaluate("document.documentElement.scrollWidth") == A4_LESS_MARGINS["width"]
        headings = window.run(HEADINGS)
    printed = subprocess.check_output(["pdftotext", "-raw", file, "-"], text=True)
    assert headings and [x for x in headings if letters(x) not in letters(printed)] == []
    assert all(map(letters, printed.split("\f")[:-1])), "A sheet is blank."
    assert not bad_numbers(printed.replace("math.inf", ""))
