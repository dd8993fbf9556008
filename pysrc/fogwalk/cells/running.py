"""Runs a cell's code, and reports what happens as lines of JSON. This is the worker's side."""

import ast
import builtins
import io
import linecache
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stdout, suppress
from inspect import CO_COROUTINE
from itertools import chain
from json import dumps
from pkgutil import resolve_name
from time import monotonic
from types import ModuleType
from typing import NoReturn

from ..compiler import onlookers
from ..draw import portraits
from ..draw.portraits import series
from ..engine import Value
from ..engine.showing import Losses
from ..ui.script import Script
from . import folder, graph
from .errors import FILENAME, explain
from .example import Mistake, Names
from .printing import Printer, Repeat

Report = list[object]
SPARE_MEMORY = 4_000_000  # bytes, given back so that running out of memory can still be reported
CURVE_SECONDS = 0.5
STREAMS = ("stdout", "stderr", "__stdout__", "__stderr__")


async def run(
    script: Script, send: Callable[[str], None], repeat: Repeat = lambda task: None
) -> None:
    """Run the code, then its example's check. It may leave the interpreter in any state."""

    def report(*parts: object) -> None:
        send(dumps(parts))

    printer = Printer(report, repeat)
    report("running")
    with folder.holding(script.files) as place:
        results, ending = await outcome(script, printer)
        printer.catch_up()
        for result in chain(results, folder.changes(place, script.files)):
            report(*result)
    report("ended", ending)


async def outcome(script: Script, printer: Printer) -> tuple[list[Report], str]:
    module = ModuleType("__main__")
    names = vars(module)
    results: list[Report] = []
    spare = bytearray(SPARE_MEMORY)
    # These are found before the code can spoil importing.
    examine, draw = (resolve_name(x) if x else None for x in (script.check, script.picture))
    try:
        with surroundings(module, printer):
            for title, code, check in script.earlier:
                await build_on(title, code, check, names)
            with live_curve(printer.report):
                last, line = await evaluate(script.code, names)
            results += show(last, line, names, printer)
            with redirect_stdout(io.StringIO()):  # our own calls of their functions stay quiet
                with suppress(Exception):  # the check will say what is wrong
                    results += draw(names) if draw else []
                verdict = examine and examine(names)
        praised = isinstance(verdict, str)
        if verdict is not None:
            results.insert(0, ["praise" if praised else "delivery", verdict])
        ending = "right" if praised else "finished"
    except Mistake as mistake:
        results.insert(0, ["hint", str(mistake)])
        ending = "wrong"
    except SystemExit as leaving:
        reason = "" if leaving.code is None else f"{leaving.code!r:.200}"
        results.append(["note", f"The code called `sys.exit({reason})`."])
        ending = "exited"
    except BaseException as error:
        spare.clear()
        results.insert(0, ["error", *explain(error, script.code)])
        ending = "failed"
    return results, ending


async def build_on(title: str, code: str, check: str, names: Names) -> None:
    """Run earlier code as if it were imported, so it can keep its experiments for `__main__`."""
    names["__name__"] = "earlier"
    sys.modules["earlier"] = sys.modules["__main__"]  # a dataclass looks its own module up
    try:
        with redirect_stdout(io.StringIO()):
            await evaluate(code, names, f"<{title}>")
            if check:
                resolve_name(check)(names)
    except (Exception, SystemExit) as error:
        raise Mistake(f"This builds on {title}, which is not right yet. Run that first.") from error
    finally:
        names["__name__"] = "__main__"


@contextmanager
def live_curve(report: Callable[..., None]) -> Iterator[None]:
    """Reports the losses of any `fit` that takes a while."""
    due = monotonic() + CURVE_SECONDS

    def look(losses: list[float]) -> None:
        nonlocal due
        if len(losses) > 1 and monotonic() > due:
            due = monotonic() + CURVE_SECONDS
            report("losses so far", *series.describe(losses))

    onlookers.append(look)
    try:
        yield
    finally:
        onlookers.remove(look)


async def evaluate(code: str, names: Names, filename: str = FILENAME) -> tuple[object, str]:
    """Run the code. If its last line has a value, give that, and the line."""
    linecache.cache[filename] = (len(code), None, code.splitlines(keepends=True), filename)
    statements = ast.parse(code, filename)
    last: ast.expr = ast.Constant(None, lineno=1, col_offset=0)
    if statements.body and isinstance(ending := statements.body[-1], ast.Expr):
        last = ending.value
        statements.body.pop()
    flags = ast.PyCF_ALLOW_TOP_LEVEL_AWAIT
    body = compile(statements, filename, "exec", flags)
    for part in body, compile(ast.Expression(last), filename, "eval", flags):
        value = eval(part, names)
        if part.co_flags & CO_COROUTINE:
            value = await value
    return value, ast.unparse(last)


def show(last: object, line: str, names: Names, printer: Printer) -> Iterator[Report]:
    if isinstance(last, Value) and not any(value.shape for value in last.history()):
        yield ["graph", *graph.describe(last, names)]
    elif numbers := series.numbers_in(last):
        losses = isinstance(last, Losses) or series.speaks_of_losses(line)
        if len(numbers) <= series.FEW or not losses:
            printer.write(f"{last!r}\n")
        yield ["series", losses, *series.describe(numbers)]
    elif portrait := portraits.describe(last):
        yield portrait
    elif last is not None:
        printer.write(f"{last!r}\n")


@contextmanager
def surroundings(module: ModuleType, printer: Printer) -> Iterator[None]:
    """Make the code the main program, then put back what reporting on it relies on."""
    streams = {name: getattr(sys, name) for name in ("stdin", *STREAMS)}
    kept = [
        (vars(builtins), vars(builtins).copy()),
        (vars(sys), streams),
        (sys.modules, {"__main__": sys.modules["__main__"]}),
    ]
    vars(builtins)["input"] = refuse_input
    vars(sys).update(dict.fromkeys(STREAMS, printer), stdin=io.StringIO())
    sys.modules["__main__"] = module
    try:
        yield
    finally:
        for place, contents in kept:
            place.update(contents)


def refuse_input(prompt: object = "") -> NoReturn:
    raise EOFError("A cell cannot ask with input(). Put the answer in the code, like km = 5.")
