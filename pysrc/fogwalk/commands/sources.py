"""One text from the files, folders and pipes that `fogwalk train` is given."""

import os
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path

from ..language.folders import NAMES, WEIGHTS
from ..language.texts import MOST_BYTES, NotText, check_size, decode

STANDARD_INPUT = Path("-")


def text_of(sources: Sequence[Path], encoding: str | None) -> str:
    """Each file starts on a new line. In a folder, whatever is not text is passed over."""
    texts, size, left_out = list[str](), 0, list[Path]()
    for file in files_among(sources):
        content = content_of(file)
        try:
            text = read(
                "Standard input" if file == STANDARD_INPUT else str(file), content, encoding
            )
        except NotText:
            if file in sources:
                raise
            left_out.append(file)
            continue
        check_size(f"With {file}, the text", size := size + len(content))
        texts += ["\n", text] if texts and not texts[-1].endswith("\n") else [text]
    if left_out:
        named = ", ".join(map(str, left_out[:3])) + f" and {len(left_out) - 3:,} more" * (
            len(left_out) > 3
        )
        print(f"Not plain text, so left out: {named}.")
    if not texts:
        raise ValueError(f"There is no plain text in {', '.join(map(str, sources))}.")
    return "".join(texts)


def files_among(sources: Sequence[Path]) -> list[Path]:
    """Each once, or what is held back of one copy would be learned from the other."""
    files: dict[Path, Path] = {}
    for source in sources:
        is_folder = source != STANDARD_INPUT and source.is_dir()
        if source != STANDARD_INPUT and not is_folder:
            check_size(str(source), source.stat().st_size)
        for file in files_in(source) if is_folder else [source]:
            files.setdefault(Path(os.path.realpath(file)), file)
    return list(files.values())


def files_in(folder: Path) -> Iterator[Path]:
    """In order of name, without hidden files and saved models."""
    of_a_model = NAMES if (folder / WEIGHTS).exists() else ()
    for path in sorted(folder.iterdir(), key=lambda path: path.name):
        if path.name.startswith(".") or path.name in of_a_model:
            continue
        if path.is_file():
            yield path
        elif path.is_dir() and not path.is_symlink():
            yield from files_in(path)


def content_of(file: Path) -> bytes:
    """No more than is needed to tell that it is too long, since a pipe tells no size."""
    if file == STANDARD_INPUT:
        return sys.stdin.buffer.read(MOST_BYTES + 1)
    with file.open("rb") as opened:
        return opened.read(MOST_BYTES + 1)


def read(name: str, content: bytes, encoding: str | None) -> str:
    decoded = decode(name, content, encoding)
    if decoded.is_doubtful and not encoding:
        print(
            f"{name} is not all UTF-8, and is read as {decoded.encoding}. If that is wrong, give "
            "--encoding utf-8, or another."
        )
    if decoded.unreadable:
        print(f"{name}: {decoded.damage}")
    return decoded.text
