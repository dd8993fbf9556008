"""Opens a Llama a few megabytes at a time, and keeps what it has rounded for the next time."""

import json
import os
import sys
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from uuid import uuid4

from ..engine.claims import Place
from . import folders, patches, rounded_file
from .chat import ChatModel
from .chat_files import Model, blank_llama, small_files
from .folders import ADAPTER, Files, Unreadable
from .loading import fill, shard_names


def load(kind: type[Model], place: Place, bits: int | None, context: int, cache: bool) -> Model:
    """A model, or patches along with the model that they name."""
    if ADAPTER not in (files := folders.read_lazily(place)):
        return from_files(kind, files, bits, context, cache)
    model = from_files(kind, folders.read_lazily(patches.base_of(files)), bits, context, cache)
    patches.put_on(model, patches.from_files(files, model))
    return model


def from_files(
    kind: type[Model], files: Files, bits: int | None, context: int, cache: bool
) -> Model:
    bits = usual_bits(files) if bits is None else bits
    cache = cache and bits == 8 and sys.platform != "emscripten"  # whose files go with the page
    kept = kept_at(files) if cache else None
    if kept and kept.is_file():
        with suppress(OSError, Unreadable), kept.open("rb") as file:  # or it is rounded afresh
            unpacker = rounded_file.Unpacker(kind, context)
            while piece := file.read(rounded_file.PIECE):
                unpacker.feed(piece)
            return unpacker.finish()
    model = blank_llama(files, kind, bits, context)
    fill(model, files)
    if cache and (kept := kept_at(files)):  # by now the weights have been fetched
        keep(model, kept)
    return model


def usual_bits(files: Files) -> int:
    """Rounding would change and freeze a model that somebody is still training."""
    with folders.reading(files, folders.CONFIG) as content:
        return 32 if "fogwalk" in json.loads(content) else 8


def kept_at(files: Files) -> Path | None:
    """Named after where the model is, and then after all that could change there."""
    from platformdirs import user_cache_path

    names = shard_names(files)
    if not isinstance(files, folders.OnDisk) or not all(name in files for name in names):
        return None
    paths = [files.path(name).resolve() for name in names]
    stamps = [(x.st_size, x.st_mtime_ns, x.st_ctime_ns, x.st_ino) for x in map(Path.stat, paths)]
    state = sha256(repr((rounded_file.VERSION, stamps)).encode())
    for content in small_files(files).values():
        state.update(content)
    where = sha256(os.fsencode(paths[0])).hexdigest()
    cache = Path(os.environ.get("FOGWALK_CACHE") or user_cache_path("fogwalk"))
    return cache / "fogwalk-rounded" / f"{where[:16]}-{state.hexdigest()[:16]}"


def keep(model: ChatModel, place: Path) -> None:
    """In place of any older one of that model. A full disk only means rounding again."""
    draft = place.with_suffix(f".{uuid4().hex}")
    with suppress(OSError):
        place.parent.mkdir(parents=True, exist_ok=True)
        for older in place.parent.glob(f"{place.name.partition('-')[0]}-*"):
            older.unlink()
        try:
            with draft.open("wb") as file:
                file.writelines(rounded_file.pack(model))
            draft.replace(place)
        finally:
            draft.unlink(missing_ok=True)
