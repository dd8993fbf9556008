"""A pool of web workers. They hold the compiled module and no Python: see scripts/trainer.js."""

from array import array
from collections.abc import Sequence
from typing import Any

import js
from pyodide.ffi import create_proxy, to_js

from ..compiler.trainer import Snapshot
from ..training.run import Stretch
from ..training.workers import WorkerPool

UNAVAILABLE = (
    "The part of this page that trains could not be fetched. The site may have been updated. "
    "Check the connection, and reload: your model is kept."
)


class WebWorkerPool(WorkerPool):
    def begin(self) -> None:
        backend, layout = self.backend, self.backend.descent.layout()
        job = {
            "binary": backend.descent.binary(),
            "memoryBytes": backend.descent.size,
            "layout": layout,
            "state": backend.instance.read(0, layout["stateBytes"]),
            "arrays": backend.spans(),
        }
        self.steps, self.listener = self.trainer.steps, create_proxy(self.receive)
        self.workers = js.fogwalk.startWorkerPool(to_js(job), self.listener)

    def order(self, steps: range, tests: Sequence[bytes] = ()) -> None:
        settings = self.backend.settings(array("f", map(self.trainer.optimizer.schedule, steps)))
        batches = b"".join(map(self.backend.batch, steps))
        self.workers.order(*to_js([settings, batches, b"".join(tests)]))

    def end(self) -> None:
        self.workers.end()
        self.listener.destroy()

    def receive(self, report: Any = None) -> None:
        if report is None:
            return self.report(None)
        if isinstance(report, str):
            return self.report(FileNotFoundError(UNAVAILABLE))
        losses = array("f", report.losses.to_bytes())
        self.steps += len(losses)
        snapshot = Snapshot(tuple(part.to_bytes() for part in report.arrays), self.steps)
        self.report(Stretch(snapshot, losses, list(report.tests), report.seconds))
