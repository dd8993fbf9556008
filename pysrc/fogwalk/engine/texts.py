"""A text as points to learn from."""

from array import array
from bisect import bisect
from collections.abc import Collection, Iterable, Sequence
from itertools import accumulate
from typing import Any


class Passages(Sequence[tuple[list[int], list[int]]]):
    """Each is `context` tokens, with the token that follows each of them as the answer.

    They are cut when they are asked for, so a million of them take no more room than the text.
    That is kept in float32, as compiled code reads it. Giving the `kinds` of token that it may hold
    saves going through it all.
    """

    def __init__(
        self,
        tokens: "array[float]",
        context: int,
        starts: Sequence[int],
        kinds: Collection[float] = (),
    ) -> None:
        self.tokens, self.context, self.starts, self.kinds = tokens, context, starts, kinds

    def __len__(self) -> int:
        return len(self.starts)

    def __getitem__(self, index: Any) -> Any:
        if isinstance(index, slice):
            return Passages(self.tokens, self.context, self.starts[index], self.kinds)
        start = self.starts[index]
        passage = list(map(int, self.tokens[start : start + self.context + 1]))
        return passage[:-1], passage[1:]


class Chain(Sequence[int]):
    """Several ranges end to end, without a list of their numbers."""

    def __init__(self, ranges: Sequence[range]) -> None:
        self.ranges, self.edges = ranges, list(accumulate(map(len, ranges), initial=0))

    def __len__(self) -> int:
        return self.edges[-1]

    def __getitem__(self, index: Any) -> Any:
        place = range(len(self))[index]
        if isinstance(place, range):
            return [self[each] for each in place]
        which = bisect(self.edges, place) - 1
        return self.ranges[which][place - self.edges[which]]


def passages(tokens: Sequence[int], context: int, step: int = 1) -> Passages:
    """One starts at every `step`th token. A step of `context` scores each token once."""
    if isinstance(tokens, str):
        raise TypeError("Passages are cut from tokens. Give tokenizer.encode(text), not the text.")
    if context < 1 or step < 1 or context % 1 or step % 1:
        raise ValueError(f"Context and step are whole numbers above 0, not {context} and {step}.")
    if len(tokens) <= context:
        raise ValueError(
            f"A passage takes {context + 1:,} tokens, but the text has only {len(tokens):,}. "
            "Give a longer text or a shorter context."
        )
    return Passages(array("f", tokens), context, range(0, len(tokens) - context, step))


def passages_within(
    stretches: Iterable["array[float]"], vocabulary: int, context: int, step: int = 1
) -> Passages:
    """None runs from one stretch into the next."""
    tokens, starts = array("f"), []
    for stretch in stretches:
        starts.append(range(len(tokens), len(tokens) + len(stretch) - context, step))
        tokens += stretch
    return Passages(tokens, context, Chain(starts), range(vocabulary))
