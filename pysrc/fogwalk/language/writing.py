"""Writing is rolling a loaded die, again and again."""

import math
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate
from random import Random
from typing import Protocol

from .tokenizer import Tokenizer

NOT_NUMBERS = "The model's chances are not numbers, as after training that ran away."


class Guesser(Protocol):
    def chances(self, tokens: Sequence[int]) -> list[float]: ...


def adjusted(chances: Sequence[float], temperature: float = 1.0, top_p: float = 1.0) -> list[float]:
    """The die that is rolled. A low temperature favours the favourite, and 0 always takes it.

    `top_p` keeps only the likeliest tokens, as many as it takes to cover that much of the chance.
    """
    check_die(temperature, top_p)
    if not math.isfinite(sum(chances)):
        raise ValueError(NOT_NUMBERS)
    best = max(chances)
    if temperature:
        weights = [(chance / best) ** (1 / temperature) for chance in chances]
    else:
        weights = [0.0] * len(chances)
        weights[chances.index(best)] = 1.0
    if top_p < 1:
        order, enough = sorted(range(len(weights)), key=lambda n: -weights[n]), top_p * sum(weights)
        so_far = list(accumulate(weights[token] for token in order))
        for token, before in zip(order[1:], so_far, strict=False):
            if before >= enough:
                weights[token] = 0.0
    total = sum(weights)
    return [weight / total for weight in weights]


def roll(chances: Sequence[float], random: Random) -> int:
    return random.choices(range(len(chances)), chances)[0]


def carry_on(
    reader: Guesser,
    tokens: Sequence[int],
    temperature: float = 0.8,
    seed: int | str | None = None,
    top_p: float = 1.0,
) -> Iterator[int]:
    """The tokens that follow, one at a time and without end."""
    random, tokens = Random(seed), list(tokens)
    while True:
        tokens.append(roll(adjusted(reader.chances(tokens), temperature, top_p), random))
        yield tokens[-1]


def opening(tokenizer: Tokenizer, prompt: str) -> list[int]:
    """The prompt's tokens. With no prompt, the model starts as at a new line, if it knows them."""
    if prompt:
        return tokenizer.encode(tokenizer.with_known_quotes(prompt))
    return [next((n for n in range(len(tokenizer)) if tokenizer.decode([n]) == "\n"), 0)]


def up_to(stop: str, texts: Iterable[str]) -> Iterator[str]:
    """The texts until `stop` turns up among them. What might be its start waits to be sure."""
    waiting = ""
    for text in texts:
        waiting += text
        if stop and stop in waiting:
            waiting = waiting.partition(stop)[0]
            break
        sure = next(at for at in range(len(waiting) + 1) if stop.startswith(waiting[at:]))
        yield waiting[:sure]
        waiting = waiting[sure:]
    yield waiting


def check_length(length: int) -> None:
    if not isinstance(length, int) or length < 0:
        raise ValueError(f"The length is a whole number of tokens, 0 or more, not {length!r}.")


def check_die(temperature: float, top_p: float) -> None:
    if not 0 <= temperature < math.inf:
        raise ValueError(f"The temperature is a number from 0 up, not {temperature!r}.")
    if not 0 < top_p <= 1:
        raise ValueError(f"top_p is above 0 and at most 1, not {top_p!r}.")
