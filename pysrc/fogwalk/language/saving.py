"""A saved model of any architecture, as a mapping of names to bytes. It needs no disk."""

from .folders import Files, Unreadable
from .gpt import GPT
from .loading import model_from
from .model_files import to_files
from .optimizer_files import optimizer_from

__all__ = ["Files", "Unreadable", "from_files", "optimizer_from", "to_files"]

ARCHITECTURES = [GPT]


def from_files(files: Files) -> GPT:
    return model_from(files, ARCHITECTURES)
