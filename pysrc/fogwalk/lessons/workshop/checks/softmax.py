"""Step 4."""

import math
from typing import Any

from ....cells.example import Names
from ....cells.moves import RETURN, Move
from ....engine import Value, log_softmax, softmax, surprises
from .drawing import Picture, grid
from .judging import demand, judge, own, same, some, without

SOFTMAX = [
    Move(
        "lowered",
        lambda m: m.scores - m.scores.max(-1, keepdims=True),
        "Take each row’s largest score from that row.",
        [(lambda m: m.scores - m.scores.max(-1), "The largest scores need `keepdims=True`.")],
    ),
    Move(
        "raised",
        lambda m: m.lowered.exp(),
        "Raise each lowered score with `.exp()`.",
        [(lambda m: m.lowered, "Raise the scores with `.exp()` before you share them out.")],
    ),
    Move(
        RETURN,
        lambda m: m.raised / m.raised.sum(-1, keepdims=True),
        "Divide each row by its own total.",
        [
            *(
                (slip, "That is the wrong axis: the columns add up to 1. Rows lie along axis −1.")
                for slip in (
                    lambda m: m.raised / m.raised.sum(0, keepdims=True),
                    lambda m: softmax(m.scores, 0),
                )
            ),
            *(
                (slip, "The whole table adds up to 1, and each row should. Sum along axis −1.")
                for slip in (lambda m: m.raised / m.raised.sum(), lambda m: flat_softmax(m.scores))
            ),
            (
                lambda m: m.raised / m.raised.sum(-1),
                "Without `keepdims=True` the totals form a row, so each divides a column.",
            ),
            (lambda m: m.raised, "These do not add up to 1 yet. Divide each row by its total."),
        ],
    ),
]
LOSS = [
    Move(
        "chances",
        lambda m: softmax(m.scores),
        "The chances are your `softmax` of the scores.",
        [(lambda m: softmax(softmax(m.scores)), "It takes the softmax twice. Once is enough.")],
    ),
    Move(
        "picked",
        lambda m: m.chances[list(range(len(m.labels))), m.labels],
        "Pick one chance from each row: `chances[list(range(len(labels))), labels]`.",
        [
            (lambda m: m.chances, "That counts every chance. Pick only each row’s label."),
            (lambda m: m.chances[:, m.labels], "That picks every label from every row. Pair them."),
        ],
    ),
    Move(
        RETURN,
        lambda m: -m.picked.log().mean(),
        "The loss is the mean of minus the log of those.",
        [
            (lambda m: m.picked.log().mean(), "The sign is wrong. A surprise is minus the log."),
            (lambda m: -m.picked.log().sum(), "That is the total surprise. Take the mean."),
            (lambda m: -m.picked.log(), "That is each row’s surprise. Take their mean."),
            (lambda m: -m.picked.mean().log(), "Take the logs first, and then their mean."),
            (lambda m: -m.picked.mean(), "The log is missing."),
        ],
    ),
]


def flat_softmax(scores: Value) -> Value:
    return softmax(scores.flatten()).reshape(*scores.shape)


def check(names: Names) -> str:
    theirs, loss = own("softmax", names, "scores"), own("loss", names, "scores", "labels")
    judge(theirs, [{"scores": some(*shape)} for shape in ((3, 3), (2, 5))], SOFTMAX)
    far_apart = Value([[1000, 999, -math.inf], [-1000, -1001, -1002]])
    demand(
        same(theirs(far_apart), softmax(far_apart)),
        "It fails on scores such as 1,000 or −1,000. Take each row’s own largest from it first.",
    )
    demand(same(theirs(some(4)), softmax(some(4))), "It must work on a lone row too. Use axis −1.")
    cases: list[Names] = [
        {"scores": some(3, 3), "labels": [2, 0, 0]},
        {"scores": some(2, 5, spread=2), "labels": [4, 1]},
    ]
    judge(loss, cases, LOSS)
    with without(softmax, log_softmax, surprises):
        loss(*cases[0].values())
    return "Scores of any size become chances, and a guess has a price."


def picture(names: Names) -> Picture:
    text = "banana bandana"
    tokenizer = names["Tokenizer"](text)
    tokens, letters = tokenizer.encode(text), tokenizer.letters
    scores: Any = Value([[0.0] * len(letters)] * len(letters))
    for _ in range(30):
        names["descend"](names["loss"](scores[tokens[:-1]], tokens[1:]), [scores], 5.0)
    caption = (
        f"Your first language model: a table of scores that your descend has trained on “{text}”. "
        "Each row has your softmax’s chances for the letter that comes next."
    )
    return grid(caption, names["softmax"](scores), letters, letters)
