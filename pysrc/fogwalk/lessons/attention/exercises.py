"""Tries the reader's lookup, a move at a time, and praises it or gives a hint."""

from math import exp
from operator import add, mul, sub

from ...cells.example import Names
from ...cells.moves import RETURN, Move, check_moves
from .making import dot

CASES: list[Names] = [
    {"query": [0.3, 0.6], "keys": [[2, 1], [-2, 1], [1, -2]], "values": [90, 10, 20]},
    {"query": [-1, 0.5], "keys": [[1, 1], [0, 2]], "values": [3, 7]},
    {
        "query": [0.5, -1, 0.2],
        "keys": [[1, 0, 2], [0, -1, 1], [2, 2, 0], [1, 1, 1]],
        "values": [1, -4, 2, 8],
    },
]


MATCH = Move(
    "matches",
    lambda c: [dot(c.query, key) for key in c.keys],
    "For each key, multiply its numbers by the query’s, pair by pair, and add them up.",
    [
        (lambda c: [0] * len(c.keys), "Every match is still 0. A match is `query` dot `key`."),
        (
            lambda c: [dot(c.query[:2], key) for key in c.keys],
            "That works for two numbers. For any count, use `zip(query, key)`.",
        ),
        (
            lambda c: [c.query[0] * key[0] for key in c.keys],
            "That is the first pair alone. Add up every pair.",
        ),
        (
            lambda c: [sum(map(add, c.query, key)) for key in c.keys],
            "Multiply each pair, and only then add.",
        ),
        (
            lambda c: [sum(map(sub, c.query, key)) for key in c.keys],
            "A match is not a gap. Multiply each pair.",
        ),
        (
            lambda c: [sum(c.query) * sum(key) for key in c.keys],
            "That multiplies every number by every other. Pair them up with `zip(query, key)`.",
        ),
        (
            lambda c: [dot(c.query, key) / len(key) ** 0.5 for key in c.keys],
            "Real models do scale their matches so. Leave that out here.",
        ),
    ],
)
STRETCH = Move("stretched", lambda c: [exp(x) for x in c.matches], "Use `exp` on each match.")
SHARE = Move(
    "shares",
    lambda c: [x / sum(c.stretched) for x in c.stretched],
    "Divide each stretched match by their `sum`.",
)
MIX = Move(
    RETURN,
    lambda c: dot(c.shares, c.values),
    "The mix is one number: multiply each share by its own value, and add them up.",
    [
        (lambda c: c.values[0], "That is the first value. Add up every share × its value."),
        (
            lambda c: c.shares[0] * c.values[0],
            "That is the first share × value alone. Add them all.",
        ),
        (
            lambda c: c.shares[-1] * c.values[-1],
            "That is the last share × value alone. Add them all.",
        ),
        (lambda c: list(map(mul, c.shares, c.values)), "Nearly. Now add those up with `sum`."),
        (lambda c: dot(c.matches, c.values), "Multiply the values by the shares, not the matches."),
        (lambda c: dot(c.stretched, c.values), "Use the shares, which add up to 1."),
        (
            lambda c: c.values[c.shares.index(max(c.shares))],
            "That is the best alone. Mix them all.",
        ),
        (
            lambda c: dot(c.shares, c.values) / len(c.values),
            "The shares add up to 1: do not divide.",
        ),
        (lambda c: sum(c.values), "That is the values alone. Multiply each by its own share."),
        (lambda c: sum(c.values) / len(c.values), "That is a plain average. Use the shares."),
        (lambda c: sum(c.values) + 1, "Multiply each share by its value, and only then add."),
    ],
)


def check_attend(names: Names) -> str:
    check_moves("attend", names, CASES, [MATCH, STRETCH, SHARE, MIX])
    return "Your mix is right, on three lookups of different sizes."
