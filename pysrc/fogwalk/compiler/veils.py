"""A trace puts symbols on a model's knobs. Only its own thread sees them, and only for a while.

So a web server's threads can share one model: for all the others, the knobs stay numbers.
"""

import os
import sys
from _thread import RLock, get_ident
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from typing import Any

TRACING = RLock()  # traces take turns, which costs nothing, since they are all Python
if hasattr(os, "register_at_fork"):
    os.register_at_fork(
        before=TRACING.acquire, after_in_parent=TRACING.release, after_in_child=TRACING.release
    )

seen_by: dict[int, dict[str, dict[int, Any]]] = {}  # a thread, an attribute, a thing's id


@contextmanager
def replaced(things: Sequence[object], **attributes: object) -> Iterator[None]:
    """Give all these things those attributes for a while."""
    before = {name: [getattr(thing, name) for thing in things] for name in attributes}
    try:
        for name, content in attributes.items():
            for thing in things:
                setattr(thing, name, content)
        yield
    finally:
        for name, contents in before.items():
            for thing, content in zip(things, contents, strict=True):
                setattr(thing, name, content)


@contextmanager
def veiled(things: Sequence[object], **attributes: object) -> Iterator[None]:
    """The same, but for this thread alone. What they really hold is never touched."""
    if sys.platform == "emscripten":  # it has no other threads, and less time to spare
        with replaced(things, **attributes):
            yield
        return
    with TRACING:
        thread, kinds, names = get_ident(), list(map(type, things)), tuple(attributes)
        before = seen_by.get(thread, {})
        try:
            seen_by[thread] = before | {
                name: before.get(name, {}) | dict.fromkeys(map(id, things), content)
                for name, content in attributes.items()
            }
            veils = {kind: with_veil(kind, names) for kind in set(kinds)}
            for thing, kind in zip(things, kinds, strict=True):
                thing.__class__ = veils[kind]
            yield
        finally:
            seen_by[thread] = before
            if not before:
                del seen_by[thread]
            for thing, kind in zip(things, kinds, strict=True):
                thing.__class__ = kind


@cache
def with_veil(kind: type, names: tuple[str, ...]) -> type:
    members = {name: Veil(name, getattr(kind, name, None)) for name in names}
    return type(kind.__name__, (kind,), members | {"__slots__": (), "__module__": kind.__module__})


class Veil:
    """An attribute that is looked for first among what this thread has been given to see."""

    def __init__(self, name: str, beneath: Any) -> None:
        self.name = name
        self.slot = beneath if hasattr(beneath, "__set__") else None

    def __get__(self, thing: Any, kind: type | None = None) -> Any:
        try:
            return seen_by[get_ident()][self.name][id(thing)]
        except KeyError:
            if thing is None:
                return self
            return self.slot.__get__(thing) if self.slot else vars(thing)[self.name]

    def __set__(self, thing: Any, content: Any) -> None:
        if id(thing) in (seen := seen_by.get(get_ident(), {}).get(self.name, {})):
            seen[id(thing)] = content
        elif self.slot:
            self.slot.__set__(thing, content)
        else:
            vars(thing)[self.name] = content
