"""Puts back what a model held before a trace left symbols in it."""

from collections.abc import Iterator
from contextlib import contextmanager
from copy import copy
from itertools import zip_longest
from types import FunctionType, ModuleType
from typing import Any

from .steadiness import is_foreign, is_ours, reach
from .symbols import Operand
from .veils import TRACING


@contextmanager
def leaving_no_symbols(*parts: object) -> Iterator[None]:
    """A model may keep what it last worked out. If that was a trace's, the one before returns."""
    with TRACING:
        holders = [] if is_ours(*parts) else list(map(holder_in, reach(parts)))
        before = [(holder, copy(holder)) for holder in holders if holder is not None]
        try:
            yield
        finally:
            for holder, old in before:
                if any(isinstance(x, Operand) for x in reach(arrivals(holder, old))):
                    put_back(holder, old)


def holder_in(thing: Any) -> Any:
    """The list or dict in which code could keep something."""
    if isinstance(thing, FunctionType):
        return thing.__globals__ if is_foreign(thing) else None
    if isinstance(thing, list | dict):
        return thing
    attributes = None if isinstance(thing, ModuleType) else getattr(thing, "__dict__", None)
    return attributes if isinstance(attributes, dict) else None  # a class's cannot be written to


def put_back(holder: Any, old: Any) -> None:
    if isinstance(holder, list):
        holder[:] = old
        return
    holder.update(old)  # and never emptied, since another thread may be reading it
    for name in holder.keys() - old.keys():
        del holder[name]


def arrivals(holder: Any, old: Any) -> list[object]:
    now, before = (x.values() if isinstance(x, dict) else x for x in (holder, old))
    return [new for new, was in zip_longest(list(now), before) if new is not was]
