"""One writer at a time for a file or a folder. A claim ends with its program, however that ends."""

import os
import sys
import time
from _thread import get_ident
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager, suppress
from pathlib import Path
from typing import BinaryIO, TypeVar

Place = str | os.PathLike[str]
Result = TypeVar("Result")

LOCK = ".saving"
PAUSES = (0.01, 0.03, 0.1, 0.3, 0.6)  # seconds: long enough for a virus scanner, or a small save

holders: dict[Path, tuple[int, int]] = {}  # each lock's process and thread


class InUse(OSError):
    """Another program or thread is saving there."""


def claim_folder(place: Place) -> AbstractContextManager[None]:
    """Hold this all through a long run, and a second run is refused before it has done any work."""
    return claim(resolved(place) / LOCK, place)


def claim_file(place: Place) -> AbstractContextManager[None]:
    path = resolved(place)
    return claim(path.with_name(f".{path.name}{LOCK}"), place)


@contextmanager
def claim(lock: Path, place: Place) -> Iterator[None]:
    me = os.getpid(), get_ident()
    with ExitStack() as afterwards:
        if holders.get(lock) != me:
            for folder in reversed(lock.parents):
                if not folder.is_dir():
                    folder.mkdir(exist_ok=True)
                    afterwards.callback(remove_if_empty, folder)
            try:
                file = patiently(lambda: take(lock))
            except BlockingIOError:
                raise InUse(
                    f"Another run is saving to {place}. Wait for it to end, or save somewhere else."
                ) from None
            afterwards.callback(release, lock, file)
            holders[lock] = me
        yield


def take(lock: Path) -> BinaryIO:
    """Raises BlockingIOError if somebody has it."""
    if sys.platform in ("win32", "emscripten"):
        try:
            lock.unlink(missing_ok=True)  # Windows refuses this while any program has it open
        except PermissionError:
            raise BlockingIOError from None
        try:
            return lock.open("xb")
        except FileExistsError:
            raise BlockingIOError from None
    import fcntl  # those two have none

    with ExitStack() as unless_taken:
        file = unless_taken.enter_context(lock.open("ab"))
        try:
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except OSError as error:
            if isinstance(error, BlockingIOError):  # any other says that this disk has no locks
                raise
        if not os.fstat(file.fileno()).st_nlink:  # its last holder has just deleted it
            raise BlockingIOError
        unless_taken.pop_all()
    return file


def release(lock: Path, file: BinaryIO) -> None:
    holders.pop(lock, None)
    if sys.platform == "win32":
        file.close()
    with file, suppress(OSError):
        lock.unlink()


def remove_if_empty(folder: Path) -> None:
    with suppress(OSError):
        folder.rmdir()


def patiently(attempt: Callable[[], Result]) -> Result:
    """Windows refuses to replace a file that is open, and it is often open only for a moment."""
    for pause in PAUSES:
        with suppress(PermissionError, BlockingIOError):
            return attempt()
        time.sleep(pause)
    return attempt()


def resolved(place: Place) -> Path:
    return Path(place).expanduser().resolve()
