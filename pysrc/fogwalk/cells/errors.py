"""An exception, told in terms of the reader's own lines."""

import re
from traceback import TracebackException, walk_tb

from ..compiler import TraceError

FILENAME = "<cell>"
MOST_PLACES = 6
LONGEST_LINE, LONGEST_MESSAGE = 300, 2_000

# Each pattern sees Python's message, and then on a new line the code that caused it.
ADVICE = {
    r"^RecursionError": "A function keeps calling itself. Give it a case in which it stops.",
    r"^MemoryError": "The code used up the memory that a cell may have. Does a list grow for ever?",
    r"^\w+Error.*'ellipsis'": "There is still a `...` to fill in.",
    r"^FileNotFoundError": "A cell can open a file of My work whose name is in its code, in "
    "quotes. Has the cell that saves it been run to its end?",
    r"^ModuleNotFoundError": "A cell can import fogwalk and most of Python's standard library.",
    r"^(Indentation|Tab)Error": "Lines in one block must start with the same number of spaces: "
    "four more than the line with the colon. Type them, or press Ctrl+] and Ctrl+[ to move a line.",
    r"^TypeError.*real number.*Value": "`math` works on plain numbers. A Value has `x.exp()`, "
    "`x.log()`, `x.tanh()`, `x.sigmoid()` and `x.relu()`, and its plain number is `x.data`.",
    r"^TypeError.*real number, not list": "That function takes one number at a time. To use it on "
    "a whole list, write `[exp(x) for x in scores]`.",
    r"^TypeError.* for \^": "Python writes a power with two stars: `x ** 2`, not `x ^ 2`.",
    r"^SyntaxError: invalid character": "Python knows only the signs of the keyboard: `*` for "
    "times, `-` for minus, `/` for divide, `** 2` for a square, and straight quotes.",
    r"^SyntaxError: invalid decimal literal": "To multiply, write a star: `3 * x`, not `3x`.",
    r"^SyntaxError: '.' was never closed|^SyntaxError: unmatched": "Brackets come in pairs. Count "
    "those that open and those that close.",
    r"^SyntaxError: invalid syntax.*\nreturn [^=(]*=": "`return` hands back whatever follows it, "
    "so it needs no `=`. Keep only the working, as in `return a - b`.",
    r"^SyntaxError: invalid syntax.*\n.*[\w)] x [\w(]": "Python writes times as a star: `a * b`.",
    r"^SyntaxError: invalid syntax": "Python cannot read that line. Look for something missing, "
    "such as a `*` between two numbers, or for a space inside a name or inside `**`.",
    r"^TypeError: '(int|float|Value)' object is not callable": "A number takes no brackets after "
    "it. Write `x.grad`, not `x.grad()`, and `3 * (x)`, not `3(x)`.",
    r"^(Name|Attribute)Error.*'\w*(slope|gradient|grad)\w*'(?<!attribute 'grad')": "A Value keeps "
    "its slope in `.grad`, once `backward` has run. So the slope of `weight` is `weight.grad`.",
    r"^AttributeError: '(int|float)' object has no attribute '(data|grad|backward)'": "That is a "
    "plain number, and only a Value has `.data` and `.grad`. To turn a knob and keep it a Value, "
    "change its number: `fee.data = fee.data - …`, not `fee = fee.data - …`.",
    r"^(Name|Attribute)Error.*'back\w*'": "To find the slopes, write `loss.backward()`, on the one "
    "Value that is the loss.",
    r"^TypeError: A Value holds a number.*not a Value": "`.data` must stay a plain number. Work it "
    "out from `x.data` and `x.grad`, not from `x` itself.",
    r"^TypeError.*('tuple'|multiply sequence)": "Is there a comma in a number? Python writes a "
    "tenth as `0.1`. Or is that a whole list, where one of its numbers was meant?",
    r"^(Name|UnboundLocal)Error": "A name means nothing until a line above gives it a value. Check "
    "its spelling, or put a number in its place.",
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
        message = re.sub(r"(?<=')/tmp/tmp\w+/", "", message)  # and the cell's own folder

    told, line = [], ""
    for number, function in list(dict.fromkeys(places))[-MOST_PLACES:]:
        inside = f", in {function}" if function.isidentifier() else ""
        line = lines[number - 1].strip() if 0 < (number or 0) <= len(lines) else ""
        told.append(f"On line {number}{inside}:\n    {line}"[:LONGEST_LINE])
    evidence = f"{message[:LONGEST_MESSAGE]}\n{line[:LONGEST_LINE]}"
    advice = next((words for sign, words in ADVICE.items() if re.match(sign, evidence)), advice)
    return "\n".join([*told, message[:LONGEST_MESSAGE]]), advice
