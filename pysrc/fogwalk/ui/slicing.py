"""Long work on the page's own thread, done a slice in each frame.

Work is a generator. It yields wherever it may pause, True where it must, and returns its result.
"""

from collections.abc import Callable, Generator, Iterator
from time import perf_counter
from typing import TypeVar

from .host import Host

Result = TypeVar("Result")
Work = Generator[object, None, Result]

SLICE = 0.01  # seconds


def take_slice(work: Iterator[object], seconds: float = SLICE) -> object:
    """Gives what the work last yielded, or raises StopIteration if it has ended."""
    deadline = perf_counter() + seconds
    while (news := next(work)) is not True and perf_counter() < deadline:
        pass
    return news


def advance(work: Iterator[object], seconds: float = SLICE) -> bool:
    """One slice, for a figure's `tick`. True if there is more to do."""
    try:
        take_slice(work, seconds)
    except StopIteration:
        return False
    return True


def finish(work: Work[Result]) -> Result:
    """All of it, with no pause."""
    try:
        while True:
            next(work)
    except StopIteration as finished:
        result: Result = finished.value
        return result


async def in_slices(
    host: Host,
    work: Work[Result],
    seconds: float = SLICE,
    report: Callable[[object], None] = lambda news: None,
) -> Result:
    """All of it, with a frame before each slice. `report` is told what it last yielded."""
    try:
        while True:
            await host.next_frame()
            report(take_slice(work, seconds))
    except StopIteration as finished:
        result: Result = finished.value
        return result


def until(is_done: Callable[[], bool]) -> Work[None]:
    """For a `prepare` that does a little more each time that it is called."""
    while not is_done():
        yield None


class Job:
    """One piece of work at a time, in the background: starting another drops the last."""

    def __init__(self, host: Host) -> None:
        self.host = host
        self.work: Iterator[object] | None = None

    def start(self, work: Iterator[object]) -> None:
        def while_wanted() -> Work[None]:
            for news in work if self.work is work else ():
                yield news
                if self.work is not work:
                    return
            if self.work is work:
                self.drop()

        self.work = work
        self.host.spawn(in_slices(self.host, while_wanted()))

    def drop(self) -> None:
        self.work = None
