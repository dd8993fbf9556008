"""A ball under one of three cups, and six swaps. Where is it now?"""

from collections.abc import Iterator, Sequence
from functools import cache, partial
from itertools import accumulate, product
from random import Random
from statistics import fmean

from ...engine.training import Point
from ...language.rewards import padded
from ...language.sampling import Try
from ...language.tokenizer import Words
from ...ui.slicing import Work
from ..school import END, School, Stage, Writer
from .rounds import Round, play_round, write_tries

Puzzle = tuple[str, ...]  # where the ball starts, and then the swaps

CUPS, SWAPS, SWAP_COUNT = ("A", "B", "C"), ("AB", "BC", "AC"), 6
WORDS = Words(["¶", *CUPS, *SWAPS, "?", "so"])
CONTEXT = 22
HELD_BACK = 150
FIRST_PUZZLE = ("A", "AB", "BC", "AB", "AC", "BC", "AB")
HABIT = 0.1  # the share of the hasty examples that show their working
PUZZLES_A_ROUND = TRIES = 8


def moved(ball: str, swap: str) -> str:
    return swap.replace(ball, "") if ball in swap else ball


def places(puzzle: Sequence[str]) -> list[str]:
    """Where the ball is at the start, and after each swap."""
    return list(accumulate(puzzle, moved))


def tokens_of(words: Sequence[str]) -> list[int]:
    return [WORDS.numbers[word] for word in words]


def prompt_for(puzzle: Puzzle) -> list[int]:
    return tokens_of([*puzzle, "?"])


def solution(puzzle: Puzzle, with_working: bool) -> list[str]:
    _, *balls = places(puzzle)
    working = [word for line in zip(puzzle[1:], balls, strict=True) for word in line]
    return [*(working if with_working else ()), "so", balls[-1]]


def is_right(attempt: Try) -> bool:
    """Only the end of the reply is looked at."""
    puzzle = tuple(map(WORDS.show, attempt.prompt[:-1]))
    return attempt.reply[-3:] == [*tokens_of(solution(puzzle, False)), END]


def length_of(attempt: Try) -> int:
    return sum(token != END for token in attempt.reply)


@cache
def puzzles() -> tuple[list[Puzzle], list[Puzzle]]:
    """Those to learn from, and those held back."""
    every = list(product(CUPS, *[SWAPS] * SWAP_COUNT))
    Random(0).shuffle(every)
    return every[HELD_BACK:], sorted(every[:HELD_BACK])


def examples(share_with_working: float, random: Random) -> Iterator[Point]:
    """One swap is commoner than the others. With all alike, neither the ball's last place nor the
    swap says anything alone, and from some starts the model never finds that it needs both.
    """
    known = puzzles()[0]
    for puzzle in random.choices(known, [2 ** x.count(SWAPS[0]) for x in known], k=3000):
        words = solution(puzzle, random.random() < share_with_working)
        yield padded(prompt_for(puzzle), [*tokens_of(words), END], CONTEXT)


AT_ONCE = Stage("at once", 800, 0.003, "", partial(examples, 0), 32)
WORKING = Stage("working", 800, 0.003, "", partial(examples, 1), 32)
HASTY = Stage("hasty", 150, 0.001, WORKING.name, partial(examples, HABIT), 32)


def rewarded(price: float, rate: float) -> Stage:
    return Stage(f"price {price}, rate {rate}", 30, rate, HASTY.name)


def mark(writer: Writer) -> Work[float]:
    """The share of the held-back puzzles that it gets right, always taking the likeliest token."""
    right = 0
    for prompt in map(prompt_for, puzzles()[1]):
        right += is_right(Try(prompt, writer.likeliest(prompt), 0.0))
        yield None
    return right / HELD_BACK


def mark_rolls(writer: Writer, but: Puzzle) -> Work[tuple[float, float]]:
    """The same, but rolling the die as in a round. It also gives the mean length of a reply."""
    random, tries = Random(0), []
    for puzzle in puzzles()[1]:
        if puzzle != but:
            tries += yield from write_tries(writer, prompt_for(puzzle), 1, random)
    return fmean(map(is_right, tries)), fmean(map(length_of, tries))


def reward_answers(
    school: School, stage: Stage, price: float, own: Puzzle, log: list[Round]
) -> Work[None]:
    """One round, at the reader's puzzle and some others. Every token costs the `price`."""

    def reward(attempt: Try) -> float:
        return is_right(attempt) - price * length_of(attempt)

    random = Random(f"puzzles {school.seed} {school.age(stage)}")
    chosen = [own, *random.sample(puzzles()[0], PUZZLES_A_ROUND - 1)]
    yield from play_round(school, stage, list(map(prompt_for, chosen)), TRIES, reward, log)
