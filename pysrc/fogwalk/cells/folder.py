"""The folder that a cell runs in. This is the worker's side of `files`."""

from base64 import b64encode
from collections.abc import Iterator, Mapping
from contextlib import chdir, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from .files import MOST_BYTES, MOST_FILES, is_inside

PIECE = 120_000  # bytes to a report


@contextmanager
def holding(files: Mapping[str, bytes]) -> Iterator[Path]:
    with TemporaryDirectory(ignore_cleanup_errors=True) as name, chdir(name):
        for path, content in files.items():
            Path(path).parent.mkdir(parents=True, exist_ok=True)
            Path(path).write_bytes(content)
        yield Path(name)


def changes(folder: Path, lent: Mapping[str, bytes]) -> Iterator[list[object]]:
    """Reports of each file that is new or has changed, with the rest of its folder."""
    paths = {x.relative_to(folder).as_posix(): x for x in sorted(folder.rglob("*")) if x.is_file()}
    changed = {
        name.partition("/")[0]
        for name, path in paths.items()
        if name not in lent or lent[name] != path.read_bytes()
    }
    kept = {x: path for x, path in paths.items() if x.partition("/")[0] in changed and is_inside(x)}
    if len(kept) > MOST_FILES or sum(x.stat().st_size for x in kept.values()) > MOST_BYTES:
        limits = f"{MOST_FILES} files, of {MOST_BYTES // 10**6} MB in all"
        yield ["note", f"The files were not kept: one run can keep {limits}."]
        return
    for name, path in kept.items():
        content = path.read_bytes()
        for start in range(0, len(content) or 1, PIECE):
            yield ["file", name, b64encode(content[start : start + PIECE]).decode()]
