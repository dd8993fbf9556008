"""Runs a cell's code, and reports what happens as lines of JSON. This is the worker's side."""

import ast
import builtins
import io
import linecache
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stdout
from inspect import CO_COROUTINE
from json import dumps
from pkgutil import resolve_name
from types import ModuleType
from typing import NoReturn

from ..draw import portraits
from ..draw.portraits import series
from ..engine import Value
from ..engine.showing import Losses
from . import graph
from .errors import FILENAME, explain
from .example import Mistake, Names
from .printing import Printer, Repeat

Report = list[object]
SPARE_MEMORY = 4_000_000  # bytes, given back so that running out of memory can still be reported
STREAMS = ("stdout", "stderr", "__stdout__", "__stderr__")


async def run(
    code: str, check: str, send: Callable[[str], None], repeat: Repeat = lambda task: None
) -> None:
    """Run `code`, then its example's `check`. It may leave the interpreter in any state."""

    def report(*parts: object) -> None:
        send(dumps(parts))

    printer = Printer(report, repeat)
    module = ModuleType("__main__")
    results: list[Report] = []
    spare = bytearray(SPARE_MEMORY)
    examine = resolve_name(check) if check else None  # before the code can spoil importing
    report("running")
    try:
        with surroundings(module, printer):
            last, line = await evaluate(code, vars(module))
            results += show(last, line, vars(module), printer)
            with redirect_stdout(io.StringIO()):  # our own calls of their functions stay quiet
                verdict = examine and examine(vars(module))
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
        results.append(["error", *explain(error, code)])
        ending = "failed"
    printer.catch_up()
    for result in results:
        report(*result)
    report("ended", ending)


async def evaluate(code: str, names: Names) -> tuple[object, str]:
    """Run the code. If its last line has a value, give that, and the line."""
    linecache.cache[FILENAME] = (len(code), None, code.splitlines(keepends=True), FILENAME)
    statements = ast.parse(code, FILENAME)
    last: ast.expr = ast.Constant(None, lineno=1, col_offset=0)
    if statements.body and isinstance(ending := statements.body[-1], ast.Expr):
        last = ending.value
        statements.body.pop()
    flags = ast.PyCF_ALLOW_TOP_LEVEL_AWAIT
    body = compile(statements, FILENAME, "exec", flags)
    for part in body, compile(ast.Expression(last), FILENAME, "eval", flags):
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
