"""A model as it stood at one step, to ask for chances while training moves on."""

import math
from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple

from ...compiler import flat
from ...language.gpt import GPT
from ...language.reading import Reader
from ...language.stages import Stages
from ...language.tokenizer import Tokenizer
from ...language.writing import opening
from ...ui.slicing import Work, until


class Voice(NamedTuple):
    reader: Reader  # these two are shared by all of a model's voices, so as to compile once
    stages: Stages
    knobs: bytes
    steps: int

    @staticmethod
    def of(gpt: GPT, steps: int) -> "Voice":
        return Voice(Reader(gpt), Stages(gpt, ["chances"]), flat(gpt.parameters()).tobytes(), steps)

    def prepare(self) -> Work[None]:
        yield from until(self.reader.prepare)
        yield from until(self.stages.prepare)

    @property
    def tokenizer(self) -> Tokenizer:
        return self.reader.model.tokenizer

    @property
    def context(self) -> int:
        return self.reader.model.context

    def chances(self, tokens: Sequence[int]) -> list[float]:
        if self.reader.numbers is not self.knobs:
            self.reader.load(self.knobs)
        return self.reader.chances(tokens)

    def surprises(self, tokens: Sequence[int]) -> list[float]:
        """At each token after the first. A long text is read in passages that overlap by half."""
        self.stages.load(self.knobs)
        kinds, found = len(self.tokenizer), list[float]()
        while len(found) < len(tokens) - 1:
            start = max(len(found) - self.context // 2, 0)
            passage = tokens[start : start + self.context + 1]
            chances = self.stages(passage[:-1])["chances"].numbers
            places = range(len(found) - start, len(passage) - 1)
            found += [surprise(chances[at * kinds + passage[at + 1]]) for at in places]
        return found

    def unknown(self, text: str) -> list[str]:
        return self.tokenizer.unknown(self.tokenizer.with_known_quotes(text))

    def encode(self, text: str) -> list[int]:
        """Without any letters that it has no token for."""
        left_out = dict.fromkeys(map(ord, self.unknown(text)))
        return self.tokenizer.encode(self.tokenizer.with_known_quotes(text).translate(left_out))

    def opening(self, prompt: str = "") -> list[int]:
        return self.encode(prompt) or opening(self.tokenizer, "")

    def spell(self, tokens: Sequence[int]) -> list[str]:
        """Each token's text. A character that takes several tokens goes with the last of them."""
        return list(islice(self.tokenizer.spell(tokens), len(tokens)))


def surprise(chance: float) -> float:
    return -math.log(max(chance, 1e-38))
