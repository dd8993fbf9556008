"""Something that runs a WebAssembly module: the browser itself, or wasmtime on a desktop."""

import sys
from collections.abc import Callable
from types import ModuleType
from typing import Protocol, cast


class Instance(Protocol):
    def run(self, first: int, second: int) -> None: ...

    def read(self, address: int, size: int) -> bytes: ...

    def write(self, address: int, content: bytes) -> None: ...

    def discard(self, address: int, size: int) -> None:
        """These bytes will not be read again."""

    def make_room(self) -> None:
        """Python has just freed much memory, and this instance is about to use as much."""


class Heap(Protocol):
    """A memory that modules import."""

    def read(self, address: int, size: int) -> bytes: ...

    def write(self, address: int, content: bytes) -> None: ...

    def grow_to(self, pages: int) -> None:
        """Raises MemoryError if it is refused."""

    def start(self, module: bytes) -> Callable[[int, int], None]:
        """The `run` of a new instance."""


def instantiate(module: bytes) -> Instance:
    return cast(Instance, this_host().Instance(module))


def new_heap() -> Heap:
    return cast(Heap, this_host().Heap())


def this_host() -> ModuleType:
    if sys.platform == "emscripten":
        from . import web

        return web
    from . import desktop

    return desktop
