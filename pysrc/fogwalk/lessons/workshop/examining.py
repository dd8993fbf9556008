"""Checks one student's steps afresh, inside a worker. It prints a line before and after each."""

import io
import json
import sys
from collections.abc import Mapping
from contextlib import redirect_stderr, redirect_stdout
from pkgutil import resolve_name
from types import ModuleType

from ...cells.running import evaluate
from .step import Step
from .steps import MARKED, built_on


async def examine(
    theirs: Mapping[str, str], settled: Mapping[str, str], ours: Mapping[str, str]
) -> None:
    """`settled` is the code to build on, for each step that is not to be checked.

    Ours stands in for a step that fails, so that one mistake costs one mark.
    """
    in_use = {**settled}
    for step in (step for step in MARKED if step.key in theirs):
        print(json.dumps([step.key, None]))
        fault = await fault_in(step, in_use | {step.key: theirs[step.key]})
        in_use[step.key] = ours.get(step.key, theirs[step.key]) if fault else theirs[step.key]
        print(json.dumps([step.key, fault[:100]]))


async def fault_in(step: Step, codes: Mapping[str, str]) -> str:
    check = resolve_name(step.example.check)
    module = sys.modules["handed_in"] = ModuleType("handed_in")
    try:
        with redirect_stdout(io.StringIO()), redirect_stderr(io.StringIO()):
            for each in *built_on(step), step:
                await evaluate(codes[each.key], vars(module))
            check(vars(module))
    except BaseException as error:
        return str(error) or type(error).__name__
    return ""
