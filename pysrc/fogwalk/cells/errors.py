"""An exception, told in terms of the reader's own lines."""

import re
from traceback import TracebackException, walk_tb

from ..compiler.symbols import TraceError

FILENAME = "<cell>"
MOST_PLACES = 6
LONGEST_LINE, LONGEST_MESSAGE = 300, 2_000

ADVICE = {
    r"^RecursionError": "A function keeps calling itself. Give it a case in which it stops.",
    r"^MemoryError": "The code used up the memory that a cell may have. Does a list grow for ever?",
    r"^ModuleNotFoundError": "A cell can import fogwalk and most of Python's standard library.",
    r"^(Indentation|Tab)Error": "Lines in one block must start with the same number of spaces.",
    r"^TypeError.*real number.*Value": "`math` works on plain numbers. A Value has `x.exp()`, "
    "`x.log()`, `x.tanh()`, `x.sigmoid()` and `x.relu()`, and its plain number is `x.data`.",
}


def explain(error: BaseException, code: str) -> tuple[str, str]:
    """Where it happened and what Python says, then any advice of ours."""
    lines = code.split("\n")
    frames = [(f.f_code, number) for f, number in walk_tb(error.__traceback__)]
    places = [(number, f.co_name) for f, number in frames if f.co_filename == FILENAME]
    advice = ""
    if isinstance(error, SyntaxError) and error.filename == FILENAME:
        places.append((error.lineno or 1, ""))
        message = f"{type(error).__name__}: {error.msg}"
    elif isinstance(error, TraceError):
        message, advice = "TraceError: this cannot be compiled.", str(error)
    else:
        message = "".join(TracebackException.from_exception(error).format_exception_only())
        message = re.sub(r" \(/\S+\.pyc?\)", "", message.strip())  # where a module is installed

    told = []
    for number, function in list(dict.fromkeys(places))[-MOST_PLACES:]:
        inside = f", in {function}" if function.isidentifier() else ""
        line = lines[number - 1].strip() if 0 < (number or 0) <= len(lines) else ""
        told.append(f"On line {number}{inside}:\n    {line}"[:LONGEST_LINE])
    advice = next((words for sign, words in ADVICE.items() if re.match(sign, message)), advice)
    return "\n".join([*told, message[:LONGEST_MESSAGE]]), advice
