"""Runs a module under wasmtime."""

import atexit
import ctypes
import mmap
import sys
import weakref
from collections.abc import Callable
from functools import lru_cache, partial
from typing import cast

import wasmtime

NO_MEMORY = "There is not enough memory for this model."


class Bytes:
    memory: memoryview

    def __init__(self) -> None:
        self.store = wasmtime.Store(ENGINE)
        weakref.finalize(self, self.store.close)

    def read(self, address: int, size: int) -> bytes:
        return self.memory[address : address + size].tobytes()

    def write(self, address: int, content: bytes) -> None:
        self.memory[address : address + len(content)] = content


class Heap(Bytes):
    def __init__(self) -> None:
        super().__init__()
        self.store.set_limits(instances=2**31)  # it keeps a trace of each, and allows only 10,000
        self.shared = wasmtime.Memory(self.store, wasmtime.MemoryType(wasmtime.Limits(0, None)))

    def grow_to(self, pages: int) -> None:
        try:
            self.shared.grow(self.store, pages - self.shared.size(self.store))
        except wasmtime.WasmtimeError as error:
            raise MemoryError(NO_MEMORY) from error
        self.memory = memoryview(self.shared.get_buffer_ptr(self.store)).cast("B")

    def start(self, module: bytes) -> Callable[[int, int], None]:
        instance = wasmtime.Instance(self.store, compiled(module), [self.shared])
        return partial(cast(wasmtime.Func, instance.exports(self.store)["run"]), self.store)


class Instance(Bytes):
    def __init__(self, module: bytes) -> None:
        super().__init__()
        code = compiled(module)
        try:
            exports = wasmtime.Instance(self.store, code, []).exports(self.store)
        except wasmtime.WasmtimeError as error:  # it has no imports, so nothing else can fail
            raise MemoryError(NO_MEMORY) from error
        self.function = cast(wasmtime.Func, exports["run"])
        memory = cast(wasmtime.Memory, exports["memory"])
        buffer = memory.get_buffer_ptr(self.store)  # it never grows, so this holds
        self.memory, self.start = memoryview(buffer).cast("B"), ctypes.addressof(buffer)

    def run(self, first: int, second: int) -> None:
        self.function(self.store, first, second)

    def discard(self, address: int, size: int) -> None:
        """Give the system back the whole pages among these bytes."""
        skipped = -address % mmap.PAGESIZE
        size = (size - skipped) // mmap.PAGESIZE * mmap.PAGESIZE
        if size > 0 and sys.platform != "win32":
            start = ctypes.c_void_p(self.start + address + skipped)
            ctypes.CDLL(None).madvise(start, ctypes.c_size_t(size), mmap.MADV_DONTNEED)

    def make_room(self) -> None:
        """Linux's C library keeps freed memory for Python, where the instance cannot use it."""
        if sys.platform == "linux" and hasattr(library := ctypes.CDLL(None), "malloc_trim"):
            library.malloc_trim(0)

    def fetch(self, address: int, other: "Instance", source: int, size: int) -> None:
        """Copy from another instance. Other threads go on meanwhile."""
        ctypes.memmove(self.start + address, other.start + source, size)


def start_engine() -> wasmtime.Engine:
    config = wasmtime.Config()
    config.parallel_compilation = False  # a forked child would wait for ever for its threads
    if is_address_space_limited():
        # Reserving over 4 GB for each memory is what spares the code a check at every read.
        config.memory_reservation = config.memory_reservation_for_growth = 0
        config.memory_guard_size = 2**16
    shared = wasmtime.Engine(config)
    # What is left for Python's own shutdown, wasmtime can no longer free without complaint.
    atexit.register(shared.close)
    atexit.register(compiled.cache_clear)
    return shared


def is_address_space_limited() -> bool:
    if sys.platform == "win32":
        return False
    import resource  # Windows has none

    return resource.getrlimit(resource.RLIMIT_AS)[0] != resource.RLIM_INFINITY


@lru_cache(maxsize=32)  # calling `fit` in a loop writes the same module each time
def compiled(module: bytes) -> wasmtime.Module:
    return wasmtime.Module(ENGINE, module)


ENGINE = start_engine()  # on import, so that two threads cannot each start one
