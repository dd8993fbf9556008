"""The tokens whose embeddings point most nearly the same way as a word's, or a sum of words'."""

import math
import re
from collections.abc import Iterator, Sequence
from functools import cached_property
from heapq import nlargest
from typing import Any

from ...compiler import ArrayEvaluator
from ...engine import Value
from ...language.llama import Llama

NEAREST, AT_ONCE = 10, 512
TERM = re.compile(r"([+−-]?)\s*([^\s+−-]+)")


class WordMap:
    """All embeddings lean one way, so angles are taken from their mean, and not from zero."""

    def __init__(self, llama: Llama) -> None:
        self.tokenizer, self.table, self.width = llama.tokenizer, llama.embeddings, llama.width
        shapes = [(AT_ONCE,), (AT_ONCE, 1), (self.width,), (self.width,)]
        self.measure = ArrayEvaluator(self.of_some, shapes)
        self.zero = [0.0] * self.width

    def of_some(self, tokens: Any, weights: Any, origin: Any, toward: Any) -> list[Value]:
        """The weighted sum of some tokens' vectors, and how far each leans `toward` another."""
        rows = self.table[tokens] - origin
        lengths = ((rows * rows).sum(-1) + 1e-12).sqrt()
        return [(rows * weights).sum(0), (rows * toward).sum(-1) / lengths]

    def of_all(
        self, tokens: Sequence[int], weights: Sequence[float], origin: Any, toward: Any
    ) -> tuple[list[float], list[float]]:
        total, leans = self.zero, list[float]()
        for start in range(0, len(tokens), AT_ONCE):
            some, padding = tokens[start : start + AT_ONCE], [0] * AT_ONCE
            column = [[weight] for weight in [*weights[start : start + len(some)], *padding]]
            part, lean = self.measure([*some, *padding][:AT_ONCE], column[:AT_ONCE], origin, toward)
            total = [a + b for a, b in zip(total, part.numbers, strict=True)]
            leans += lean.numbers[: len(some)]
        return total, leans

    @cached_property
    def mean(self) -> list[float]:
        count = len(self.tokenizer)
        return self.of_all(range(count), [1 / count] * count, self.zero, self.zero)[0]

    def nearest(self, text: str) -> Iterator[Any]:
        """How each word is cut, and then the nearest tokens with their angles in degrees."""
        terms = [(sign, self.tokenizer.encode(f" {word}")) for sign, word in TERM.findall(text)]
        tokens = [token for _, cut in terms for token in cut]
        weights = [(1 if sign in "+" else -1) / len(cut) for sign, cut in terms for _ in cut]
        vector, _ = self.of_all(tokens, weights, self.mean, self.zero)
        if (length := math.hypot(*vector)) < 1e-4:
            raise ValueError("That points nowhere. Type a word, or a sum such as: cat + big")
        yield [list(map(self.tokenizer.show, cut)) for _, cut in terms]
        every = range(len(self.tokenizer))
        _, leans = self.of_all(every, [0] * len(every), self.mean, vector)
        for token in nlargest(NEAREST, every, key=leans.__getitem__):
            angle = math.acos(max(-1, min(leans[token] / length, 1)))
            yield self.tokenizer.show(token), round(math.degrees(angle))
