"""What a model with no knobs scores on a text: the marks for a GPT to beat.

The best counting is Kneser and Ney's blend, with three discounts, after Chen and Goodman (1998).
A run is some tokens and the one that came next, kept as a string with a character for each.
"""

from array import array
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import chain, islice, pairwise
from typing import NamedTuple, TypeVar

from ...engine.safetensors import checksum
from ...language.recipe import TextRun
from ...ui.slicing import Work
from .voice import surprise

Item = TypeVar("Item")
Passage = tuple[Sequence[int], Sequence[int]]  # tokens, and the answer after each

LONGEST = 5  # tokens looked back at: on the plays, more lowers the loss by less than 0.005
DISCOUNTS = 0, 0.75, 1.2, 1.6  # taken from a count of 0, 1, 2 or more, and left to shorter runs
HANDFUL = 2000  # things to go through between pauses


class Counting(NamedTuple):
    pairs: float  # the loss of part 2's grid, with every count starting at 1
    best: float


class Blend:
    """Counts of runs of every length. A long run's count is topped up from the next shorter."""

    def __init__(self) -> None:
        self.counts: dict[str, int] = {}
        self.totals: dict[str, int] = defaultdict(int)  # by all but a run's last token
        self.spare: dict[str, float] = defaultdict(float)

    def add(self, runs: Counter[str]) -> Work[Counter[str]]:
        """Gives the runs that are one shorter. Each counts once for each token seen before it."""
        shorter: Counter[str] = Counter()
        for some in handfuls(runs.items()):
            self.counts.update(some)
            shorter.update([run[1:] for run, _ in some])
            for run, times in some:
                self.totals[run[:-1]] += times
                self.spare[run[:-1]] += DISCOUNTS[min(times, 3)]
            yield None
        return shorter

    def refined(self, chance: float, run: str) -> float:
        """From the chance that shorter runs give to this one's last token."""
        if not (total := self.totals.get(run[:-1])):
            return chance
        times = self.counts.get(run, 0)
        return (times - DISCOUNTS[min(times, 3)] + self.spare[run[:-1]] * chance) / total


def name_of(run: TextRun) -> str:
    """All that its counting rests on."""
    vocabulary = checksum(b" ".join(run.gpt.tokenizer.vocabulary))
    return f"{run.text_checksum} {vocabulary} {run.recipe.hold_back} {run.gpt.context}"


def counting_on(run: TextRun) -> Work[Counting]:
    yield from run.read()
    learned = map(int, chain(*run.tokens.learned))
    return (yield from counting_losses(learned, run.held_back, len(run.gpt.tokenizer)))


def counting_losses(learned: Iterable[int], held: Sequence[Passage], kinds: int) -> Work[Counting]:
    """As for the GPT, a guess may look back only as far as the start of its passage."""
    parts, pairs = list[str](), Counter[tuple[str, str]]()
    for some in handfuls(learned):
        parts.append(spelt(some))
        yield None
    text = "".join(parts)
    for neighbours in handfuls(pairwise(text)):
        pairs.update(neighbours)
        yield None
    places, asked = (yield from places_in(text)), (yield from runs_in(held))
    singles = Blend()
    yield from singles.add(Counter(second for _, second in pairs))

    grid = best = 0.0
    for latest, runs in asked.items():  # a token at a time, or the counts could fill the memory
        blend = yield from blend_after(text, places[latest])
        for handful in handfuls(runs.items()):
            for run, times in handful:
                chance = singles.refined(1 / kinds, run[-1])
                for length in range(2, len(run) + 1):
                    chance = blend.refined(chance, run[-length:])
                best += times * surprise(chance)
                pair = pairs[latest, run[-1]]
                grid += times * surprise((pair + 1) / (len(places[latest]) + kinds))
            yield None
    guesses = sum(runs.total() for runs in asked.values())
    return Counting(grid / guesses, best / guesses)


def places_in(text: str) -> Work[dict[str, "array[int]"]]:
    """Where each token stands with another after it."""
    places: dict[str, array[int]] = defaultdict(partial(array, "i"))
    for some in handfuls(enumerate(text[:-1])):
        for at, token in some:
            places[token].append(at)
        yield None
    return places


def runs_in(passages: Sequence[Passage]) -> Work[dict[str, Counter[str]]]:
    """A run for each guess, by the latest token that the guess can see."""
    runs: dict[str, Counter[str]] = defaultdict(Counter)
    for tokens, answers in passages:
        text = spelt([*tokens, answers[-1]])
        for at in range(1, len(text)):
            runs[text[at - 1]][text[max(at - LONGEST, 0) : at + 1]] += 1
        yield None
    return runs


def blend_after(text: str, places: Iterable[int]) -> Work[Blend]:
    blend, runs = Blend(), Counter[str]()
    for some in handfuls(places):
        runs.update([text[at + 1 - LONGEST : at + 2] for at in some if at + 1 >= LONGEST])
        yield None
    for _ in range(LONGEST):
        runs = yield from blend.add(runs)
    return blend


def spelt(tokens: Iterable[int]) -> str:
    return "".join(map(chr, tokens))


def handfuls(items: Iterable[Item]) -> Iterator[list[Item]]:
    remaining = iter(items)
    while some := list(islice(remaining, HANDFUL)):
        yield some
