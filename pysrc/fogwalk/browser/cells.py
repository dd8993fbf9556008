"""Connects each `Cell` to its text box, to the browser's storage and to a worker."""

from functools import partial
from typing import Any

import js
from pyodide.ffi import JsException, create_proxy

from ..cells.cell import Cell
from ..cells.saved import Shelf
from .driver import Driver
from .workers import Worker, Workers, asset


class Connection:
    def __init__(self, cell: Cell, driver: Driver, workers: Workers) -> None:
        self.cell, self.driver, self.workers = cell, driver, workers
        self.worker: Worker | None = None
        self.element = js.document.querySelector(f"[data-cell={cell.name}]")
        self.box = self.element.querySelector("textarea")
        self.output = self.element.querySelector(".output")
        self.element.addEventListener("focusin", create_proxy(lambda _: workers.warm()))
        self.changed = False

        driver.effects[f"{cell.address}.run"] = self.run
        for name in "edit", "stop", "reset", "undo":
            driver.effects[f"{cell.address}.{name}"] = partial(self.act, name)
        driver.after_frame.append(self.show)

        # Several copies of the site can share one origin, and so one storage.
        self.key = f"fogwalk {js.URL.new('.', js.location.href).pathname} cell {cell.name}"
        cell.shelf = Shelf(partial(read, self.key), partial(write, self.key))
        if self.box.value == cell.code:  # or else the reader is typing already
            self.act("load")

    def act(self, name: str, *arguments: object) -> None:
        self.driver.page.act(f"{self.cell.address}.{name}", *arguments)
        if self.worker and not self.cell.running:
            self.worker.end()
            self.worker = None
        if name == "undo" and self.cell.edits.earlier is None:  # its button is about to go
            self.element.querySelector("[data-action$=reset]").focus()
        self.changed = True
        self.driver.request_frame()

    def run(self) -> None:
        self.act("stop")
        self.output.style.minHeight = f"{self.output.offsetHeight}px"  # the page below holds still
        self.act("begin")
        self.worker = self.workers.take()
        self.worker.run(self.cell.name, self.cell.code, self.receive)

    def receive(self, report: str) -> None:
        self.act("receive", report)
        if self.cell.reports == 1 and self.cell.running:  # no sooner, or the two would compete
            self.workers.warm()
        if self.cell.activation:
            activation, self.cell.activation = self.cell.activation, None
            self.driver.act("network.use_activation", activation)

    def show(self) -> None:
        if not self.changed:
            return
        self.changed = False
        self.element.classList.toggle("running", self.cell.running)
        if not self.cell.running:
            self.output.style.minHeight = ""
        if self.box.value != self.cell.code:
            self.box.value = self.cell.code
            self.box.dispatchEvent(js.Event.new("replace"))  # editor.js follows it


def connect(driver: Driver) -> None:
    workers = Workers()
    cells = [figure for figure in driver.page.figures.values() if isinstance(figure, Cell)]
    connections = [Connection(cell, driver, workers) for cell in cells]

    def follow_other_tab(event: Any) -> None:
        for connection in connections:
            if event.key == connection.key:
                connection.act("load")

    js.addEventListener("storage", create_proxy(follow_other_tab))
    watcher = js.IntersectionObserver.new(create_proxy(load_editor))
    for connection in connections:
        watcher.observe(connection.element)


def load_editor(entries: Any, watcher: Any) -> None:
    """Fetch CodeMirror when a cell first comes into view. The plain boxes work without it."""
    if any(entry.isIntersecting for entry in entries):
        watcher.disconnect()
        script = js.document.createElement("script")
        script.type, script.src = "module", asset("editor.js")
        js.document.head.append(script)


def read(key: str) -> str | None:
    try:
        return js.localStorage.getItem(key) or None
    except (JsException, AttributeError):  # storage is blocked, or switched off
        return None


def write(key: str, record: str) -> bool:
    try:
        js.localStorage.setItem(key, record)
    except (JsException, AttributeError):  # or full
        return False
    return True
