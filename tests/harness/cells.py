"""Cells in a browser, and with none: then the code runs here, and reports as a worker would."""

from playwright.sync_api import expect

from fogwalk.cells import running
from fogwalk.cells.cell import Cell
from fogwalk.cells.example import Example
from fogwalk.ui.host import Host
from fogwalk.ui.page import Page
from harness.controls import words


class InlineHost(Host):
    def run_code(self, script, hear):
        reports = []
        self.spawn(running.run(script, reports.append))
        for report in reports:
            hear(report)
        return lambda: None


def lone_cell(example=None, host=None):
    host = host or InlineHost()
    cell = Cell(host, "scratch_cell", example or Example("a test", "example"))
    Page(host, {cell.name: cell})
    return cell


def type_into(cell, code):
    cell.host.store.put(cell.versions.code_key, code)
    cell.hear(cell.versions.code_key)


def finished(cell, code=None):
    """The cell after running `code`, or else its example. `cell.text` is what it shows."""
    if code is not None:
        type_into(cell, code)
    cell.run()
    assert not cell.running
    cell.text = words(cell.output())
    return cell


class CellOn:
    def __init__(self, page, name="scratch"):
        self.page = page
        self.element = page.locator(f"[data-cell={name}]")
        self.element.evaluate("cell => cell.closest('details')?.setAttribute('open', '')")
        self.box = self.element.get_by_role("textbox")
        self.status = self.element.get_by_role("status")
        self.output = self.element.locator("[data-readout=output]")

    def press(self, name):
        self.element.get_by_role("button", name=name).click()

    def run(self, code, shows):
        if code is not None:
            self.box.fill(code)
        self.press("Run")
        expect(self.output).to_contain_text(shows)

    def wait_for_editor(self):
        self.element.scroll_into_view_if_needed()
        self.element.locator(".cm-editor").wait_for()

    def holds(self, code):
        self.wait_for_editor()
        expect(self.element.locator(".cm-line")).to_have_text(code.split("\n"))
