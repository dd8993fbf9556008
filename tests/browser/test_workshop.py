import csv
from pathlib import Path

from playwright.sync_api import expect

from fogwalk.lessons.workshop.steps import STEPS
from harness.cells import CellOn
from harness.pages import wait_for_python
from harness.workshop import OURS, as_uploads, handed_in


def test_a_student_opens_code_passes_a_step_trains_and_writes(visit, accessibility_faults):
    brief = STEPS["train"].code.replace("2500", "20").replace("[::8]", "[:2]")
    page = visit("work.html")
    [file] = as_uploads(handed_in("Ada", OURS | {"train": brief, "value": "my attempt"}))
    page.get_by_label("Open a work file").set_input_files(file)
    expect(page.get_by_text("Added the work")).to_be_visible()
    page.goto("workshop.html")
    wait_for_python(page)
    page.get_by_role("button", name="Borrow ours").first.click()
    assert not page.workers  # opening it has run nothing
    CellOn(page, "head").run(None, "Correct.")
    expect(page.locator("[data-readout=passed]")).to_have_text("1")
    (train := CellOn(page, "train")).press("Run")
    expect(train.output).to_contain_text("Kept in My work", timeout=120_000)
    assert accessibility_faults(page) == []

    page.reload()
    wait_for_python(page)
    (write := CellOn(page, "write")).press("Run")
    expect(write.output).to_contain_text("ROMEO:", timeout=120_000)
    CellOn(page, "softmax").box.fill("# gone")
    expect(page.get_by_role("link", name="One masked head: check again")).to_be_visible()


def test_an_endless_loop_and_a_damaged_file_cost_only_their_own_rows(visit, accessibility_faults):
    good = handed_in("=Ada", {key: OURS[key] for key in ("value", "neuron")})
    endless = handed_in("Bo", {"value": "while True: pass", "tokenizer": OURS["tokenizer"]})
    page = visit("work.html")
    page.get_by_label("Mark a class").set_input_files(as_uploads(endless, good[:99], good))
    expect(page.get_by_text("Marked 3 files.")).to_be_visible(timeout=120_000)
    assert accessibility_faults(page) == []
    with page.expect_download() as download:
        page.get_by_role("button", name="Save the marks").click()
    rows = list(csv.DictReader(Path(download.value.path()).read_text("utf-8-sig").splitlines()))
    assert [(row["Name"], row["Passed"]) for row in rows] == [("Bo", "1"), ("", ""), ("'=Ada", "2")]
    assert "stopped after" in rows[0]["Notes"] and "damaged" in rows[1]["Notes"]
