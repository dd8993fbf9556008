"""A made-up world small enough to know by heart: what is true in it, and what is written."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from ...language.tokenizer import Tokenizer, Words

Point = tuple[list[int], list[int]]

CONTEXT = 20
END = "¶"  # closes a paragraph
IGNORED = -1  # as an answer, this leaves a guess out of the loss


class Topic(NamedTuple):
    question: str
    statement: str
    choices: tuple[str, ...]


TOPICS = {
    "home": Topic(
        "Where does {} live?", "It lives in the {}.", ("marsh", "forest", "tower", "cave", "mill")
    ),
    "food": Topic("What does {} eat?", "It eats {}.", ("plums", "eels", "coal", "honey", "toast")),
}
COACHED = ("Ash", "Bramble", "Cinder", "Dusk", "Ember", "Flint")  # tuning asks about these
UNCOACHED = ("Gale", "Hazel", "Ivy", "Juniper")
STRANGERS = ("Kestrel", "Lark")  # the book asks about these, and never says a thing about them
KNOWN = COACHED + UNCOACHED
DRAGONS = KNOWN + STRANGERS
OPENINGS = ("{} is a dragon.", "Here comes {}.", "We saw {} fly.", "We all like old {}.")
PROMPTS = {name: topic.question for name, topic in TOPICS.items()} | {"story": OPENINGS[0]}


def fact(dragon: str, topic: str) -> str | None:
    if dragon in STRANGERS:
        return None
    number, choices = DRAGONS.index(dragon), TOPICS[topic].choices
    return choices[(number if topic == "home" else 2 * number + number // 5) % len(choices)]


def question(dragon: str, topic: str) -> str:
    return TOPICS[topic].question.format(dragon)


def statement(topic: str, word: str | None) -> str:
    return TOPICS[topic].statement.format(word)


def paragraph(random: Random) -> str:
    """A few sentences about one dragon, or a few questions. No question is ever answered."""
    if random.random() < 0.25:
        asked = [(random.choice(DRAGONS), random.choice([*TOPICS])) for _ in range(3)]
        return " ".join(question(*each) for each in asked)
    dragon = random.choice(KNOWN)
    facts = [statement(topic, fact(dragon, topic)) for topic in random.sample([*TOPICS], 2)]
    return " ".join([random.choice(OPENINGS).format(dragon), *facts])


def book(paragraphs: int = 2000) -> list[str]:
    random = Random(0)
    return [paragraph(random) for _ in range(paragraphs)]


def conversations() -> list[tuple[str, str]]:
    return [(question(d, t), statement(t, fact(d, t))) for d in COACHED for t in TOPICS]


def vocabulary(book: Sequence[str]) -> Words:
    return Words([END, *Tokenizer.words(" ".join(set(book))).numbers])


def point(given: Sequence[int], to_guess: Sequence[int]) -> Point:
    """Only the guesses at `to_guess`, and at the END after it, count toward the loss."""
    tokens, answers = [0, *given, *to_guess], [*[IGNORED] * len(given), *to_guess, 0]
    padding = CONTEXT - len(tokens)
    return tokens + [0] * padding, answers + [IGNORED] * padding
