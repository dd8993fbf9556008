"""Where a saved model's files are kept: in a folder, or in a zip."""

import json
import re
import zlib
from collections.abc import Iterable, Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager, suppress
from io import BytesIO
from pathlib import Path, PureWindowsPath
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from ..engine.claims import Place, claim_file, claim_folder
from ..engine.files import paths_in, read_folder, write_file, write_folder
from ..engine.safetensors import Packed
from .hub import Download
from .hub import OnDisk as OnDisk

Files = Mapping[str, bytes]

CONFIG, WEIGHTS, TOKENIZER = "config.json", "model.safetensors", "tokenizer.json"
TOKENIZER_CONFIG, GENERATION = "tokenizer_config.json", "generation_config.json"
TRAINING, OPTIMIZER_STATE = "training.json", "memory.safetensors"
# These come only from other programs.
SHARDS, SHARD = "model.safetensors.index.json", re.compile(r"model-\d+-of-\d+\.safetensors")
SPECIAL_TOKENS, ADDED_TOKENS = "special_tokens_map.json", "added_tokens.json"
CHAT_TEMPLATE = "chat_template.jinja"
ADAPTER, ADAPTER_WEIGHTS = "adapter_config.json", "adapter_model.safetensors"  # patches, for peft
NAMES = (
    *(CONFIG, WEIGHTS, TOKENIZER, TOKENIZER_CONFIG, GENERATION, TRAINING, OPTIMIZER_STATE),
    *(SHARDS, SPECIAL_TOKENS, ADDED_TOKENS, CHAT_TEMPLATE, ADAPTER, ADAPTER_WEIGHTS),
)
HUB_NAME = re.compile(r"\w[\w.-]*/[\w.-]+(?<!\.zip)")
MOST_UNPACKED_BYTES = 2 * 10**9


class Unreadable(ValueError):
    """A saved model that is damaged, or of a kind that is not ours."""


@contextmanager
def reading(files: Files, name: str) -> Iterator[bytes]:
    """Whatever goes wrong inside is put down to this file."""
    if (content := files.get(name)) is None:
        why = " Pickled weights, such as pytorch_model.bin, are never read." * (name == WEIGHTS)
        raise Unreadable(f"This is not a whole saved model: it has no {name}.{why}")
    with blaming(name):
        yield content


@contextmanager
def blaming(name: str) -> Iterator[None]:
    try:
        yield
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError) as error:
        reason = str(error).rstrip(".") if type(error) is ValueError else "it is damaged"
        raise Unreadable(f"Cannot use the model's {name}: {reason}.") from None


def zipped(files: Files, compressed: bool = True) -> bytes:
    content, method = BytesIO(), ZIP_DEFLATED if compressed else ZIP_STORED
    with ZipFile(content, "w") as archive:
        for name in files:  # a ZipInfo has no date, so the same model gives the same zip
            archive.writestr(ZipInfo(name), files[name], method, compresslevel=1)
    return content.getvalue()


def unzipped(content: bytes, most_bytes: int = MOST_UNPACKED_BYTES) -> dict[str, bytes]:
    """The model's files, at the top or inside a folder. Nothing else is unpacked."""
    try:
        with ZipFile(BytesIO(content)) as archive:
            # Some of Windows's tools write paths with backslashes, and this reads both kinds.
            configs = (
                x for x in archive.namelist() if PureWindowsPath(x).name in (CONFIG, ADAPTER)
            )
            config = min(configs, key=len, default="")
            folder = config.removesuffix(PureWindowsPath(config).name)
            inside = [x.removeprefix(folder) for x in archive.namelist() if x.startswith(folder)]
            found = {name: folder + name for name in with_shards(inside) if name in inside}
            if sum(archive.getinfo(path).file_size for path in found.values()) > most_bytes:
                raise Unreadable(f"This model is larger than the limit of {most_bytes:,} bytes.")
            return {name: archive.read(path) for name, path in found.items()}
    except Unreadable:
        raise
    except (BadZipFile, zlib.error, EOFError, RuntimeError, ValueError):
        raise Unreadable("A saved model is a folder or a whole zip, and this is neither.") from None


def with_shards(present: Iterable[str]) -> list[str]:
    return [*NAMES, *sorted(filter(SHARD.fullmatch, present))]


def read(place: Place) -> Files:
    """From a folder, a zip, or a name on Hugging Face such as "distilbert/distilgpt2"."""
    path = Path(place).expanduser()
    if path.is_file():
        return unzipped(path.read_bytes())
    if path.is_dir():
        return read_folder(path, with_shards(each.name for each in path.iterdir()))
    if isinstance(place, str) and HUB_NAME.fullmatch(place) and not path.parent.exists():
        return Download(place, NAMES)
    raise FileNotFoundError(f"There is no saved model at {place}.")


def read_lazily(place: Place) -> Files:
    """The same, but a folder's weights are left on the disk."""
    if not (path := Path(place).expanduser()).is_dir():
        return read(place)
    return OnDisk(paths_in(path, with_shards(each.name for each in path.iterdir())))


def write(files: Files, place: Place) -> None:
    """All or nothing. It replaces a model that Fogwalk saved there, and nothing else."""
    path = Path(place).expanduser()
    with claim(path):
        if (taken := occupied(path)) and not (are_our_patches if ADAPTER in files else is_ours)(
            path
        ):
            kind = "Fogwalk's patches" if ADAPTER in files else "a Fogwalk model"
            raise FileExistsError(f"{taken[0]} is not from {kind}, so it was not replaced.")
        if is_one_file(path):
            write_file(path, zipped(files))
        else:
            write_folder(path, files)


def claim(path: Path) -> AbstractContextManager[None]:
    return claim_file(path) if is_one_file(path) else claim_folder(path)


def is_one_file(path: Path) -> bool:
    return not path.is_dir() and (path.suffix.lower() == ".zip" or path.exists())


def occupied(path: Path) -> list[Path]:
    """What saving here could replace."""
    if path.is_dir():
        return [path / name for name in paths_in(path, NAMES)]
    return [path] if path.exists() else []


def is_ours(path: Path) -> bool:
    with suppress(OSError, ValueError, LookupError, TypeError):
        files = read_folder(path, [CONFIG]) if path.is_dir() else read(path)
        return "version" in json.loads(files[CONFIG])["fogwalk"]
    return False


def are_our_patches(path: Path) -> bool:
    with suppress(OSError, ValueError, LookupError, TypeError):
        files = read_lazily(path)
        return CONFIG not in files and "fogwalk" in Packed(files[ADAPTER_WEIGHTS]).notes
    return False
