import math
from collections import Counter
from random import Random

import pytest

from fogwalk import GPT, SGD, Adam, Diverged, Tokenizer, reinforce
from fogwalk.compiler import flat
from fogwalk.language.rewards import examples_from
from fogwalk.language.sampling import Try, surprise_at, tries_at

DICE = {(): [0.2, 0.5, 0.3], (1,): [0.5, 0.0, 0.5], (2,): [0.1, 0.9, 0.0]}


class Table:
    """A reader whose prompt is one token."""

    def __init__(self):
        self.asked = []

    def chances(self, tokens):
        self.asked.append(tuple(tokens[1:]))
        return DICE[self.asked[-1]]


def small_gpt():
    return GPT(Tokenizer.letters("ab.>"), context=4, width=8, blocks=1, heads=1)


def count_a(prompt, reply):
    return reply.count("a")


def test_tries_are_as_likely_as_alone_and_each_die_is_worked_out_once():
    table = Table()
    tries = list(tries_at(table, [2], 20_000, 2, 0, Random(0)))
    wanted = {(0,): 0.2, (1, 0): 0.25, (1, 2): 0.25, (2, 0): 0.03, (2, 1): 0.27}
    found = Counter(tuple(attempt.reply) for attempt in tries)
    assert {reply: n / 20_000 for reply, n in found.items()} == pytest.approx(wanted, abs=0.01)
    assert sorted(table.asked) == sorted(DICE)
    for attempt in {tuple(attempt.reply): attempt for attempt in tries}.values():
        surprise = pytest.approx(-math.log(wanted[tuple(attempt.reply)]))
        assert attempt.surprise == surprise and surprise_at(table, attempt) == surprise


def test_only_the_reply_is_scored_and_its_weight_is_its_lead_over_the_mean():
    tries = [Try([7, 8], [5, 0], 0.0), Try([7, 8], [4, 5, 6], 0.0)]
    assert examples_from(tries, [3, 2], 4) == [
        ([7, 8, 5, 0], [[-1, 5, 0, -1], [0.5] * 4]),
        ([7, 8, 4, 5], [[-1, 4, 5, 6], [-0.5] * 4]),
    ]


def test_what_is_rewarded_grows_and_a_run_can_be_taken_in_two_calls():
    whole, halved = small_gpt(), small_gpt()
    means = reinforce(whole, [">"], count_a, Adam(whole.parameters(), 0.03), 30, 16, stop=".")
    assert means[0] < 1.5 and means[-1] > 3.5
    adam = Adam(halved.parameters(), 0.03)
    halves = [reinforce(halved, [">"], count_a, adam, 15, 16, stop=".") for _ in range(2)]
    assert halves[0] + halves[1] == means
    assert flat(halved.parameters()) == flat(whole.parameters())


def test_equal_rewards_turn_no_knob():
    gpt = small_gpt()
    before = flat(gpt.parameters())
    assert (
        reinforce(gpt, [">", "a"], lambda *_: 0.1, Adam(gpt.parameters()), 2, 3)
        == [pytest.approx(0.1)] * 2
    )
    assert flat(gpt.parameters()) == before


def test_a_run_that_diverges_warns_and_keeps_finite_knobs():
    gpt = small_gpt()
    with pytest.warns(Diverged):
        means = reinforce(gpt, [">"], lambda *x: 1e30 * count_a(*x), SGD(gpt.parameters(), 1e30), 3)
    assert math.isnan(means[-1]) and math.isfinite(sum(flat(gpt.parameters())))


@pytest.mark.parametrize(
    ("changed", "words"),
    [
        ({"prompts": []}, "one or more prompts"),
        ({"prompts": "ab"}, "a list"),
        ({"prompts": ["ababa"]}, "5 tokens, and the model reads 4"),
        ({"tries": 1}, "2 or more"),
        ({"rounds": -1}, "-1 rounds"),
        ({"stop": "ab"}, "one token"),
        ({"reward": lambda *_: None}, "finite number"),
        ({"reward": lambda *_: math.nan}, "finite number"),
    ],
)
def test_bad_input_is_named(changed, words):
    gpt = small_gpt()
    given = {"prompts": [">"], "reward": count_a, "optimizer": Adam(gpt.parameters())}
    with pytest.raises(ValueError, match=words):
        reinforce(gpt, **given | changed)
