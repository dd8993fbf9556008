"""The real model's worker, from the page's side."""

from typing import Any

import js
from pyodide.ffi import create_proxy, to_js

from ..ui.model_worker import ModelWorker


class WebModelWorker(ModelWorker):
    def __init__(self) -> None:
        self.thread: Any = None
        self.listener = create_proxy(self.notice)

    async def stored(self) -> str:
        return str(await js.fogwalk.realModel.stored())

    async def remove(self) -> None:
        await js.fogwalk.realModel.remove()

    def warm_up(self) -> None:
        self.start()
        self.send("warm")

    def start(self) -> None:
        if self.thread is None:
            self.thread = js.fogwalk.realModel.start()
            self.thread.onmessage = self.thread.onerror = self.listener

    def open(self, folder: object = None) -> None:
        self.start()
        js.fogwalk.realModel.open(self.thread, folder)

    def send(self, *message: str | int) -> None:
        self.thread.postMessage(to_js(list(message)))

    def notice(self, event: Any) -> None:
        self.hear('["failed", "crashed"]' if event.type == "error" else event.data)

    def end(self) -> None:
        if self.thread is not None:
            self.thread.onmessage = self.thread.onerror = None
            self.thread.terminate()
            self.thread = None

    def show_state(self, state: str) -> None:
        js.document.documentElement.dataset.model = state
