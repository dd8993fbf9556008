"""A long run and the terminal that it was started from."""

import os
import re
import shlex
import signal
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from typing import Any, TextIO

OTHER_STOPS = ("SIGTERM", "SIGHUP", "SIGBREAK")  # a kill, a closed terminal, Windows's Ctrl+Break


@contextmanager
def one_interrupt() -> Iterator[None]:
    """Any signal to stop acts as Ctrl+C. Only the first counts, so none lands in the tidying."""
    is_wanted = signal.getsignal(signal.SIGINT) != signal.SIG_IGN  # a background job's is not
    is_spent = False

    def interrupt(*_: object) -> None:
        nonlocal is_spent
        if is_wanted and not is_spent:
            is_spent = True
            raise KeyboardInterrupt

    def as_ctrl_c(*_: object) -> None:
        nonlocal is_wanted
        is_wanted = True
        signal.raise_signal(signal.SIGINT)  # which `uninterrupted` knows how to put off

    others = [getattr(signal, name) for name in OTHER_STOPS if hasattr(signal, name)]
    heeded = [kind for kind in others if signal.getsignal(kind) != signal.SIG_IGN]  # as by nohup
    handlers = {signal.SIGINT: interrupt} | dict.fromkeys(heeded, as_ctrl_c)
    before = {kind: signal.signal(kind, handler) for kind, handler in handlers.items()}
    try:
        yield
    finally:
        for kind, handler in before.items():
            signal.signal(kind, handler)


class Unfailing:
    """An output that goes nowhere once its reader, such as `head`, has left."""

    def __init__(self, stream: TextIO) -> None:
        self.stream = stream

    def write(self, text: str) -> int:
        try:
            self.stream.write(text)
            self.stream.flush()
        except OSError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), self.stream.fileno())
        return len(text)

    def __getattr__(self, name: str) -> Any:
        return getattr(self.stream, name)


@contextmanager
def outliving_its_readers() -> Iterator[None]:
    with redirect_stdout(Unfailing(sys.stdout)), redirect_stderr(Unfailing(sys.stderr)):
        yield


def command_line(words: Sequence[object]) -> str:
    """To be pasted into this system's shell. Windows's takes only double quotes."""
    if sys.platform != "win32":
        return shlex.join(map(str, words))
    return " ".join(x if re.fullmatch(r"[\w.:\\/-]+", x) else f'"{x}"' for x in map(str, words))
