"""Something that runs a WebAssembly module: the browser itself, or wasmtime on a desktop."""

import sys
from importlib import import_module
from typing import Protocol


class Instance(Protocol):
    def run(self, first: int, second: int) -> None: ...

    def read(self, address: int, size: int) -> bytes: ...

    def write(self, address: int, content: bytes) -> None: ...


def instantiate(module: bytes) -> Instance:
    name = "fogwalk.browser.wasm" if sys.platform == "emscripten" else "fogwalk.compiler.desktop"
    instance: Instance = import_module(name).Instance(module)
    return instance
