"""A small GPT reads the book of dragons, and is then tuned on questions with their answers."""

from typing import NamedTuple

from ...compiler import Trainer
from ...engine import Adam, WarmThenCool
from ...language.gpt import GPT
from ...language.reading import Reader
from ...training.run import Run
from ...ui.slicing import Work, until
from . import dragons

READING_STEPS, TUNING_STEPS = 600, 120
LONGEST_REPLY = 12  # words


class Reply(NamedTuple):
    text: str
    chance: float  # of the word that it was least sure of


class Schooling:
    def __init__(self, seed: int = 0) -> None:
        self.book, self.seed = dragons.book(), seed
        self.words = dragons.vocabulary(self.book)
        self.gpt = GPT(self.words, dragons.CONTEXT, width=32, blocks=2, heads=2, seed=seed)
        self.runs: dict[str, Run] = {}

    def run_for(self, stage: str) -> Run:
        """Each sets out from the model as the stage before has left it."""
        if stage not in self.runs:
            is_reading = stage == "read"
            self.runs[stage] = Run(self.gpt, self.reading if is_reading else self.tuning)
            self.runs[stage].goal = READING_STEPS if is_reading else TUNING_STEPS
        return self.runs[stage]

    def reading(self) -> Trainer:
        points = [dragons.point([], self.words.encode(paragraph)) for paragraph in self.book]
        pace = WarmThenCool(READING_STEPS, warm_up=30)
        optimizer = Adam(self.gpt.parameters(), 0.005, schedule=pace, clip=1.0)
        return Trainer(self.gpt, points, optimizer, batch_size=16, seed=self.seed)

    def tuning(self) -> Trainer:
        """The same loop, the same loss and the same knobs. Only the examples differ."""
        points = [dragons.point(*map(self.words.encode, pair)) for pair in dragons.conversations()]
        return Trainer(self.gpt, points, Adam(self.gpt.parameters(), 0.001))

    def replies(self) -> Work[dict[str, Reply]]:
        """To every prompt that the reader can put together, always taking the likeliest word."""
        reader, replies = Reader(self.gpt), {}
        yield from until(reader.one_token.prepare)
        for prompt in (
            form.format(d) for form in dragons.PROMPTS.values() for d in dragons.DRAGONS
        ):
            given, words, least = [0, *self.words.encode(prompt)], list[int](), 1.0
            while len(words) < LONGEST_REPLY:
                chances = reader.chances(given + words)
                if not (word := chances.index(max(chances))):
                    break
                words, least = [*words, word], min(least, chances[word])
            replies[prompt] = Reply(self.words.decode(words), least)
            yield None
        return replies
