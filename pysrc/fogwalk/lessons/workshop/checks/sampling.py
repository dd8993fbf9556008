"""Step 12."""

from collections.abc import Sequence
from random import Random
from typing import Any

from ....cells.example import Mistake, Names
from ....cells.moves import RETURN, Move, worked
from ....engine import Value, softmax
from .drawing import Picture, grid
from .judging import UNFINISHED, demand, first_fault, own, same, slip_behind, some


class StandIn:
    """A model whose scores after a token are one row of a table, plus a little for its place."""

    context = 3

    def __init__(self, table: Any, by_place: float = 0.0) -> None:
        self.table, self.by_place = table, by_place

    def __call__(self, tokens: Sequence[int]) -> Any:
        hint = "The model is given more than it can read. Keep the last `model.context` tokens."
        demand(len(tokens) <= self.context, hint)
        places = some(self.context, len(self.table))[: len(tokens)]
        return self.table[list(tokens)] + self.by_place * places


MOVES = [
    Move(
        "scores",
        lambda m: m.model(m.tokens[-m.model.context :])[-1],
        "Give the model the last `model.context` tokens, and take the last row.",
        [
            (
                lambda m: m.model(m.tokens[-3:])[0],
                "That is the first row. The last says what’s next.",
            ),
            (lambda m: m.model(m.tokens[:3])[-1], "That keeps the first tokens. Keep the last."),
            (
                lambda m: m.model(m.tokens[-1:])[-1],
                "The model sees one token. Give it its context.",
            ),
            (lambda m: m.model(m.tokens[-3:]), "That is every row. Only the last is needed."),
        ],
    ),
    Move(
        RETURN,
        lambda m: softmax(m.scores / m.temperature),
        "Divide the scores by the temperature, and take your `softmax`.",
        [
            (lambda m: softmax(m.scores), "The temperature is not used."),
            (lambda m: softmax(m.scores * m.temperature), "Divide by the temperature."),
            (lambda m: softmax(m.scores) / m.temperature, "Divide before the softmax, not after."),
            (lambda m: m.scores / m.temperature, "Those are still scores. Take their `softmax`."),
        ],
    ),
]


def check(names: Names) -> str:
    chances = own("next_chances", names, "model", "tokens", "temperature")
    for tokens, temperature in ([2, 0, 3, 3, 1], 0.6), ([1, 2], 1.7):
        case = {"model": StandIn(some(4, 4), 1.0), "tokens": tokens, "temperature": temperature}
        got = chances(*case.values())
        demand(got is not ..., UNFINISHED)
        if not same(got, worked(case, MOVES, {})[RETURN]):
            raise Mistake(slip_behind(got, case, MOVES) or first_fault(chances, case, MOVES, got))
        demand(isinstance(got, list), "The chances are right. Make them a list, with `.tolist()`.")
    inputs = "model", "tokenizer", "prompt", "length", "temperature", "random"
    check_write(own("write", names, *inputs), names["Tokenizer"]("abc"))
    return "It can write. All that is left is to train it."


def check_write(write: Any, tokenizer: Any) -> None:
    in_a_ring = StandIn(Value([[0, 50, 0], [0, 0, 50], [50, 0, 0]]))
    text = write(in_a_ring, tokenizer, "ba", 7, 1.0, Random(0))
    demand(text is not ..., UNFINISHED)
    demand(isinstance(text, str), "`write` should `return` text. Decode the new tokens.")
    demand(text != "babcabcab", "Return only the new text, without the prompt.")
    demand(len(text) == 7, f"Asked for 7 letters, it wrote {len(text)}.")
    demand(text != "bbbbbbb", "Each roll sees only the prompt. Give it the new tokens too.")
    demand(
        text == "bcabcab", "Roll the die that `next_chances` gives, with its chances as weights."
    )

    loaded = StandIn(Value([[4.4, 0, -99]] * 3))  # at a temperature of 4, three a's to each b
    text = write(loaded, tokenizer, "a", 120, 4.0, Random(0))
    demand("b" in text, "It always takes the likeliest. Roll the die.")
    demand(
        10 <= text.count("b") <= 50, "Its letters do not follow the chances at this temperature."
    )
    again = write(loaded, tokenizer, "a", 30, 4.0, Random(0))
    demand(text.startswith(again), "Roll with the `random` it is given, so that a run can repeat.")


def picture(names: Names) -> Picture:
    model, temperatures = StandIn(Value([[2, 1, 0.5, -1]] * 4)), (0.25, 0.5, 1, 2, 4)
    rows = [list(names["next_chances"](model, [0], heat)) for heat in temperatures]
    caption = "Your chances for four tokens, from the same scores at five temperatures."
    return grid(caption, rows, [f"at {heat}" for heat in temperatures], "abcd")
