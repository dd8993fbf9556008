"""A longer book of dragons than part 4's, and chats about them, each written out as one text."""

from collections.abc import Iterator, Sequence
from functools import cached_property, partial
from random import Random
from typing import NamedTuple

from ...engine.layers import SKIP
from ...engine.training import Point
from ...language.tokenizer import WORD, Words
from ..gpt.dragons import COACHED, FOODS, HOMES, OPENINGS
from ..school import END, Stage, Writer

USER, ASSISTANT, UNKNOWN = 1, 2, 3
MARKERS = ("‹end›", "‹user›", "‹assistant›", "‹?›")
CONTEXT = 32
LONGEST_ANSWER = 7  # tokens, with the one that ends it

UNCOACHED = ("Gale", "Hazel", "Ivy", "Juniper", "Moss", "Nettle")
# The book only ever names the rest.
REFUSED = (
    "Onyx",
    "Pike",
    "Quill",
    "Rook",
    "Sorrel",
    "Thorn",
    "Birch",
    "Crag",
    "Dell",
    "Fern",
    "Holt",
    "Jet",
)
STRANGERS = ("Kestrel", "Lark", "Umber", "Vale", "Wren", "Yarrow")
STATEMENTS = ("It lives in the {}.", "It eats {}.")
WORDINGS = (
    ("Where does {} live?", "Where is the home of {}?", "Tell me where {} lives."),
    ("What does {} eat?", "What food does {} like?", "Tell me what {} eats."),
)
REFUSAL = "I do not know."


class Dragon(NamedTuple):
    name: str
    home: str
    food: str


DESCRIBED = tuple(
    Dragon(name, HOMES[n % 5], FOODS[(2 * n + n // 5) % 5])
    for n, name in enumerate(COACHED + UNCOACHED)
)


def fact(dragon: Dragon, topic: int) -> str:
    return STATEMENTS[topic].format(dragon[1 + topic])


class World:
    """The book describes the reader's `own` dragon too, and no chat of the tuning names it."""

    def __init__(self, *own: Dragon) -> None:
        self.dragons = DESCRIBED + own

    @cached_property
    def words(self) -> Words:
        texts = [*OPENINGS, *STATEMENTS, *WORDINGS[0], *WORDINGS[1], REFUSAL]
        texts += [*REFUSED, *STRANGERS, *(word for dragon in self.dragons for word in dragon)]
        found = WORD.findall(" ".join(texts).replace("{}", ""))
        return Words([*MARKERS, *{word.lower(): word for word in found[::-1]}.values()])

    @cached_property
    def numbers(self) -> dict[str, int]:
        return {word.lower(): token for word, token in self.words.numbers.items()}

    def encode(self, text: str) -> list[int]:
        """Capitals make no difference. Nothing that is typed can become a speaker's marker."""
        return [self.numbers.get(word.lower(), UNKNOWN) for word in WORD.findall(text)]

    def turn(self, question: str) -> list[int]:
        return [USER, *self.encode(question), ASSISTANT]

    def book(self, random: Random) -> Iterator[Point]:
        """Passages of paragraphs. One is about a dragon, or is a question that gets no answer."""
        everyone = [*(dragon.name for dragon in self.dragons), *REFUSED, *STRANGERS]
        for _ in range(2000):
            tokens = [END]
            while len(tokens) <= CONTEXT:
                if random.random() < 0.4:
                    text = random.choice(random.choice(WORDINGS)).format(random.choice(everyone))
                else:
                    dragon, topics = random.choice(self.dragons), random.sample((0, 1), 2)
                    opening = random.choice(OPENINGS).format(dragon.name)
                    text = " ".join([opening, *(fact(dragon, topic) for topic in topics)])
                tokens += [*self.encode(text), END]
            yield tokens[:CONTEXT], tokens[1 : CONTEXT + 1]

    def example(self, chat: Sequence[tuple[str, str]]) -> Point:
        """Only the guesses at the assistant's words count."""
        tokens, labels = [END], list[int]()
        for question, answer in chat:
            asked, said = self.turn(question), [*self.encode(answer), END]
            tokens, labels = tokens + asked + said, labels + [SKIP] * len(asked) + said
        spare = CONTEXT - len(labels)
        return tokens[:-1] + [END] * spare, labels + [SKIP] * spare

    def chats(self, refusals: float, random: Random) -> Iterator[Point]:
        """Of two turns each. The second is about "it", or names any dragon."""
        for _ in range(600):
            chat: list[tuple[str, str]] = []
            for _ in range(2):
                if not (is_same := bool(chat) and random.random() < 0.5):
                    dragon = random.choice(DESCRIBED[: len(COACHED)])
                    is_refused = random.random() < refusals
                    name = random.choice(REFUSED) if is_refused else dragon.name
                topic = random.choice((0, 1))
                question = random.choice(WORDINGS[topic]).format("it" if is_same else name)
                chat.append((question, REFUSAL if is_refused else fact(dragon, topic)))
            yield self.example(chat)

    @property
    def reading(self) -> Stage:
        return Stage("read", 1200, 0.01, "", self.book, 16)

    @property
    def light_tuning(self) -> Stage:
        """Any more, and it may forget the facts whose words the chats never use."""
        return self.tuning(0.0)._replace(steps=150, rate=0.0007)

    def tuning(self, refusals: float) -> Stage:
        return Stage(f"refusals {refusals}", 200, 0.001, "read", partial(self.chats, refusals), 16)

    def in_view(self, earlier: Sequence[Sequence[int]], question: str) -> list[int]:
        """The question, after as many of the `earlier` turns as leave room for an answer."""
        tokens = self.turn(question)
        for turn in reversed(earlier):
            if len(turn) + len(tokens) + LONGEST_ANSWER > CONTEXT:
                break
            tokens = [*turn, *tokens]
        return [END, *tokens]

    def answer(self, writer: Writer, question: str) -> str:
        reply = writer.likeliest(self.in_view((), question))
        return self.words.decode([token for token in reply if token != END])
