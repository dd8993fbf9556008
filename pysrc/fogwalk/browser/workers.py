"""Workers, from the page's side. Each serves one run, so no run can spoil the next."""

import json
from collections.abc import Callable
from typing import Any

import js
from pyodide.ffi import create_proxy, to_js

from ..ui.script import Script


class Worker:
    """Starts Python at once, and then waits for code."""

    def __init__(self) -> None:
        self.alive = True
        # Before it has code to run, a worker speaks only to say that it could not start.
        self.on_report: Callable[[str], None] = lambda report: self.end()
        self.thread = js.fogwalk.startConfined("worker.js")
        self.listener = create_proxy(self.hear)
        self.thread.onmessage = self.thread.onerror = self.listener

    def run(self, script: Script, on_report: Callable[[str], None]) -> None:
        self.on_report = on_report
        fields = script._asdict()
        files = [[*file] for file in fields.pop("files").items()]
        self.thread.postMessage(to_js([json.dumps(fields), files]))

    def hear(self, event: Any) -> None:
        event.preventDefault()
        if event.type == "error":  # only an error from running code has a message
            self.on_report(json.dumps(["crashed" if hasattr(event, "message") else "unavailable"]))
        else:
            self.on_report(event.data if isinstance(event.data, str) else "")

    def end(self) -> None:
        if self.alive:
            self.alive = False
            self.thread.onmessage = self.thread.onerror = None
            self.thread.terminate()
            self.listener.destroy()


class Workers:
    """Keeps one worker started ahead of need, so that Run seldom waits."""

    def __init__(self) -> None:
        self.spare: Worker | None = None

    def warm(self) -> Worker:
        if not (self.spare and self.spare.alive):
            self.spare = Worker()
        return self.spare

    def take(self) -> Worker:
        worker, self.spare = self.warm(), None
        return worker
