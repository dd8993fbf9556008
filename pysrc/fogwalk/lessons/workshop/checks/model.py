"""Step 10."""

from collections.abc import Iterable
from random import Random
from typing import Any

from ....cells.example import Names
from ....cells.moves import RETURN, Move
from ....engine import softmax
from .drawing import LINE, Picture, grid
from .judging import demand, judge, method_of, own, parts_of, shaken


def through(m: Any, blocks: Iterable[Any], adding: bool = False) -> Any:
    rows = m.self.embeddings(m.tokens)
    for block in blocks:
        rows = rows + block(rows) if adding else block(rows)
    return rows


def scores(m: Any) -> Any:
    return m.self.to_scores(m.self.before_scores(m.rows))


MOVES = [
    Move(
        "rows",
        lambda m: through(m, m.self.blocks),
        "Embed the tokens, and then let each block’s result be the next one’s rows.",
        [
            (lambda m: through(m, []), "The blocks change nothing. Keep each result: `rows = …`."),
            (lambda m: through(m, m.self.blocks[:1]), "Only the first block is used."),
            (
                lambda m: through(m, m.self.blocks[-1:]),
                "Only the last block counts. Give each what the one before has made.",
            ),
            (lambda m: through(m, m.self.blocks[::-1]), "The blocks are taken last to first."),
            (
                lambda m: through(m, m.self.blocks, adding=True),
                "A block has already added its rows back. Do not add them again.",
            ),
        ],
    ),
    Move(
        RETURN,
        scores,
        "Level the rows with `self.before_scores`, and give them to `self.to_scores`.",
        [
            (lambda m: m.self.to_scores(m.rows), "Level the rows once more, before the scores."),
            (lambda m: m.self.before_scores(m.rows), "Those are still rows. Use `self.to_scores`."),
            (lambda m: softmax(scores(m)), "Those are chances. Return the scores, for `loss`."),
            (lambda m: scores(m)[-1], "That is only the last row. Training needs every row."),
        ],
    ),
]


def check(names: Names) -> str:
    GPT = own("GPT", names, "vocabulary", "context", "width", "blocks", "heads", "random")
    for blocks, heads, tokens in (2, 1, [3, 0, 4]), (1, 2, [1, 2]):
        it = GPT(5, 3, 4, blocks, heads, Random(0))
        made = parts_of(it, "blocks", names["Block"], blocks)
        demand(len(made[0].lookup.heads) == heads, "Give each block `heads` heads.")
        judge(method_of(it), [{"self": shaken(it), "tokens": tokens}], MOVES)
    return "That is a whole GPT. It lacks only practice."


def picture(names: Names) -> Picture:
    tokenizer = names["Tokenizer"](LINE)
    model = names["GPT"](len(tokenizer.letters), len(LINE), 6, 1, 2, Random(0))
    caption = "Your model’s chances for what follows each letter. Untrained, they mean nothing."
    return grid(caption, softmax(model(tokenizer.encode(LINE))), LINE, tokenizer.letters)
