"""Step 5."""

from random import Random

from ....cells.example import Names
from ....cells.moves import RETURN, Move
from ....engine import concatenate
from .drawing import LINE, Picture, embedded, grid
from .judging import judge, method_of, own, shaken

MOVES = [
    Move(
        "meanings",
        lambda m: m.self.for_tokens[m.tokens],
        "Look each token up in `self.for_tokens`.",
        [
            (
                lambda m: m.self.for_tokens[: len(m.tokens)],
                "That takes the first rows, whatever the tokens are. Look up `tokens` themselves.",
            ),
            (
                lambda m: m.self.for_places[m.tokens],
                "The tokens are looked up in the table for places. Use `self.for_tokens`.",
            ),
        ],
    ),
    Move(
        "places",
        lambda m: m.self.for_places[: len(m.tokens)],
        "Take as many rows of `self.for_places` as there are tokens, from the top.",
        [
            (
                lambda m: m.self.for_places[m.tokens],
                "The places are looked up by token. They are rows 0, 1, 2 and so on.",
            ),
            (
                lambda m: m.self.for_places[-len(m.tokens) :],
                "A short passage starts at place 0 too. Take the first rows, and not the last.",
            ),
            (lambda m: m.self.for_places[0], "Every token is given place 0. Each has its own."),
            (
                lambda m: m.self.for_tokens[: len(m.tokens)],
                "The places are looked up in the table for tokens. Use `self.for_places`.",
            ),
        ],
    ),
    Move(
        RETURN,
        lambda m: m.meanings + m.places,
        "Add the two, row by row.",
        [
            (lambda m: m.meanings, "The places are left out, so order would mean nothing."),
            (lambda m: m.places, "The tokens are left out, so every passage would look alike."),
            (lambda m: m.meanings * m.places, "Add the two rows, and do not multiply them."),
            (
                lambda m: concatenate([m.meanings, m.places], -1),
                "Side by side, the rows are twice as wide. Add them.",
            ),
        ],
    ),
]


def check(names: Names) -> str:
    Embeddings = own("Embeddings", names, "vocabulary", "context", "width", "random")
    it = shaken(Embeddings(6, 4, 3, Random(0)))
    passages = [3, 1, 3, 0], [5, 2], [4]
    judge(method_of(it), [{"self": it, "tokens": tokens} for tokens in passages], MOVES)
    return "Each token now has a row that says what it is, and where."


def picture(names: Names) -> Picture:
    caption = "Your rows for a line, before any training. The two o’s differ by their places."
    return grid(caption, embedded(names), LINE)
