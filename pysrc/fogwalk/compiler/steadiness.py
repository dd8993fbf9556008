"""A trace is made once and repeated, so it is only true of code that does the same every time.

Comparing answers is not enough to tell: dropout often drops nothing, and a counter may matter only
later. So this also looks at whatever the code can reach, and at whether it asks for chance.
"""

import gc
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from itertools import count
from operator import length_hint
from random import Random
from types import CodeType, FunctionType, ModuleType
from typing import Any

from ..engine import Value
from .memory import Lease
from .symbols import TraceError
from .veils import TRACING

ENDS = 100  # of a long list, such as a data set, only this many at each end are looked into
PLAIN = (int, float, str, bytes, type(None))
CODE = (type, FunctionType)


def is_ours(*parts: object) -> bool:
    """Whether no code can be reached from here but Fogwalk's and Python's, which are steady."""
    code = (thing for thing in reach(parts) if isinstance(thing, CODE))
    return not any(map(is_foreign, code))


def require_steady(run: Callable[[int], object], parts: Iterable[object], complaint: str) -> None:
    """`run(0)` and `run(1)` try the code in `parts` on two different examples."""
    with TRACING:  # or another thread's trace could be taken for a change
        with refusing_chance():
            run(1)  # lets it fill its caches
        first, before = repr(run(0)), state(parts)
        second, after = repr(run(0)), state(parts)
    if first != second or before != after:
        raise TraceError(complaint)


@contextmanager
def refusing_chance() -> Iterator[None]:
    def listen(frame: object, event: str, called: Any) -> None:
        if event == "c_call" and (
            isinstance(called.__self__, Random)
            or called.__name__ == "urandom"
            or called.__module__ == "time"
        ):
            raise TraceError(
                "To be compiled, code must give one input the same answer each time, but this "
                "reads the clock or draws random numbers of its own. Use fogwalk's dropout, "
                "random_uniform or random_normal, or else train_step."
            )

    if sys.getprofile():  # somebody's profiler, which could not be put back
        yield
        return
    collecting = gc.isenabled()
    gc.disable()  # a collection runs other people's code, which may well read the clock
    sys.setprofile(listen)
    try:
        yield
    finally:
        sys.setprofile(None)
        if collecting:
            gc.enable()


def state(parts: Iterable[object]) -> list[object]:
    return [summary(thing) for thing in reach(parts) if not isinstance(thing, Value)]


def summary(thing: Any) -> object:
    """What can change in a thing, apart from the things that it holds."""
    if isinstance(thing, (*PLAIN, count)):
        return hash(thing) if isinstance(thing, str | bytes) else repr(thing)
    if isinstance(thing, Random):
        return type(thing) is Random and thing.getstate()
    if type(thing).__module__.startswith("numpy.random"):
        return repr(getattr(thing, "state", None))
    with suppress(TypeError, ValueError):
        return hash(memoryview(thing).tobytes())
    with suppress(TypeError):
        return length_hint(thing)
    return None


def reaches_any(knobs: Iterable[Value], *parts: object) -> bool:
    theirs = set(map(id, knobs))
    return any(id(thing) in theirs for thing in reach(parts))


def reach(parts: Iterable[object]) -> Iterator[object]:
    waiting, seen = list(parts), {}
    while waiting:
        thing = waiting.pop()
        if isinstance(thing, PLAIN):
            yield thing
        elif isinstance(thing, Value):
            yield thing
            waiting.append(thing.data)
        elif id(thing) not in seen:
            seen[id(thing)] = thing  # kept alive, so that its id is not used again
            yield thing
            waiting += held_by(thing)


def held_by(thing: Any) -> list[Any]:
    if isinstance(thing, ModuleType | Lease):
        return []
    if isinstance(thing, type):
        return [*vars(thing).values(), *thing.__bases__] if is_foreign(thing) else []
    if isinstance(thing, FunctionType):
        own = [thing.__closure__, thing.__defaults__, thing.__kwdefaults__, vars(thing)]
        return own + (globals_of(thing) if is_foreign(thing) else [])
    held = gc.get_referents(thing)
    return held if len(held) <= 2 * ENDS else held[:ENDS] + held[-ENDS:]


def globals_of(function: FunctionType) -> list[Any]:
    """What its code names, in its own module and in the modules that it names."""
    names, codes = list[str](), [function.__code__]
    for code in codes:  # the lists grow as we read them
        names += code.co_names
        codes += [inner for inner in code.co_consts if isinstance(inner, CodeType)]
    found = [function.__globals__.get(name, sys.modules.get(name)) for name in names]
    modules = set()
    for thing in found:
        if isinstance(thing, ModuleType) and thing not in modules:
            modules.add(thing)
            found += map(vars(thing).get, names)
    return found


def is_foreign(code: type | FunctionType) -> bool:
    package = str(code.__module__).partition(".")[0]
    return package != "fogwalk" and package not in sys.stdlib_module_names
