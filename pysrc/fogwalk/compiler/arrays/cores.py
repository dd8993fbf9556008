"""Shares the parts of a batch among a desktop's cores. Each thread has a module of its own."""

import os
import sys
import weakref
from collections.abc import Callable
from typing import TYPE_CHECKING, cast

from ..host import Instance
from .descent import ArrayDescent, Entry

if TYPE_CHECKING:
    from concurrent.futures import Future

    from .. import desktop


def count_cores() -> int:
    """One in the browser, where a page has to hand the parts to web workers itself."""
    if sys.platform == "emscripten":
        return 1
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def needs_threads(descent: ArrayDescent, cores: int) -> bool:
    return min(cores, descent.parts) > 1 or (descent.is_long and sys.platform != "emscripten")


class Team:
    def __init__(self, descent: ArrayDescent, leader: Instance, cores: int) -> None:
        from concurrent.futures import ThreadPoolExecutor  # slow to import, and not for browsers

        self.descent = descent
        size = min(descent.parts, 2 ** (cores - 1).bit_length())
        members = [leader, *(descent.start() for _ in range(size - 1))]
        self.members = cast("list[desktop.Instance]", members)
        self.threads = ThreadPoolExecutor(size)
        self.process, self.job = os.getpid(), cast("Future[None] | None", None)
        weakref.finalize(self, self.threads.shutdown, wait=False)

    def is_alive(self) -> bool:
        """Threads do not survive a fork."""
        return self.process == os.getpid()

    def find_slopes(self, batch: bytes) -> None:
        """Leaves them with the leader, as if it had worked alone."""
        self._listening(lambda: self._work(self.members, 1, batch))

    def find_loss(self, batch: bytes) -> None:
        def work() -> None:
            self.members[0].write(self.descent.queue, batch)
            self.members[0].run(Entry.LOSS, 0)

        self._listening(work)

    def _listening(self, work: Callable[[], None]) -> None:
        """Compiled code is deaf to Ctrl+C. So long work goes to a thread, and this one listens."""
        if not self.descent.is_long:
            return work()
        self._wait()  # for any that a second Ctrl+C left behind
        self._set_stop(0)
        try:
            self.job = self.threads.submit(work)
            self._wait()
            self.job.result()
        finally:
            self._set_stop(1)
            self._wait()
            self._set_stop(0)

    def _wait(self) -> None:
        from concurrent.futures import wait

        while self.job and not self.job.done():
            wait([self.job], timeout=0.1)  # Windows hears nothing during an endless wait

    def _set_stop(self, stop: int) -> None:
        for member in self.members:
            member.write(self.descent.stop, bytes([stop]))

    def _work(self, members: list["desktop.Instance"], part: int, batch: bytes) -> None:
        descent, leader = self.descent, self.members[0]
        half, first = len(members) // 2, members[0]
        if not half:
            if first is not leader:
                first.fetch(descent.knobs, leader, descent.knobs, descent.knob_bytes)
            first.write(descent.queue, batch)
            return first.run(Entry.SLOPES, part)
        other = self.threads.submit(self._work, members[half:], 2 * part + 1, batch)
        try:
            self._work(members[:half], 2 * part, batch)
        finally:  # even after Ctrl+C, nobody may be left working
            other.result()
        update = descent.update
        first.fetch(descent.spares[0], members[half], update.slopes, update.array_bytes)
        first.run(Entry.ADD, 0)
