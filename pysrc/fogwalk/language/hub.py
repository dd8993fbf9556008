"""A model on Hugging Face, fetched through their own client."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from ..engine.safetensors import Unread


class OnDisk(Mapping[str, bytes]):
    """Files whose weights stay on the disk until their numbers are asked for."""

    def __init__(self, paths: Mapping[str, Path]) -> None:
        self.paths = dict(paths)

    def path(self, file: str) -> Path:
        return self.paths[file]

    def __getitem__(self, file: str) -> Any:
        path = self.path(file)
        return Unread(path) if file.endswith(".safetensors") else path.read_bytes()

    def __contains__(self, file: object) -> bool:
        """Whether it is here already."""
        return file in self.paths

    def __iter__(self) -> Iterator[str]:
        return iter(self.paths)

    def __len__(self) -> int:
        return len(self.paths)


class Download(OnDisk):
    """Weights are fetched only when they are read, so a model that is refused costs no wait."""

    def __init__(self, name: str, wanted: Sequence[str]) -> None:
        self.name = name
        with explaining(name):
            from huggingface_hub import snapshot_download, utils

            small = [file for file in wanted if not file.endswith(".safetensors")]
            with utils.disable_progress_bars():  # type: ignore[attr-defined]
                self.folder = Path(snapshot_download(name, allow_patterns=small))
        super().__init__({path.name: path for path in self.folder.glob("*") if path.is_file()})

    def path(self, file: str) -> Path:
        if file not in self and file.endswith(".safetensors"):
            with explaining(self.name):
                from huggingface_hub import hf_hub_download

                revision = self.folder.name  # the same one as the small files
                self.paths[file] = Path(hf_hub_download(self.name, file, revision=revision))
        return super().path(file)


@contextmanager
def explaining(name: str) -> Iterator[None]:
    missing = f"There is no saved model at {name}."
    try:
        from huggingface_hub import errors
    except ImportError:
        hint = "To fetch it from Hugging Face: pip install huggingface_hub"
        raise FileNotFoundError(f"{missing} {hint}") from None
    try:
        yield
    except errors.LocalEntryNotFoundError as error:
        hint = "Hugging Face cannot be reached to fetch it: this computer seems to be offline."
        raise FileNotFoundError(f"{missing} {hint}") from error
    except errors.EntryNotFoundError as error:
        raise KeyError(name) from error
    except Exception as error:  # the client has many, and not from one family
        reason = str(error).strip().partition("\n")[0]
        hint = f"Nor did Hugging Face give one of that name ({type(error).__name__}: {reason})."
        raise FileNotFoundError(f"{missing} {hint}") from error
