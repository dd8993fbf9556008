"""Something that runs a WebAssembly module: the browser itself, or wasmtime on a desktop."""

import sys
from typing import Protocol


class Instance(Protocol):
    def run(self, first: int, second: int) -> None: ...

    def read(self, address: int, size: int) -> bytes: ...

    def write(self, address: int, content: bytes) -> None: ...

    def discard(self, address: int, size: int) -> None:
        """These bytes will not be read again."""

    def make_room(self) -> None:
        """Python has just freed much memory, and this instance is about to use as much."""


def instantiate(module: bytes) -> Instance:
    if sys.platform == "emscripten":
        from . import web

        return web.Instance(module)
    from . import desktop

    return desktop.Instance(module)
