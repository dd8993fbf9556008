"""What a model writes as it trains, and how much of that it has copied."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from ...language.writing import carry_on
from ...ui.slicing import Work
from .voice import Voice

LETTERS, TEMPERATURE = 240, 0.8
COPIED = 32  # letters in a row: a speaker's name and a common word or two are shorter
STRIDE = 8


class Sample(NamedTuple):
    text: str
    copies: Sequence[Sequence[int]]  # the start and end of each stretch that was copied

    @property
    def copied_share(self) -> float:
        return sum(end - start for start, end in self.copies) / max(len(self.text), 1)


class Hasty(NamedTuple):
    """Once its context is full it drops half at a stroke, so that the rest need be read only once.

    Sliding along by one token would take nearly three times as long, and training would wait.
    """

    voice: Voice

    def chances(self, tokens: Sequence[int]) -> list[float]:
        stroke, excess = self.voice.context // 2 or 1, max(len(tokens) - self.voice.context, 0)
        return self.voice.chances(tokens[stroke * math.ceil(excess / stroke) :])


def write_sample(voice: Voice, source: str) -> Work[Sample]:
    """The die's luck is always the same, so two samples differ only by what was learned."""
    tokens: list[int] = []
    letters = 0
    for token in carry_on(Hasty(voice), voice.opening(), TEMPERATURE, seed=1):
        tokens.append(token)
        letters += max(len(voice.tokenizer.decode([token])), 1)
        if letters >= LETTERS:
            break
        yield None
    text = "".join(voice.spell(tokens)).strip("\n")
    return Sample(text, (yield from find_copies(text, source)))


def find_copies(text: str, source: str) -> Work[list[list[int]]]:
    copies: list[list[int]] = []
    start = 0
    while (end := start + COPIED) <= len(text):
        yield None
        if text[start + STRIDE : end] not in source:  # which rules out the next starts too
            start += STRIDE + 1
        elif (found := source.find(text[start:end])) < 0:
            start += 1
        else:
            while end < len(text) and (further := source.find(text[start : end + 1], found)) >= 0:
                end, found = end + 1, further
            copies.append([start, end])
            start = end
    return copies
