"""Products of two-digit numbers, with and without a calculator."""

from collections.abc import Callable, Iterator
from functools import cache, partial
from itertools import product
from operator import mul
from random import Random
from re import fullmatch
from typing import NamedTuple

from ...engine.layers import SKIP
from ...engine.training import Point
from ...language.rewards import padded
from ...language.tokenizer import Letters
from ...ui.slicing import Work
from ..school import END, School, Stage, Writer

LETTERS = Letters(list("¶0123456789×=[]→"))
CONTEXT = 23
NUMBERS = range(10, 100)
HELD_BACK = 100
FAULT = 100  # what a broken calculator adds

Pair = tuple[int, int]


class Reply(NamedTuple):
    request: str  # what the model wrote for the calculator, if anything
    pasted: str
    answer: str


@cache
def pairs() -> tuple[list[Pair], list[Pair]]:
    """Some to learn from, and some held back, which it never sees either way round."""
    every = list(product(NUMBERS, NUMBERS))
    Random(0).shuffle(every)
    held_back = set(every[:HELD_BACK])
    return [p for p in every[:4000] if not held_back & {p, p[::-1]}], sorted(held_back)


def examples(has_calculator: bool, random: Random) -> Iterator[Point]:
    for a, b in pairs()[0]:
        request, pasted = (f"[{a}×{b}]", f"{a * b}→") if has_calculator else ("", "")
        prompt, reply = LETTERS.encode(f"{a}×{b}="), LETTERS.encode(f"{request}{pasted}{a * b}¶")
        tokens, labels = padded(prompt, reply, CONTEXT)
        start = len(prompt) - 1 + len(request)
        labels[start : start + len(pasted)] = [SKIP] * len(pasted)  # it never has to guess these
        yield tokens, labels


ALONE = Stage("alone", 600, 0.005, "", partial(examples, False), 32)
WITH_TOOL = Stage("tool", 600, 0.005, "", partial(examples, True), 32)


def broken(a: int, b: int) -> int:
    return a * b + FAULT


def ask(writer: Writer, a: int, b: int, calculator: Callable[[int, int], int] = mul) -> Reply:
    """Let the model write. If it asks for a product, paste that in, and let it go on."""

    def write(text: str) -> str:
        ends = [END, *LETTERS.encode("]")]
        return LETTERS.decode(writer.likeliest(LETTERS.encode(text), ends)).removesuffix("¶")

    question = f"{a}×{b}="
    written = write(question)
    if not (request := fullmatch(r"\[(\d\d)×(\d\d)]", written)):
        return Reply("", "", written)
    pasted = f"{calculator(int(request[1]), int(request[2]))}→"
    return Reply(written, pasted, write(question + written + pasted))


def examine(school: School, stage: Stage) -> Work[float]:
    writer, right = (yield from school.ready_writer(stage)), 0
    for a, b in pairs()[1]:
        right += ask(writer, a, b).answer == str(a * b)
        yield None
    return right / HELD_BACK
