"""Runs a module in the browser's own WebAssembly engine."""

from js import Uint8Array, WebAssembly
from pyodide.ffi import to_js


class Instance:
    def __init__(self, module: bytes) -> None:
        exports = WebAssembly.Instance.new(WebAssembly.Module.new(to_js(module))).exports
        self.run = exports.run
        self.memory = Uint8Array.new(exports.memory.buffer)  # it never grows, so the view holds

    def read(self, address: int, size: int) -> bytes:
        content: bytes = self.memory.subarray(address, address + size).to_bytes()
        return content

    def write(self, address: int, content: bytes) -> None:
        self.memory.subarray(address, address + len(content)).assign(content)

    def discard(self, address: int, size: int) -> None:
        """A browser takes memory back only whole."""

    def make_room(self) -> None:
        """Nor can Python give any back there."""
