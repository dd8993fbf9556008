"""Step 6."""

import math
from collections.abc import Callable
from random import Random
from typing import Any

from ....cells.example import Names
from ....cells.moves import RETURN, Move
from ....engine import Value, softmax
from .drawing import LINE, Picture, embedded, grid
from .judging import demand, judge, method_of, own, same, shaken, some


def mask(m: Any, sees: Callable[[int, int], bool], hidden: float = -math.inf) -> Value:
    places = range(len(m.rows))
    return Value([[0 if sees(row, column) else hidden for column in places] for row in places])


def products(m: Any) -> Any:
    return m.self.query(m.rows) @ m.self.key(m.rows).T


def root(m: Any) -> float:
    return math.sqrt(m.self.key.bias.shape[0])


MOVES = [
    Move(
        "matches",
        lambda m: products(m) / root(m),
        "The matches are `queries @ keys.T`, divided by the square root of `self.size`.",
        [
            (products, "The matches are not scaled. Divide them by the square root of the size."),
            (lambda m: products(m) / root(m) ** 2, "Divide by the square root of the size."),
            (lambda m: products(m) * root(m), "Divide by that square root, and do not multiply."),
            (
                lambda m: products(m) / math.sqrt(m.rows.shape[-1]),
                "That scales by the width. Use the head’s own size.",
            ),
            (
                lambda m: products(m).T / root(m),
                "Queries and keys are swapped. Each row should be one query against every key.",
            ),
        ],
    ),
    Move(
        "hiding",  # not "mask", since there are many right ways to write one
        lambda m: mask(m, lambda row, column: column <= row),
        "The mask has 0 where `column <= row`, and `-math.inf` elsewhere.",
        [
            (
                lambda m: 0.0,
                "The mask leaks: every token sees the later ones. Add it to `matches`.",
            ),
            (
                lambda m: mask(m, lambda row, column: column <= row + 1),
                "The mask leaks by one place, so each token sees the very answer it must guess.",
            ),
            (
                lambda m: mask(m, lambda row, column: column >= row),
                "The mask is back to front: it hides the past, and shows the future.",
            ),
        ],
    ),
    Move(
        "shares",
        lambda m: softmax(m.matches + m.hiding),
        "The shares are your `softmax` of the matches plus the mask.",
        [
            (
                lambda m: softmax(m.matches + m.hiding, 0),
                "The softmax is on the wrong axis. Each query’s row should add up to 1.",
            ),
            (
                lambda m: softmax(m.matches * m.hiding.exp()),
                "The mask leaks: a match of 0 still gets a share. Add `-math.inf`.",
            ),
            (
                lambda m: softmax(m.matches) * m.hiding.exp(),
                "Mask before the softmax. After it, later tokens have already taken a share.",
            ),
        ],
    ),
    Move(
        RETURN,
        lambda m: m.shares @ m.self.value(m.rows),
        "The mix is `shares @ values`.",
        [
            (lambda m: m.shares, "Those are the shares. Use them to mix: `shares @ values`."),
            (lambda m: m.shares @ m.self.key(m.rows), "That mixes the keys. Mix the values."),
            (lambda m: m.shares @ m.rows, "That mixes the rows as they came. Mix the values."),
        ],
    ),
]


def check(names: Names) -> str:
    Head = own("Head", names, "width", "size", "random")
    heads = [(shaken(Head(width, size, Random(0))), width) for width, size in ((5, 3), (3, 2))]
    (head, width), function = heads[0], method_of(heads[0][0])
    first = head(some(1, width))
    demand(
        not isinstance(first, Value) or first.shape == () or same(first, first),
        "The first token gets `nan`, as it has nothing to look at. Each token may see itself.",
    )
    cases = [{"self": it, "rows": some(count, wide)} for count in (4, 2) for it, wide in heads]
    judge(function, cases, MOVES)
    loud = some(8, width, spread=100)
    demand(
        same(head(loud)[:2], head(loud[:2])),
        "The mask leaks when the matches are large. Hide a place with `-math.inf`.",
    )
    return "Each token gathers from those before it, and none can peek."


def picture(names: Names) -> Picture:
    """With one value for each place, which is 1 there and 0 elsewhere, a mix is its shares."""
    head, count = names["Head"](6, len(LINE), Random(0)), len(LINE)
    head.value = lambda rows: Value([[float(a == b) for a in range(count)] for b in range(count)])
    caption = "Your head’s shares, untrained. Each row is a letter, looking at those along the top."
    return grid(caption, head(embedded(names) * 8), LINE, LINE)
