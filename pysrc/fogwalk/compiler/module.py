"""A WebAssembly module in the making: its functions, and what lies where in its memory."""

from array import array
from collections.abc import Iterable

from . import host, wasm
from .memory import Lease, Memory, Tenant
from .wasm import Function, integer, load


class Module:
    """It has a memory of its own, unless it is given one to share."""

    def __init__(self, shared: Memory | None = None) -> None:
        self.size, self.lease = 0, Lease(shared) if shared else None
        self.contents: dict[int, bytes] = {}
        self.constants: dict[bytes, bytes] = {}
        self.functions: list[Function] = []

    def reserve(self, size: int) -> int:
        if self.lease:
            return self.lease.reserve(size)
        start = self.size
        self.size += size + -size % 64  # whole cache lines
        if self.size > wasm.MOST_BYTES:
            raise ValueError(wasm.TOO_LARGE)
        return start

    def place(self, content: bytes) -> int:
        start = self.reserve(len(content))
        self.contents[start] = content
        return start

    def constant(self, number: float) -> bytes:
        """Browsers load a constant faster than they build one."""
        vector = floats([number] * 4)
        if vector not in self.constants:
            self.constants[vector] = load(integer(0), self.place(vector))
        return self.constants[vector]

    def function(self, parameters: int = 2) -> Function:
        self.functions.append(Function(len(self.functions), parameters))
        return self.functions[-1]

    def binary(self) -> bytes:
        """The whole module. It exports `memory`, and its last function as `run`."""
        return wasm.module(self.functions, self.size, self.contents)

    def start(self) -> host.Instance:
        """Tables are written afterwards, so that a host can reuse code that it has compiled."""
        code = wasm.module(self.functions, None if self.lease else self.size, {})
        instance = Tenant(self.lease, code) if self.lease else host.instantiate(code)
        for address, content in self.contents.items():
            instance.write(address, content)
        return instance


def floats(numbers: Iterable[float]) -> bytes:
    return array("f", numbers).tobytes()
