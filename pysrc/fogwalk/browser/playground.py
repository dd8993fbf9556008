"""Starts the playground, keeps the address in step with it, and keeps the reader's work."""

from contextlib import suppress
from typing import Any

import js
from pyodide.ffi import JsException, create_proxy

from ..playground import keeping
from ..playground.links import write_link
from ..playground.page import Playground
from .driver import Driver
from .playground_files import Files


def start() -> None:
    stored = read_store("localStorage") | read_store("sessionStorage")
    page = Playground(keeping.unpack(js.location.hash, stored))
    page.changed = set(page.figures)  # the build drew the default settings
    driver = Driver(page)
    Files(page, driver).listen()
    Keeper(page, driver).listen()
    driver.start()


class Keeper:
    """A table and runs last as long as the tab. A drawing has no file behind it, so it stays."""

    def __init__(self, page: Playground, driver: Driver) -> None:
        self.lab, self.driver = page.lab, driver
        self.settings, self.drawing = page.lab.settings, page.lab.drawing
        self.notice = page.lab.notice
        self.retry, self.write_later = 0, create_proxy(self.write_address)

    def listen(self) -> None:
        self.driver.after_frame += self.write_address, self.put_controls_back
        js.addEventListener("hashchange", create_proxy(self.read_address))
        js.addEventListener("beforeunload", create_proxy(self.keep))
        js.document.addEventListener("visibilitychange", create_proxy(self.keep))

    def put_controls_back(self) -> None:
        """A refused change leaves the markup as it was, but not the control that asked for it."""
        notice, before = self.lab.notice, self.notice
        self.notice = notice
        if notice and notice is not before:
            self.driver.restore_controls()

    def read_address(self, _event: Any) -> None:
        self.driver.act("controls.open_link", js.location.hash)

    def write_address(self) -> None:
        if self.lab.settings is self.settings:
            return
        link = write_link(self.lab.settings)
        address = js.location.href.partition("#")[0] + (f"#{link}" if link else "")
        with suppress(JsException):
            js.history.replaceState(None, "", address)
        if js.location.href == address:
            self.settings = self.lab.settings
        else:  # browsers ration changes of address, and dragging a slider can use them up
            js.clearTimeout(self.retry)
            self.retry = js.setTimeout(self.write_later, 1000)

    def keep(self, event: Any) -> None:
        if event.type == "visibilitychange" and not js.document.hidden:
            return
        lab = self.lab
        if not (lab.table or lab.drawing or self.drawing or lab.earlier or lab.run.now.epoch):
            return
        pieces = keeping.pack(lab)
        kept = write_store("sessionStorage", pieces)
        if lab.drawing is not self.drawing:
            self.drawing = lab.drawing
            write_store("localStorage", {keeping.DRAWING: pieces[keeping.DRAWING]})
        if not kept:
            event.preventDefault()  # the browser then asks before leaving


def read_store(name: str) -> dict[str, str]:
    try:
        store = getattr(js, name)
        found = {key: store.getItem(key) for key in (keeping.DRAWING, keeping.TABLE, keeping.RUNS)}
    except JsException:  # the reader has turned storage off
        return {}
    return {key: text for key, text in found.items() if isinstance(text, str)}


def write_store(name: str, pieces: dict[str, str]) -> bool:
    try:
        store = getattr(js, name)
        for key in pieces:  # so that an old piece cannot pass for a new one that did not fit
            store.removeItem(key)
        for key, text in pieces.items():
            store.setItem(key, text)
    except JsException:  # turned off, or full
        return False
    return True
