"""The exercise tries the reader's copying rule on lists of its own."""

from ...cells.example import Mistake, Names, function_called

CASES = (["fog", "owl", "jam", "hat", "owl"], 1), (["sun", "elk", "ink", "map", "oak", "ink"], 2)


def check_copying(names: Names) -> str:
    guess = function_called("guess", names, "tokens")
    for tokens, place in CASES:
        got = guess(list(tokens))
        hints = (
            (tokens[place], "That is the token that it found. Give the one just after it."),
            (tokens[place - 1], "That came just before the match. Give the one just after it."),
            (place + 1, "That is the right place. Give the token that stands there."),
            (None, "It gave nothing. `return` the token that followed the match."),
        )
        if got != tokens[place + 1]:
            rule = f"After {tokens} it should give {tokens[place + 1]!r}, and it gave {got!r}."
            raise Mistake(next((hint for slip, hint in hints if got == slip), rule))
    if guess(["fog", "owl", "jam"]) is not None:
        raise Mistake(
            "If the last token has not come before, there is nothing to copy: give `None`."
        )
    return "Find the last time, and take what came next. Nobody wrote that into the model."
