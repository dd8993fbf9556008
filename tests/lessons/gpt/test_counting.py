"""The counting that the GPT is measured against, beside its definition."""

import math
from itertools import pairwise
from random import Random
from statistics import fmean

import pytest

from fogwalk import passages
from fogwalk.lessons.gpt.counting import DISCOUNTS, LONGEST, counting_losses
from fogwalk.ui.slicing import finish

KINDS = 5


def die(tokens, before):
    """Kneser and Ney's rule, with every count made afresh."""
    shorter = die(tokens, before[1:]) if before else [1 / KINDS] * KINDS
    places = [
        at for at in range(LONGEST, len(tokens)) if tokens[at - len(before) : at] == list(before)
    ]
    if len(before) < LONGEST:
        places = {(tokens[at - len(before) - 1], tokens[at]): at for at in places}.values()
    counts = [sum(tokens[at] == token for at in places) for token in range(KINDS)]
    taken = [DISCOUNTS[min(count, 3)] for count in counts]
    if not places:
        return shorter
    return [
        (c - t + sum(taken) * s) / len(places)
        for c, t, s in zip(counts, taken, shorter, strict=True)
    ]


@pytest.mark.parametrize("seed", range(3))
def test_both_losses_are_those_of_their_definitions(seed):
    dice = Random(seed)
    words = [dice.choices(range(KINDS - 1), k=dice.randint(2, 7)) for _ in range(6)]
    tokens = [token for word in dice.choices(words, k=120) for token in word]
    learned = 3 * [0] + [0] * LONGEST + tokens[:-40]
    held = passages([*tokens[-40:], KINDS - 1, 0], 8, step=8)
    guesses = [(seen[: at + 1], answers[at]) for seen, answers in held for at in range(8)]
    dies = [(die(learned, seen[-LONGEST:]), answer) for seen, answer in guesses]
    assert [sum(chances) for chances, _ in dies] == pytest.approx([1] * len(dies))

    pairs = list(pairwise(learned))
    grid = [
        (pairs.count((seen[-1], answer)) + 1) / (learned[:-1].count(seen[-1]) + KINDS)
        for seen, answer in guesses
    ]
    blend = [chances[answer] for chances, answer in dies]
    wanted = [fmean(-math.log(chance) for chance in chances) for chances in (grid, blend)]
    assert finish(counting_losses(learned, held, KINDS)) == pytest.approx(wanted)
