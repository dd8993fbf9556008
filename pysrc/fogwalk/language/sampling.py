"""Several tries at one prompt, written together."""

import math
from collections.abc import Iterator, Sequence
from random import Random
from typing import NamedTuple

from .writing import Guesser, adjusted


class Try(NamedTuple):
    prompt: list[int]
    reply: list[int]  # with the token that ended it, unless it ran out of room
    surprise: float  # of its writer at the whole reply


def tries_at(
    reader: Guesser, prompt: Sequence[int], count: int, room: int, end: int | None, random: Random
) -> Iterator[Try]:
    """`count` replies of up to `room` tokens, each as likely as if it were written alone.

    Tries that agree so far roll the same die, so it is worked out once. Where they part, one branch
    is finished before the next, and the reader's cache still holds all that they share.
    """
    branches = [(Try(list(prompt), [], 0.0), count)]
    while branches:
        so_far, many = branches.pop()
        if len(so_far.reply) == room or so_far.reply[-1:] == [end]:
            yield from [so_far] * many
            continue
        die = adjusted(reader.chances(so_far.prompt + so_far.reply))
        rolls = random.choices(range(len(die)), die, k=many)
        for token in dict.fromkeys(rolls):
            longer = Try(
                so_far.prompt, [*so_far.reply, token], so_far.surprise - math.log(die[token])
            )
            branches.append((longer, rolls.count(token)))


def surprise_at(reader: Guesser, attempt: Try) -> float:
    """How surprised some other model would be by the same reply."""
    tokens, start = attempt.prompt + attempt.reply, len(attempt.prompt)
    chances = (reader.chances(tokens[:at])[tokens[at]] for at in range(start, len(tokens)))
    return -sum(math.log(max(chance, 1e-38)) for chance in chances)  # float32 holds none smaller
