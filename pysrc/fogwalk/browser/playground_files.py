"""Files in and out of the playground: opened, dropped, pasted and downloaded."""

import re
from asyncio import Lock, Task, ensure_future
from collections.abc import Awaitable, Callable
from importlib import import_module
from typing import Any

import js
import pyodide_js
from pyodide.ffi import JsException, create_proxy, to_js

from ..playground.page import Playground
from ..playground.refusal import Refusal, quoted
from .driver import Driver

LOOKS_LIKE_JSON = re.compile(rb"(\xef\xbb\xbf)?\s*\{")
LOOKS_LIKE_LINK = re.compile(r"\s*(?:https?://\S*)?(#\w+=\S*)\s*")


class Files:
    def __init__(self, page: Playground, driver: Driver) -> None:
        self.page, self.driver = page, driver
        self.installed: set[str] = set()
        self.in_turn = Lock()  # the file opened last is the one that stays
        self.tasks: set[Task[None]] = set()

    def listen(self) -> None:
        self.driver.effects.update(
            {
                "browser.open": lambda file: self.begin(self.open, file),
                "browser.open_run": lambda file: self.begin(self.open_run, file),
                "browser.download": self.download,
            }
        )
        for name, handler in (("dragover", self.allow), ("drop", self.drop), ("paste", self.paste)):
            js.document.addEventListener(name, create_proxy(handler))

    def allow(self, event: Any) -> None:
        if "Files" in event.dataTransfer.types:
            event.preventDefault()

    def drop(self, event: Any) -> None:
        if event.dataTransfer.files.length:
            event.preventDefault()
            self.begin(self.open, event.dataTransfer.files.item(0))

    def paste(self, event: Any) -> None:
        text, files = event.clipboardData.getData("text/plain"), event.clipboardData.files
        if "\n" in text.strip():  # a spreadsheet also offers a picture of its cells, so text first
            event.preventDefault()
            self.driver.act("table.paste", text)
        elif files.length:
            self.begin(self.open, files.item(0))
        elif link := LOOKS_LIKE_LINK.fullmatch(text):
            event.preventDefault()
            self.driver.act("controls.open_link", link[1])

    def begin(self, opener: Callable[[str, bytes], Awaitable[None]], file: Any) -> None:
        task = ensure_future(self.read(opener, file))
        self.tasks.add(task)
        task.add_done_callback(self.tasks.discard)

    async def read(self, opener: Callable[[str, bytes], Awaitable[None]], file: Any) -> None:
        from ..playground.tables.files import check_size

        async with self.in_turn:
            try:
                check_size(file.name, file.size)
                await opener(file.name, (await file.arrayBuffer()).to_bytes())
            except JsException:
                self.page.refuse(Refusal(f"The browser could not read {quoted(file.name)}."))
            except Refusal as refusal:
                self.page.refuse(refusal)
            self.driver.request_frame()

    async def open(self, name: str, content: bytes) -> None:
        from ..playground.tables.files import library_for

        if LOOKS_LIKE_JSON.match(content):
            return await self.open_run(name, content)
        await self.install(library_for(content))
        self.driver.act("table.open_file", name, content)

    async def open_run(self, _name: str, content: bytes) -> None:
        self.driver.act("files.open_run", content)

    async def install(self, library: str) -> None:
        if library in self.installed:
            return
        self.driver.act("files.announce", "Getting ready to read the file.")
        try:
            await pyodide_js.loadPackage("micropip")
            await import_module("micropip").install(library)
            import_module(library.replace("-", "_"))
        except (JsException, ImportError, OSError, ValueError) as error:
            raise Refusal(
                "The part that reads files could not be fetched. Check the connection and open "
                "the file again, or paste its cells."
            ) from error
        finally:
            self.driver.act("files.announce", "")
        self.installed.add(library)

    def download(self, kind: str) -> None:
        name, text = self.page.files.download(kind)
        link = js.document.createElement("a")
        link.href = js.URL.createObjectURL(js.Blob.new(to_js([text])))
        link.download = name
        link.click()
        js.setTimeout(js.URL.revokeObjectURL, 60_000, link.href)
