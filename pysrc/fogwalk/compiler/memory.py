"""One memory for many modules, so that a large model is held once, whatever is compiled for it."""

import weakref
from _thread import RLock
from collections.abc import Callable

from . import host
from .wasm import MOST_BYTES, PAGE_BYTES, TOO_LARGE

ZEROS_AT_ONCE = 2**20


class Memory:
    """It grows when it is used, and never shrinks. Threads take turns with it."""

    def __init__(self) -> None:
        self.heap, self.lock = host.new_heap(), RLock()
        self.size = self.pages = 0
        self.free: list[tuple[int, int]] = []  # each as its start and end, in order
        self.released: list[tuple[int, int]] = []  # by the garbage collector, at any moment

    def reserve(self, size: int) -> int:
        """The address of so many zeros."""
        with self.lock:
            self._take_back()
            for place, (start, end) in enumerate(self.free):
                if size <= end - start:
                    self.free[place : place + 1] = [(start + size, end)] * (start + size < end)
                    self._wipe(start, min(start + size, self.pages * PAGE_BYTES))
                    return start
            if self.size + size > MOST_BYTES:
                raise ValueError(TOO_LARGE)
            self.size += size
            return self.size - size

    def read(self, address: int, size: int) -> bytes:
        with self.lock:
            return self.grown().read(address, size)

    def write(self, address: int, content: bytes) -> None:
        with self.lock:
            self.grown().write(address, content)

    def grown(self) -> host.Heap:
        pages = self.size // PAGE_BYTES + 2  # a vector may be read from an array's last number
        if pages > self.pages:
            self.heap.grow_to(pages)
            self.pages = pages
        return self.heap

    def _wipe(self, start: int, end: int) -> None:
        for at in range(start, end, ZEROS_AT_ONCE):
            zeros = bytes(min(ZEROS_AT_ONCE, end - at))
            if self.read(at, len(zeros)) != zeros:  # a page costs nothing until it is written
                self.write(at, zeros)

    def _take_back(self) -> None:
        if not self.released:
            return
        spans, self.free = self.free + [self.released.pop() for _ in self.released[:]], []
        for start, end in sorted(spans):
            if self.free and self.free[-1][1] == start:
                start = self.free.pop()[0]
            self.free.append((start, end))


class Lease:
    """Parts of a memory, which go back to it when this is no longer held."""

    def __init__(self, memory: Memory) -> None:
        self.memory, self.spans = memory, list[tuple[int, int]]()
        weakref.finalize(self, memory.released.extend, self.spans)

    def reserve(self, size: int) -> int:
        size += -size % 64  # whole cache lines
        start = self.memory.reserve(size)
        self.spans.append((start, start + size))
        return start


class Tenant:
    """An instance of a module that runs in a shared memory."""

    def __init__(self, lease: Lease, module: bytes) -> None:
        self.lease, memory = lease, lease.memory
        with memory.lock:
            self.function: Callable[[int, int], None] = memory.grown().start(module)

    def run(self, first: int, second: int) -> None:
        with self.lease.memory.lock:
            self.lease.memory.grown()
            self.function(first, second)

    def read(self, address: int, size: int) -> bytes:
        return self.lease.memory.read(address, size)

    def write(self, address: int, content: bytes) -> None:
        self.lease.memory.write(address, content)

    def discard(self, address: int, size: int) -> None:
        """They go back with the lease."""

    def make_room(self) -> None:
        """The memory is there already."""
