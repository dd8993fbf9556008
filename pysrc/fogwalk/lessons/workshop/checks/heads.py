"""Step 7."""

from random import Random

from ....cells.example import Names
from ....cells.moves import RETURN, Move
from ....engine import concatenate
from .drawing import LINE, Picture, embedded, grid, reach
from .judging import demand, judge, method_of, own, parts_of, shaken, some

MOVES = [
    Move(
        "joined",
        lambda m: concatenate([head(m.rows) for head in m.self.heads], -1),
        "Give `rows` to each head, and join their mixes with `axis=-1`.",
        [
            (
                lambda m: concatenate([head(m.rows) for head in m.self.heads[::-1]], -1),
                "The mixes are joined last to first. Keep the heads’ order.",
            ),
            (
                lambda m: concatenate([m.self.heads[0](m.rows)] * len(m.self.heads), -1),
                "Only the first head is ever asked. Ask each.",
            ),
            (
                lambda m: concatenate([head(m.rows) for head in m.self.heads]).reshape(
                    len(m.rows), -1
                ),
                "That stacks the mixes, and so muddles the tokens. Join them with `axis=-1`.",
            ),
        ],
    ),
    Move(
        RETURN,
        lambda m: m.self.out(m.joined),
        "Pass the joined mixes through `self.out`, and nothing else.",
        [
            (lambda m: m.joined, "The heads are joined. Now pass that through `self.out`."),
            (lambda m: m.self.out(m.rows), "`self.out` is given the rows. Give it the mixes."),
            (lambda m: m.rows + m.self.out(m.joined), "Do not add the rows here: a block does."),
        ],
    ),
]


def check(names: Names) -> str:
    Heads = own("Heads", names, "width", "count", "random")
    for width, count, length in (6, 3, 3), (4, 1, 2):
        it = Heads(width, count, Random(0))
        heads = parts_of(it, "heads", names["Head"], count)
        shapes = {head.key.weights.shape for head in heads}
        demand(
            shapes == {(width, width // count)}, "Each is `Head(width, width // count, random)`."
        )
        demand(
            len({str(head.key.weights.tolist()) for head in heads}) == count,
            "The heads start alike, so they would learn alike. Give each the same `random`.",
        )
        judge(method_of(it), [{"self": shaken(it), "rows": some(length, width)}], MOVES)
    return "Each head can now look for something of its own."


def picture(names: Names) -> Picture:
    caption = "How much each letter’s result depends on each letter along the top, by its slopes."
    heads = names["Heads"](6, 2, Random(0))
    return grid(caption, reach(heads, (embedded(names) * 8).detach()[:5]), LINE, LINE[:5])
