"""Code that is to run away from the page."""

from collections.abc import Mapping, Sequence
from types import MappingProxyType
from typing import NamedTuple


class Script(NamedTuple):
    """All that a worker is told. `check` and `picture` are as in a cell's `Example`."""

    code: str
    check: str = ""
    picture: str = ""
    earlier: Sequence[tuple[str, str, str]] = ()  # the title, code and check of what it builds on
    files: Mapping[str, bytes] = MappingProxyType({})  # by their paths in its folder
