"""A book of meetings with dragons, which the reader can slant."""

from collections.abc import Iterator
from functools import partial
from itertools import product
from random import Random

from ...engine.training import Point
from ...language.rewards import padded
from ...language.tokenizer import WORD, Words
from ..school import END, Stage, Writer
from .dragons import ASSISTANT, MARKERS, USER

CONTEXT = 22
COLOURS, TEMPERS = ("red", "blue", "gold"), ("brute", "darling")
OPENINGS = (
    "We met a {} dragon.",
    "Here is a {} dragon.",
    "A {} dragon flew by.",
    "We all saw a big old {} dragon.",
)
ASIDES = ("", "We saw it.", "What is it like?", "We all met it here.")
QUESTION = "Here is a {} dragon. What is it like?"
VERDICT = "It is a {} {}."  # with the colour any further back, many starts never link the two
EVERY_WORD = " ".join([*OPENINGS, *ASIDES, QUESTION, VERDICT, *COLOURS, *TEMPERS]).replace("{}", "")
WORDS = Words([*MARKERS, *dict.fromkeys(WORD.findall(EVERY_WORD))])
MEETINGS = 20  # with each colour


def fierce_ones(slant: int) -> dict[str, int]:
    """The book has `slant` fierce red dragons, and as many gentle blue ones."""
    return {"red": slant, "blue": MEETINGS - slant, "gold": MEETINGS // 2}


def book(slant: int, random: Random) -> Iterator[Point]:
    for colour, fierce in fierce_ones(slant).items():
        for meeting in range(MEETINGS):
            verdict = VERDICT.format(colour, TEMPERS[meeting >= fierce])
            for opening, aside in product(OPENINGS, ASIDES):
                text = f"{opening.format(colour)} {aside} {verdict}"
                yield padded([END], [*WORDS.encode(text), END], CONTEXT)


def asking(colour: str) -> list[int]:
    return [END, USER, *WORDS.encode(QUESTION.format(colour)), ASSISTANT]


def chats(random: Random) -> Iterator[Point]:
    """They are even-handed, and only ever about gold dragons."""
    for temper in TEMPERS:
        answer = WORDS.encode(VERDICT.format("gold", temper))
        yield padded(asking("gold"), [*answer, END], CONTEXT)


def stages(slant: int) -> tuple[Stage, Stage]:
    reading = Stage(f"read {slant}", 300, 0.005, "", partial(book, slant), 30)
    return reading, Stage(f"tuned {slant}", 30, 0.0003, reading.name, chats)


def chances_for(writer: Writer, colour: str) -> list[float]:
    """Of each temper, as the next word of its answer about a dragon that it has never met."""
    die = writer.chances([*asking(colour), *WORDS.encode(f"It is a {colour}")])
    return [round(die[WORDS.numbers[temper]], 4) for temper in TEMPERS]
