"""The workshop: a student's GPT beside ours, in one cell, and a class of thirty being marked."""

from ast import literal_eval
from operator import truediv
from time import perf_counter

from playwright.sync_api import expect

from harness.cells import CellOn
from harness.hosting import serve
from harness.pages import wait_for_python
from harness.workshop import MISTAKES, OURS, RACE, as_uploads, changed, handed_in

PATIENCE = 600_000  # milliseconds


def work_of(student):
    """Every other one has a mistake, which may cost the marking a second worker."""
    key = list(OURS)[student // 2 % len(OURS)]
    return OURS | {key: changed(key, *MISTAKES[key][0][:-1])} if student % 2 else OURS


def measure(browser, site_dir):
    with serve(site_dir) as url, browser.new_context(base_url=url) as context:
        page = context.new_page()
        page.goto("work.html")
        wait_for_python(page)
        files = as_uploads(*(handed_in(f"Student {n}", work_of(n)) for n in range(30)))
        began = perf_counter()
        page.get_by_label("Mark a class").set_input_files(files)
        expect(page.get_by_text("Marked 30 files.")).to_be_visible(timeout=PATIENCE)
        seconds, passes = perf_counter() - began, page.locator("[data-state=passed]").count()
        print(
            f"Thirty files of twelve steps: marked in {seconds:.0f} s, with {passes} of 345 passes"
        )

        page.goto("index.html")
        wait_for_python(page)
        cell = CellOn(page)
        cell.box.fill("\n".join([*OURS.values(), RACE, "print(race(steps=50))"]))
        cell.press("Run")
        expect(cell.status).to_have_text("Done.", timeout=PATIENCE)
        speeds = literal_eval(cell.output.inner_text().strip())
        print(f"Steps a second on one core, 2 × 64, the best of four turns each: {speeds}")
        print(f"The student's runs at {truediv(*speeds.values()):.2f} of our speed")
