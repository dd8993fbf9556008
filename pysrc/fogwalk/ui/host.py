"""What figures may ask of whatever shows their page. This host serves the build and the tests."""

from collections.abc import Awaitable, Callable, Coroutine, Mapping
from contextlib import suppress
from typing import NamedTuple

from ..compiler import Trainer
from ..training.workers import Cores, Report, WorkerPool
from .model_worker import ModelWorker
from .refusal import Refusal
from .script import Script
from .store import Store
from .work import Collection


async def no_picture(side: int) -> bytes:
    raise Refusal("Only a browser can read a picture.")


class Upload(NamedTuple):
    """A file that the reader has opened or dropped. Check its size before reading it."""

    name: str
    size: int
    read: Callable[[], Awaitable[bytes]]
    read_picture: Callable[[int], Awaitable[bytes]] = no_picture  # RGBA, a square of that side
    handle: object = None  # the browser's own, to pass to a worker. A folder has only this


class Host:
    page = "page"  # its key in the table of pages
    core_count = 1

    def __init__(
        self, link: str = "", store: Store | None = None, data: Mapping[str, bytes] | None = None
    ) -> None:
        self.link = link  # what follows "#" in the address
        self.shown_links: set[str] = set()
        self.store = store or Store()
        self.work = Collection(self.store)
        self.data = data or {}
        self.downloads: dict[str, bytes] = {}
        self.cores = Cores(self.start_pool)
        self.pool: WorkerPool | None = None  # the latest, for a test to set to work
        self.on_failure: Callable[[BaseException], None] = lambda error: None  # of a spawned task

    def wake(self) -> None:
        """Ask for a frame."""

    def spawn(self, task: Coroutine[object, None, None]) -> None:
        """Carry out a task. Nothing here makes it wait, so it is done on return."""
        with suppress(StopIteration):
            while True:
                task.send(None)

    async def next_frame(self) -> None:
        """Let the page be drawn, in the middle of long work."""

    async def fetch(self, name: str) -> bytes:
        """One of the files that the table of pages lists as this page's data."""
        return self.data[name]

    async def install(self, package: str) -> None:
        """Make one of the site's wheels ready to import, or "stdlib" for all of that."""

    def set_link(self, link: str) -> None:
        self.link = link
        self.shown_links.add(link)

    def has_shown(self, link: str) -> bool:
        """Whether the page itself left this in the address, so Back or a reload has led here."""
        return link in self.shown_links

    def open_page(self, address: str) -> None:
        """Leave for another page of the site."""
        self.opened = address

    def download(self, name: str, content: bytes) -> None:
        self.downloads[name] = content

    def start_pool(self, trainer: Trainer, report: Report) -> WorkerPool:
        """Have a trainer's steps taken away from the page, on the machine's cores."""
        self.pool = WorkerPool(trainer, report)
        return self.pool

    def model_worker(self) -> ModelWorker:
        """Where a real chat model can run."""
        return ModelWorker()

    def warm_up(self) -> None:
        """Get ready to run the reader's code."""

    def run_code(self, script: Script, hear: Callable[[str], None]) -> Callable[[], None]:
        """Start code away from the page (see cells/running.py). Gives a function that ends it."""
        hear('["unavailable"]')
        return lambda: None

    def call_later(self, seconds: float, task: Callable[[], None]) -> Callable[[], None]:
        """Gives a function that calls it off. Here no time passes."""
        return lambda: None
