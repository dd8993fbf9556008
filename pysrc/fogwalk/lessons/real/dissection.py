"""The experiments that open the real model up. They share one compiled reading of a short text."""

import math
from array import array
from collections.abc import Iterator, Sequence
from heapq import nlargest
from operator import mul
from typing import Any

from ...draw.whole_model import NUMBERS_DRAWN
from ...draw.workings import PLACES, TERMS_SHOWN
from ...engine import Value
from ...language.die import Die
from ...language.llama import Llama
from ...language.stages import Stages
from ...language.tokenizer import Tokenizer
from .habits import habits_of

MOST_TOKENS = 24


def faces(tokenizer: Tokenizer, die: Die, count: int) -> list[tuple[str, float]]:
    return [(tokenizer.show(token), round(chance, 4)) for token, chance in die.likeliest(count)]


def row_of(numbers: Any, place: int) -> "array[float]":
    width = numbers.shape[-1]
    row: array[float] = numbers.numbers[place * width : (place + 1) * width]
    return row


def percents(shares: Any) -> list[list[list[int]]]:
    """By head and by the token that looks, as far as the mask lets it see."""
    return [
        [[round(100 * share) for share in row[: place + 1]] for place, row in enumerate(head)]
        for head in shares.tolist()
    ]


def in_brief(first: Sequence[float], second: Sequence[float]) -> list[Any]:
    """A dot product, and its largest terms: each as its place and its two factors."""
    products = list(map(mul, first, second))
    largest = nlargest(TERMS_SHOWN, range(len(products)), key=lambda n: abs(products[n]))
    terms = [(n, round(first[n], PLACES), round(second[n], PLACES)) for n in largest]
    return [round(math.fsum(products), PLACES), *terms]


def lookups(seen: dict[str, Any], block: int, place: int) -> list[Any]:
    """For each head: the token's match with every key so far, and the sum behind the best."""
    queries, keys, found = seen[f"{block}.queries"], seen[f"{block}.keys"], []
    (heads, count, size), groups = queries.shape, len(keys)
    for head in range(heads):
        query, first = row_of(queries, head * count + place), head * groups // heads * count
        its_keys = [row_of(keys, first + n) for n in range(place + 1)]
        matches = [round(math.fsum(map(mul, query, key)) / size**0.5, 2) for key in its_keys]
        found.append([matches, in_brief(query, its_keys[matches.index(max(matches))])])
    return found


def around_network(seen: dict[str, Any], block: int, place: int) -> "list[array[float]]":
    return [row_of(seen[f"{block}.after {half}"], place) for half in ("lookup", "network")]


def largest_change(before: Sequence[float], after: Sequence[float]) -> list[float]:
    n = max(range(len(before)), key=lambda n: abs(after[n] - before[n]))
    return [n, round(before[n], PLACES), round(after[n], PLACES)]


class Dissection:
    def __init__(self, llama: Llama) -> None:
        self.llama, self.tokenizer, self.blocks = llama, llama.tokenizer, range(len(llama.blocks))
        halves = ("after lookup", "after network")
        self.stream = ["start", *(f"{n}.{half}" for n in self.blocks for half in halves)]
        self.between = self.stream[::2]  # the start, and the end of each block
        lookups = (f"{n}.{name}" for n in self.blocks for name in ("queries", "keys", "shares"))
        only = [*self.stream, *lookups]
        self.stages = Stages(llama, only, length=MOST_TOKENS, changing=self.between)

    def read(self, tokens: Sequence[int], **changes: Any) -> dict[str, Any]:
        if len(tokens) > MOST_TOKENS:
            raise ValueError(f"That makes {len(tokens)} tokens. This figure reads {MOST_TOKENS}.")
        return self.stages(tokens, **changes)

    def die(self, seen: dict[str, Any], place: int, stage: str = "") -> Die:
        """If the model stopped at this stage, or else at its end."""
        return self.llama.reader().guess(row_of(seen[stage or self.stream[-1]], place))

    def texts(self, tokens: Sequence[int]) -> list[str]:
        return list(map(self.tokenizer.show, tokens))

    def heads(self, tokens: Sequence[int]) -> dict[str, Any]:
        """For each head: how strong each habit is, and where each later token looks hardest."""
        seen, half = self.read(tokens), len(tokens) // 2
        heads = [head for n in self.blocks for head in percents(seen[f"{n}.shares"])]
        return {
            "tokens": self.texts(tokens),
            "blocks": len(self.blocks),
            "habits": [habits_of(head) for head in heads],
            "looks": [[(row.index(max(row)), max(row)) for row in head[half:]] for head in heads],
        }

    def surprises(self, tokens: Sequence[int], off: list[tuple[int, int]]) -> list[float]:
        """At each token but the first."""
        seen = self.read(tokens, off=off)
        chances = (self.die(seen, place).chances[token] for place, token in enumerate(tokens[1:]))
        return [round(-math.log(max(chance, 1e-30)), 2) for chance in chances]

    def journey(self, tokens: Sequence[int]) -> Iterator[Any]:
        """What the picture of the whole model needs. Then each token's guesses, from the last."""
        seen, places = self.read(tokens), range(len(tokens))

        def start_of(stage: str) -> list[list[float]]:
            return [[round(x, 2) for x in row_of(seen[stage], n)[:NUMBERS_DRAWN]] for n in places]

        def added(block: int, place: int) -> float:
            """As a share of the vector, which grows a hundredfold on its way."""
            before, after = around_network(seen, block, place)
            return round(math.dist(before, after) / math.hypot(*after), 2)

        yield {
            "tokens": self.texts(tokens),
            "first": start_of(self.stream[0]),
            "last": start_of(self.stream[-1]),
            "shares": [percents(seen[f"{n}.shares"]) for n in self.blocks],
            "sizes": [self.llama.width, self.llama.head_size],
            "added": [[added(n, place) for place in places] for n in self.blocks],
        }
        for place in reversed(places):
            guesses = [self.die(seen, place, stage) for stage in self.stream]
            answer = guesses[-1].favourite()
            yield {
                "guesses": [faces(self.tokenizer, die, 1)[0] for die in guesses],
                "answer": [float(f"{die.chances[answer]:.2g}") for die in guesses],
                "die": faces(self.tokenizer, guesses[-1], 6),
                "lookups": [lookups(seen, n, place) for n in self.blocks],
                "networks": [largest_change(*around_network(seen, n, place)) for n in self.blocks],
                "score": self.score(row_of(seen[self.stream[-1]], place), answer),
            }

    def score(self, row: "array[float]", token: int) -> list[Any]:
        llama = self.llama
        table = llama.embeddings if llama.unembeddings is None else llama.unembeddings
        levelled = llama.before_scores(Value(row.tolist()))
        return in_brief(levelled.tolist(), table[[token]].tolist()[0])

    def swap(self, tokens: Sequence[int], others: Sequence[int]) -> Iterator[Any]:
        """After each block: the other text's answer's chance, if one vector is taken from there."""
        differing = [n for n, (a, b) in enumerate(zip(tokens, others, strict=False)) if a != b]
        if len(tokens) != len(others) or len(differing) != 1:
            cuts = " and ".join("|".join(self.texts(each)) for each in (tokens, others))
            raise ValueError(f"The texts must differ in just one token. They are cut as {cuts}.")
        last, [place], donor = len(tokens) - 1, differing, self.read(others)
        [(answer, _)] = self.die(donor, last).likeliest(1)
        [(own_answer, _)] = self.die(self.read(tokens), last).likeliest(1)
        yield {
            "changed": self.texts([tokens[place], others[place]]),
            "answers": self.texts([own_answer, answer]),
            "blocks": len(self.blocks),
        }
        for stage in self.between:
            puts = ({stage: (n, row_of(donor[stage], n))} for n in (place, last))
            dice = (self.die(self.read(tokens, put=put), last) for put in puts)
            yield [round(die.chances[answer], 3) for die in dice]
