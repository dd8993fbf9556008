"""The workshop: a student's GPT beside ours, in one cell, and a class of thirty being marked."""

from time import perf_counter

from playwright.sync_api import expect

from harness.cells import CellOn
from harness.hosting import serve
from harness.pages import wait_for_python
from harness.workshop import OURS, RACE, as_uploads, handed_in

PATIENCE = 600_000  # milliseconds


def measure(browser, site_dir):
    with serve(site_dir) as url, browser.new_context(base_url=url) as context:
        page = context.new_page()
        page.goto("work.html")
        wait_for_python(page)
        files = as_uploads(*(handed_in(f"Student {n}", OURS) for n in range(30)))
        began = perf_counter()
        page.get_by_label("Mark a class").set_input_files(files)
        expect(page.get_by_text("Marked 30 files.")).to_be_visible(timeout=PATIENCE)
        seconds, passes = perf_counter() - began, page.locator("[data-state=passed]").count()
        print(f"Thirty files of twelve steps: marked in {seconds:.0f} s, with {passes} passes")

        page.goto("index.html")
        wait_for_python(page)
        cell = CellOn(page)
        cell.box.fill("\n".join([*OURS.values(), RACE, "print(race(steps=20))"]))
        cell.press("Run")
        expect(cell.status).to_have_text("Done.", timeout=PATIENCE)
        print("Steps a second on one core, 2 × 64:", cell.output.inner_text().strip())
