"""Where a cell's `print` goes."""

import io
from collections.abc import Callable

FIRST, LAST = 10_000, 2_000  # characters


class Printer(io.TextIOBase):
    """Passes on the start of the output as it comes, and the end when asked. The middle is cut."""

    encoding = "utf-8"

    def __init__(self, send: Callable[[str], None]) -> None:
        self.send = send
        self.written = 0
        self.last = ""

    def writable(self) -> bool:
        return True

    def write(self, text: str) -> int:
        if not isinstance(text, str):
            raise TypeError(f"write() argument must be str, not {type(text).__name__}")
        room = max(FIRST - self.written, 0)
        if text and room:
            self.send(text[:room])
        if self.written <= FIRST < self.written + len(text):
            self.send(f"\n[Output is cut after {FIRST:,} characters. Only its end will follow.]\n")
        self.last = (self.last + text[room:][-LAST:])[-LAST:]
        self.written += len(text)
        return len(text)

    def finish(self) -> None:
        if self.last:
            self.send(self.last)
