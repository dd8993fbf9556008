"""Checks one student's steps afresh, inside a worker. It prints a line before and after each."""

import io
import json
import sys
from collections.abc import Mapping
from contextlib import redirect_stderr, redirect_stdout
from pkgutil import resolve_name
from types import ModuleType

from ...cells.running import evaluate
from .exam import Exam
from .step import Step
from .steps import STEPS, built_on


async def examine(keys: list[str], codes: Mapping[str, str], seed: str) -> None:
    """`codes` has these steps, and all that they build on."""
    for key in keys:
        print(json.dumps([key, None]))
        print(json.dumps([key, await outcome(STEPS[key], codes, seed)]))


async def outcome(step: Step, codes: Mapping[str, str], seed: str) -> str | list[float]:
    """What is wrong with it, or else its numbers in the exam."""
    check = resolve_name(step.example.check)
    module = sys.modules["handed_in"] = ModuleType("handed_in")
    try:
        with redirect_stdout(io.StringIO()), redirect_stderr(io.StringIO()):
            for each in *built_on(step), step:
                await evaluate(codes[each.key], vars(module))
            check(vars(module))
            return [round(float(x), 5) for x in getattr(Exam(vars(module), seed), step.key)()]
    except BaseException as error:
        return str(error)[:100] or type(error).__name__
