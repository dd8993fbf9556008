"""A GPT that invents names, and a judge that has learned somebody's taste in them."""

from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache, partial
from random import Random
from string import ascii_lowercase
from typing import NamedTuple

from ...compiler import fit
from ...engine import MLP, SGD
from ...engine.training import Point
from ...language.rewards import padded
from ...language.sampling import Try, surprise_at
from ...language.tokenizer import Letters
from ...ui.slicing import Work
from ..school import END, School, Stage
from .rounds import Round, play_round, write_tries

LETTERS = Letters(["\n", *ascii_lowercase])
CONTEXT = 12
TO_RATE, TRIES = 24, 32
FAVOURITE = "l"  # of the made-up rater, who likes a name if it has one
READ = "read"


def examples(names: Sequence[str], random: Random) -> Iterator[Point]:
    for name in random.sample(names, min(len(names), 4000)):
        if len(name) < CONTEXT:
            yield padded([END], [*LETTERS.encode(name), END], CONTEXT)


def reading(names: Sequence[str]) -> Stage:
    return Stage(READ, 800, 0.01, "", partial(examples, names), 32)


def name_in(attempt: Try) -> str:
    return LETTERS.decode(attempt.reply).strip()


def invent(school: School, stage: Stage) -> Work[list[str]]:
    """Names to be rated, all different."""
    writer, random = (yield from school.ready_writer(stage)), Random(school.seed)
    tries = yield from write_tries(writer, [END], 3 * TO_RATE, random)
    random.shuffle(tries)
    return [name for name in dict.fromkeys(map(name_in, tries)) if name][:TO_RATE]


def made_up_ratings(names: Sequence[str]) -> dict[str, bool]:
    return {name: FAVOURITE in name for name in names}


def counts(name: str) -> list[int]:
    return [name.count(letter) for letter in ascii_lowercase]


class Judge(NamedTuple):
    """One neuron. Its inputs are how many of each letter a name has."""

    weights: Mapping[str, float]
    bias: float

    def score(self, name: str) -> float:
        return self.bias + sum(self.weights[letter] for letter in name)


@lru_cache(maxsize=4)
def judge_of(ratings: tuple[tuple[str, bool], ...]) -> Judge:
    """Part 1's yes-or-no neuron, fitted to the thumbs. A penalty keeps its weights modest."""
    neuron = MLP([len(ascii_lowercase), 1], seed=0)
    for knob in neuron.parameters():
        knob.data = 0.0
    points = [(counts(name), int(is_liked)) for name, is_liked in ratings]
    fit(neuron, points, SGD(neuron.parameters(), 0.5, l2=0.05), 200, progress=False)
    *weights, bias = (float(knob.data) for knob in neuron.parameters())
    return Judge(dict(zip(ascii_lowercase, weights, strict=True)), bias)


def please(
    school: School, stage: Stage, judge: Judge, leash: float, log: list[Round]
) -> Work[None]:
    """One round. A name loses reward for surprising the first model more than it does this one."""
    first = school.writer(reading(()))

    def reward(attempt: Try) -> float:
        strayed = surprise_at(first, attempt) - attempt.surprise if leash else 0.0
        return judge.score(name_in(attempt)) - leash * strayed

    yield from play_round(school, stage, [[END]], TRIES, reward, log)
