"""Runs a module in the browser's own WebAssembly engine."""

from collections.abc import Callable
from typing import Any

from js import Object, Uint8Array, WebAssembly
from pyodide.ffi import JsException, to_js

from .wasm import PAGE_BYTES


class Bytes:
    memory: Any

    def read(self, address: int, size: int) -> bytes:
        content: bytes = self.memory.subarray(address, address + size).to_bytes()
        return content

    def write(self, address: int, content: bytes) -> None:
        self.memory.subarray(address, address + len(content)).assign(content)


class Heap(Bytes):
    def __init__(self) -> None:
        self.shared = WebAssembly.Memory.new(initial=0)

    def grow_to(self, pages: int) -> None:
        try:
            self.shared.grow(pages - self.shared.buffer.byteLength // PAGE_BYTES)
        except JsException as error:
            raise MemoryError("The browser will not give enough memory for this model.") from error
        self.memory = Uint8Array.new(self.shared.buffer)

    def start(self, module: bytes) -> Callable[[int, int], None]:
        imports = to_js({"shared": {"memory": self.shared}}, dict_converter=Object.fromEntries)
        instance = WebAssembly.Instance.new(WebAssembly.Module.new(to_js(module)), imports)
        run: Callable[[int, int], None] = instance.exports.run
        return run


class Instance(Bytes):
    def __init__(self, module: bytes) -> None:
        exports = WebAssembly.Instance.new(WebAssembly.Module.new(to_js(module))).exports
        self.run = exports.run
        self.memory = Uint8Array.new(exports.memory.buffer)  # it never grows, so the view holds

    def discard(self, address: int, size: int) -> None:
        """A browser takes memory back only whole."""

    def make_room(self) -> None:
        """Nor can Python give any back there."""
