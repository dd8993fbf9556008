"""Ctrl+C can land between any two lines. Some work must not be left half done."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress


@contextmanager
def uninterrupted() -> Iterator[None]:
    """A Ctrl+C in here takes effect at the end."""
    import signal  # no page needs it to start

    handler, heard = signal.getsignal(signal.SIGINT), list[int]()
    with ExitStack() as afterwards:
        if callable(handler):
            afterwards.callback(lambda: heard and handler(signal.SIGINT, None))
            with suppress(ValueError):  # only the main thread hears it, or may ask to
                signal.signal(signal.SIGINT, lambda kind, _: heard.append(kind))
                afterwards.callback(signal.signal, signal.SIGINT, handler)
        yield
