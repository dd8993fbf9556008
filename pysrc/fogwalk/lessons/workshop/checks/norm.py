"""Step 8."""

from ....cells.example import Names
from ....cells.moves import RETURN, Move, worked
from ....engine import LayerNorm, Value
from .drawing import LINE, Picture, embedded, grid
from .judging import demand, judge, method_of, own, same, shaken, some, without

WRONG_AXIS = "That is the wrong axis: it mixes the tokens. Each row is levelled alone, on axis −1."
MOVES = [
    Move(
        "centred",
        lambda m: m.rows - m.rows.mean(-1, keepdims=True),
        "Take each row’s own mean from it.",
        [
            (lambda m: m.rows, "The mean is not taken away."),
            (lambda m: m.rows - m.rows.mean(0), WRONG_AXIS),
            (lambda m: m.rows - m.rows.mean(), "That is the whole table’s mean. Use each row’s."),
            (lambda m: m.rows - m.rows.mean(-1), "The means need `keepdims=True`, to be a column."),
        ],
    ),
    Move(
        "variance",
        lambda m: (m.centred * m.centred).mean(-1, keepdims=True),
        "The variance is each row’s mean of `centred * centred`.",
        [
            (lambda m: (m.centred * m.centred).mean(0), WRONG_AXIS),
            (lambda m: m.rows.var(-1, keepdims=True, ddof=1), "Divide by the count, not one less."),
            (
                lambda m: (m.centred * m.centred).sum(-1, keepdims=True),
                "The variance is the mean of the squares, and not their sum.",
            ),
            (
                lambda m: (m.rows * m.rows).mean(-1, keepdims=True),
                "Square the centred numbers, and not the rows as they came.",
            ),
        ],
    ),
    Move(
        "levelled",
        lambda m: m.centred / (m.variance + 1e-5).sqrt(),
        "Divide by the square root of `variance + 1e-5`.",
        [
            (lambda m: m.centred / (m.variance + 1e-5), "Divide by the variance’s square root."),
            (lambda m: (m.rows - m.rows.mean(0)) / m.rows.std(0), WRONG_AXIS),
        ],
    ),
    Move(
        RETURN,
        lambda m: m.levelled * m.self.gain + m.self.bias,
        "Multiply by `self.gain`, and then add `self.bias`.",
        [
            (lambda m: m.levelled, "It is levelled. Now use `self.gain` and `self.bias`."),
            (lambda m: m.levelled * m.self.gain, "The bias is left out."),
            (lambda m: (m.levelled + m.self.bias) * m.self.gain, "Add the bias after the gain."),
        ],
    ),
]


def check(names: Names) -> str:
    it = shaken(own("LayerNorm", names, "width")(4))
    with without(LayerNorm.__call__):
        it(some(1, 4))
    judge(method_of(it), [{"self": it, "rows": some(count, 4)} for count in (4, 2)], MOVES)
    flat = {"self": it, "rows": Value([[2, 2, 2, 2], [0, 0.004, 0, -0.002]])}
    demand(
        same(it(flat["rows"]), worked(flat, MOVES, {})[RETURN]),
        "It goes wrong on a flat row. Add `1e-5` to the variance, inside the square root.",
    )
    return "Whatever size a row comes in at, it leaves level."


def picture(names: Names) -> Picture:
    rows = embedded(names) * [[4**n] for n in range(len(LINE))] * 10
    caption = "Each of these rows came in about four times the size of the last. Yours leave so."
    return grid(caption, names["LayerNorm"](6)(rows), LINE)
