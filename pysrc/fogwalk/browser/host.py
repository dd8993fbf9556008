"""What figures ask of their host, done by the browser."""

from asyncio import Future, Task, ensure_future, get_event_loop
from collections.abc import Callable, Coroutine
from contextlib import suppress
from importlib import import_module

import js
import pyodide_js
from pyodide.ffi import JsException, create_once_callable, create_proxy, to_js

from ..compiler import Trainer
from ..training.workers import Report, WorkerPool
from ..ui.host import Host
from ..ui.model_worker import ModelWorker
from ..ui.refusal import Refusal
from ..ui.script import Script
from .store import BrowserStore
from .worker_pool import WebWorkerPool
from .workers import Workers


class Browser(Host):
    def __init__(self, request_frame: Callable[[], None]) -> None:
        super().__init__(js.location.hash.removeprefix("#"), BrowserStore())
        self.page = js.document.documentElement.dataset.page
        self.core_count = js.navigator.hardwareConcurrency
        self.request_frame = request_frame
        self.tasks: set[Task[None]] = set()  # the event loop would not keep them alive
        self.workers = Workers()
        self.retry, self.write_later = 0, create_proxy(self.write_address)

    def wake(self) -> None:
        self.request_frame()

    def spawn(self, task: Coroutine[object, None, None]) -> None:
        running = ensure_future(task)
        self.tasks.add(running)
        running.add_done_callback(self.conclude)

    def conclude(self, task: Task[None]) -> None:
        self.tasks.discard(task)
        if error := task.exception():
            self.on_failure(error)
            if not isinstance(error, Refusal):
                raise error  # for the console

    async def next_frame(self) -> None:
        drawn: Future[None] = Future()
        js.fogwalk.afterFrame(create_once_callable(lambda: drawn.set_result(None)))
        await drawn

    async def fetch(self, name: str) -> bytes:
        content: bytes = (await js.fogwalk.fetchData(name)).to_bytes()
        return content

    async def install(self, package: str) -> None:
        try:
            await pyodide_js.loadPackage(package, messageCallback=js.console.debug)
            if package != "stdlib":
                import_module(package.replace("-", "_"))
        except (JsException, ImportError) as error:
            raise Refusal(
                "A part of this page could not be fetched. Check the connection and try again."
            ) from error

    def set_link(self, link: str) -> None:
        self.link = link
        self.write_address()

    def has_shown(self, link: str) -> bool:
        return bool(js.history.state == link)

    def write_address(self) -> None:
        address = js.location.href.partition("#")[0] + (f"#{self.link}" if self.link else "")
        js.clearTimeout(self.retry)
        with suppress(JsException):
            js.history.replaceState(self.link, "", address)
        if js.location.href != address:  # browsers ration these, and a slider can use them up
            self.retry = js.setTimeout(self.write_later, 1000)

    def open_page(self, address: str) -> None:
        js.location.assign(address)

    def download(self, name: str, content: bytes) -> None:
        js.fogwalk.download(name, js.Blob.new(to_js([content])))

    def start_pool(self, trainer: Trainer, report: Report) -> WorkerPool:
        return WebWorkerPool(trainer, report)

    def model_worker(self) -> ModelWorker:
        from .model import WebModelWorker  # only one page has a use for it

        return WebModelWorker()

    def warm_up(self) -> None:
        self.workers.warm()

    def run_code(self, script: Script, hear: Callable[[str], None]) -> Callable[[], None]:
        worker = self.workers.take()
        worker.run(script, hear)
        return worker.end

    def call_later(self, seconds: float, task: Callable[[], None]) -> Callable[[], None]:
        return get_event_loop().call_later(seconds, task).cancel
