"""Made-up stories that name three animals with a colour each, and then ask for one's colour."""

import re
from array import array
from functools import cache
from itertools import permutations
from random import Random

from ...engine.texts import Passages, passages
from ...language.tokenizer import Words

COLOURS = "red", "green", "blue", "pink", "gold", "grey"
ANIMALS = "fox", "hen", "owl", "cat", "dog", "pig"
DEEDS = "ran", "sat", "ran by", "sat down", "ate a pie"
QUESTION = "what colour is the"
END = "\n"  # follows the answer, as many times as it takes to fill the context
WORDS = (END, *COLOURS, *ANIMALS, *dict.fromkeys(" ".join([*DEEDS, ".", QUESTION]).split()))
TOKENIZER = Words(WORDS)
TOKEN = TOKENIZER.numbers

CONTEXT = 26  # the longest story, without its answer
LEARNED, HELD = 8192, 600
FIRST = "a red fox ran by . a green hen sat . a blue owl ate a pie . what colour is the fox"

Story = bytes  # a token to a byte, with the answer last


@cache
def stories() -> tuple[list[Story], list[Story]]:
    """Those to learn from, and those held back. No two are alike."""
    random, encode = Random(0), TOKENIZER.encode
    question, deeds = bytes(encode(QUESTION)), [bytes(encode(f"{deed} .")) for deed in DEEDS]
    tried = (LEARNED + HELD) * 11 // 10  # a few will be repeats
    colours, animals = (
        random.choices(list(permutations(encode(" ".join(words)), 3)), k=tried)
        for words in (COLOURS, ANIMALS)
    )
    done = iter(random.choices(deeds, k=3 * tried))

    def story(colours: tuple[int, ...], animals: tuple[int, ...], asked: int) -> Story:
        told = [bytes((TOKEN["a"], colours[n], animals[n])) + next(done) for n in range(3)]
        return b"".join([*told, question, bytes((animals[asked], colours[asked]))])

    made = list(dict.fromkeys(map(story, colours, animals, random.choices(range(3), k=tried))))
    return made[HELD : HELD + LEARNED], made[:HELD]


def padded(tokens: bytes, length: int) -> bytes:
    return tokens.ljust(length, bytes([TOKEN[END]]))


def as_passages(some: list[Story]) -> Passages:
    text = b"".join([padded(story, CONTEXT + 1) for story in some])
    return passages(array("B", text), CONTEXT, step=CONTEXT + 1)


def distance_of(story: Story) -> int:
    """How many words back from the answer it was first given."""
    return len(story) - 1 - story.index(story[-1])


def words_of(tokens: bytes) -> list[str]:
    return [WORDS[token] for token in tokens]


def hue(word: str) -> str:
    """The CSS classes that underline a colour's name in that colour."""
    return f"hue {word}" if word in COLOURS else ""


def is_well_formed(text: str) -> bool:
    """Whether it has a story's shape, whatever its answer."""
    colour, animal, deed = (f"({'|'.join(words)})" for words in (COLOURS, ANIMALS, DEEDS))
    shape = rf"(a {colour} {animal} {deed} \. ){{2,4}}{QUESTION} {animal} {colour}"
    return bool(re.fullmatch(shape, text))
