"""Saving that is all or nothing, whenever the program is killed or the power fails.

Everything is first written under another name, and synced. One rename then makes it the save.
"""

import os
import shutil
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from warnings import warn

from .claims import Place, claim_file, claim_folder, patiently, resolved
from .interrupts import uninterrupted

DRAFT, SAVED = ".unfinished", ".saved-"


def write_file(place: Place, content: bytes) -> None:
    path = Path(place).expanduser()
    if path.exists() and not path.is_file():  # a rename would destroy a device or a pipe
        path.write_bytes(content)
        return
    path = resolved(place)
    draft = path.with_name(f".{path.name}{DRAFT}")
    with blaming(place), claim_file(path):
        try:
            write_draft(draft, content, path)
            patiently(lambda: draft.replace(path))
            sync(path.parent)
        finally:
            draft.unlink(missing_ok=True)


def write_folder(place: Place, files: Mapping[str, bytes]) -> None:
    """Other files in the folder are left alone.

    Several files cannot be renamed at once, but a folder of them can. So they become the save in an
    inner folder, where `read_folder` looks first, and then move out to their own names.
    """
    folder = resolved(place)
    draft = folder / DRAFT
    with blaming(place), claim_folder(folder):
        shutil.rmtree(draft, ignore_errors=True)  # of a program that was killed
        try:
            draft.mkdir()
            for name, content in files.items():
                write_draft(draft / name, content, folder / name)
            sync(draft)
            number = 1 + max(map(number_of, inner_saves(folder)), default=0)
            with uninterrupted():
                patiently(lambda: draft.rename(folder / f"{SAVED}{number}"))
                sync(folder)
                move_out(folder)
        finally:
            shutil.rmtree(draft, ignore_errors=True)


def read_folder(place: Place, names: Iterable[str]) -> dict[str, bytes]:
    """Those of these files that are there, all from one save, even if another is being made."""
    names = list(names)

    def look() -> dict[str, tuple[Path, int]]:
        found = paths_in(place, names).items()
        return {name: (path, path.stat().st_mtime_ns) for name, path in found}

    while True:
        with suppress(FileNotFoundError):  # it has just moved out
            before = look()
            files = {name: path.read_bytes() for name, (path, _) in before.items()}
            if look() == before:
                return files


def paths_in(place: Place, names: Iterable[str]) -> dict[str, Path]:
    """Where the newest of each of these files is."""
    folder, names = resolved(place), list(names)
    homes = [folder, *inner_saves(folder)]
    return {name: home / name for home in homes for name in names if (home / name).is_file()}


def move_out(folder: Path) -> None:
    """The save is already safe, so a file that cannot move yet only waits for the next one."""
    saves, stuck = inner_saves(folder), []
    newest = {path.name: path for save in saves for path in sorted(save.iterdir())}
    for save in saves:  # oldest first, so that no old file is ever uncovered
        for path in sorted(save.iterdir()):
            try:
                if path == newest[path.name]:
                    patiently(partial(path.replace, folder / path.name))
                else:
                    path.unlink()
            except OSError as error:
                stuck.append(f"{path.name} ({error.strerror})")
        sync(folder)
        with suppress(OSError):
            save.rmdir()
    if stuck:
        warn(
            f"{folder} is saved, but {', '.join(stuck)} could not be replaced. Fogwalk opens the "
            "new save. Before another program does, close what has that file open and save again.",
            RuntimeWarning,
            stacklevel=2,
        )


def inner_saves(folder: Path) -> list[Path]:
    return sorted(filter(number_of, folder.glob(f"{SAVED}*/")), key=number_of)


def number_of(save: Path) -> int:
    digits = save.name.removeprefix(SAVED)
    return int(digits) if digits.isdecimal() else 0


def write_draft(draft: Path, content: bytes, target: Path) -> None:
    if target.exists():
        if target.is_dir() or not os.access(target, os.W_OK):
            raise PermissionError(None, f"{target.name} is read-only, or is a folder")
        draft.touch(0o600)
        shutil.copymode(target, draft)  # what was private stays so
    with draft.open("wb") as file:
        file.write(content)
        file.flush()
        os.fsync(file.fileno())


def sync(folder: Path) -> None:
    """Makes the folder's list of names outlast a power cut, where a system lets us ask."""
    with suppress(OSError):
        handle = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(handle)
        finally:
            os.close(handle)


@contextmanager
def blaming(place: Place) -> Iterator[None]:
    """An error names what was asked for, and not a draft."""
    try:
        yield
    except OSError as error:
        if not error.strerror:
            raise
        reason = f"Nothing was saved to {place}, and what was there is unchanged: {error.strerror}."
        raise type(error)(reason) from error
