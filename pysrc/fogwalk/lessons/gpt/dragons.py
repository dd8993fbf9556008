"""A made-up world small enough to know by heart: what is true in it, and what is written."""

from itertools import starmap
from random import Random
from typing import NamedTuple

from ...engine.layers import SKIP
from ...engine.training import Point
from ...language.tokenizer import Tokenizer, Words
from ...ui.slicing import Work
from ..school import END, School, Stage, Writer

CONTEXT, LONGEST_REPLY = 20, 12  # words


class Reply(NamedTuple):
    text: str
    chance: float  # of the word that it was least sure of


class Topic(NamedTuple):
    question: str
    statement: str
    choices: tuple[str, ...]


HOMES = ("marsh", "forest", "tower", "cave", "mill")
FOODS = ("plums", "eels", "coal", "honey", "toast")
TOPICS = {
    "home": Topic("Where does {} live?", "It lives in the {}.", HOMES),
    "food": Topic("What does {} eat?", "It eats {}.", FOODS),
}
COACHED = ("Ash", "Bramble", "Cinder", "Dusk", "Ember", "Flint")  # tuning asks about these
UNCOACHED = ("Gale", "Hazel", "Ivy", "Juniper")
STRANGERS = ("Kestrel", "Lark")  # the book asks about these, and never says a thing about them
KNOWN = COACHED + UNCOACHED
DRAGONS = KNOWN + STRANGERS
OPENINGS = ("{} is a dragon.", "Here comes {}.", "We saw {} fly.", "We all like old {}.")
PROMPTS = {name: topic.question for name, topic in TOPICS.items()} | {"story": OPENINGS[0]}
ALL_WORDS = " ".join(
    [*DRAGONS, *OPENINGS, *(" ".join([q, s, *words]) for q, s, words in TOPICS.values())]
)
WORDS = Words(["¶", *Tokenizer.words(ALL_WORDS.replace("{}", "")).numbers])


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


def new_school(seed: int = 0) -> School:
    return School(WORDS, CONTEXT, seed, heads=2)


def point(given: str, to_guess: str) -> Point:
    """Only the guesses at `to_guess`, and at the END after it, count toward the loss."""
    asked, said = WORDS.encode(given), WORDS.encode(to_guess)
    tokens, answers = [END, *asked, *said], [*[SKIP] * len(asked), *said, END]
    padding = CONTEXT - len(tokens)
    return tokens + [END] * padding, answers + [SKIP] * padding


# The same loop, the same loss and the same knobs. Only the examples differ.
READING = Stage("read", 600, 0.005, "", lambda _: (point("", text) for text in book()), 16)
TUNING = Stage("tuned", 120, 0.001, "read", lambda _: starmap(point, conversations()))


def replies_of(writer: Writer) -> Work[dict[str, Reply]]:
    """To every prompt that the reader can put together, always taking the likeliest word."""
    replies = {}
    for prompt in (form.format(dragon) for form in PROMPTS.values() for dragon in DRAGONS):
        given = [END, *WORDS.encode(prompt)]
        words = [word for word in writer.likeliest(given)[:LONGEST_REPLY] if word != END]
        chances = (writer.chances(given + words[:at])[word] for at, word in enumerate(words))
        replies[prompt] = Reply(WORDS.decode(words), min(chances, default=1.0))
        yield None
    return replies
