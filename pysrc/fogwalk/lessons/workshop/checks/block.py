"""Step 9."""

from random import Random
from typing import Any

from ....cells.example import Names
from ....cells.moves import RETURN, Move
from .drawing import LINE, Picture, embedded, grid, reach
from .judging import judge, method_of, own, shaken, some


def found(m: Any) -> Any:
    return m.self.lookup(m.self.before_lookup(m.rows))


MOVES = [
    Move(
        "looked",
        lambda m: m.rows + found(m),
        "`looked` is the rows, plus what the heads find in the levelled rows.",
        [
            (found, "What the heads find replaces the rows. Add it to them."),
            (lambda m: m.rows + m.self.lookup(m.rows), "Level the rows before the heads see them."),
            (
                lambda m: m.self.before_lookup(m.rows) + found(m),
                "Add to the rows as they were before levelling, to keep the road straight.",
            ),
            (
                lambda m: m.self.before_lookup(m.rows + m.self.lookup(m.rows)),
                "That levels after the lookup, as the first transformers did. Level before it.",
            ),
        ],
    ),
    Move(
        "hidden",
        lambda m: m.self.widen(m.self.before_network(m.looked)).relu(),
        "`hidden` is `looked`, levelled, widened and then bent with `.relu()`.",
        [
            (
                lambda m: m.self.widen(m.self.before_network(m.looked)),
                "With no `.relu()` between them, two layers are no better than one.",
            ),
            (lambda m: m.self.widen(m.looked).relu(), "Level the rows before the network too."),
            (
                lambda m: m.self.widen(m.self.before_lookup(m.looked)).relu(),
                "The network has a layer norm of its own, `self.before_network`.",
            ),
            (
                lambda m: m.self.widen(m.self.before_network(m.rows)).relu(),
                "The network is given the old rows. Give it what the lookup has made of them.",
            ),
        ],
    ),
    Move(
        RETURN,
        lambda m: m.looked + m.self.narrow(m.hidden),
        "Narrow `hidden`, and add it to `looked`.",
        [
            (lambda m: m.self.narrow(m.hidden), "The network’s result replaces the rows. Add it."),
            (lambda m: m.rows + m.self.narrow(m.hidden), "That drops the lookup. Add to `looked`."),
        ],
    ),
]


def check(names: Names) -> str:
    it = shaken(own("Block", names, "width", "heads", "random")(4, 2, Random(0)))
    judge(method_of(it), [{"self": it, "rows": some(count, 4)} for count in (3, 2)], MOVES)
    return "This is the part that a large model repeats a hundred times."


def picture(names: Names) -> Picture:
    caption = (
        "How much each letter’s result depends on each letter along the top. The straight road "
        "shows on the diagonal."
    )
    block = names["Block"](6, 2, Random(0))
    return grid(caption, reach(block, (embedded(names) * 16).detach()[:5]), LINE, LINE[:5])
