"""The exercise tries the reader's loop on a model of its own, and checks each stage of it apart."""

from collections.abc import Sequence

from ...cells.example import Mistake, Names, function_called

CASES = ([3, 1], 6), ([2, 5, 4], 4)
DIE = [0.4, 0.1, 0.05, 0.15, 0.02, 0.2, 0.08]  # from the favourite onward


def die_after(tokens: Sequence[int]) -> list[float]:
    """It rests on the last two tokens, so only a loop that passes on its context gets it right."""
    favourite = sum(tokens[-2:]) + 1
    return [DIE[(token - favourite) % len(DIE)] for token in range(len(DIE))]


def check_writing(names: Names) -> str:
    write = function_called("write", names, "chances", "prompt", "count")
    for prompt, count in CASES:
        shown: list[list[int]] = []

        def chances(tokens: Sequence[int], shown: list[list[int]] = shown) -> list[float]:
            if not isinstance(tokens, list | tuple):
                raise Mistake("`chances` takes the whole list of tokens so far.")
            for token in tokens:
                check_is_token(token)
            shown.append(list(tokens))
            return die_after(tokens)

        added = check_returned(write(chances, list(prompt), count), prompt, count)
        check_picks(added, shown)
        check_shown(shown, prompt, added)
    return "Guess, append, repeat: that loop writes every word that a chat model says."


def check_is_token(token: object) -> None:
    if isinstance(token, float):
        raise Mistake("That is a chance. The token is its place in the list: `die.index(...)`.")
    if not isinstance(token, int):
        raise Mistake("Append one token at a time: a whole number, which is a place in `die`.")


def check_returned(got: object, prompt: list[int], count: int) -> list[int]:
    """Gives the tokens that were added."""
    if not isinstance(got, list | tuple):
        raise Mistake("`write` should `return` the whole list of tokens.")
    if list(got[: len(prompt)]) != prompt:
        raise Mistake("The list should begin with the prompt, and have each new token put last.")
    added = list(got[len(prompt) :])
    if len(added) == 1:
        raise Mistake("It adds one token. `append` goes inside the loop, and `return` after it.")
    if len(added) != count:
        raise Mistake(f"It adds {len(added)} tokens when `count` is {count}. Add one each round.")
    for token in added:
        check_is_token(token)
    return added


def check_picks(added: list[int], shown: list[list[int]]) -> None:
    """Each is judged by the die that it came from, even if the model was asked the wrong thing."""
    if not shown:
        raise Mistake("It never calls `chances`. Ask that model, and not `toy`, for each die.")
    if len(shown) == 1:
        raise Mistake("It asks the model only once. Ask for a new die inside the loop.")
    dice = [die_after(tokens) for tokens in shown[:: max(len(shown) // len(added), 1)]]
    picks = list(zip(added, dice, strict=False))
    if all(token == die.index(min(die)) for token, die in picks):
        raise Mistake("That picks the least likely token. Use `max`.")
    if all(abs(token - die.index(max(die))) == 1 for token, die in picks):
        raise Mistake("That is one place out. Tokens count from 0, as places in a list do.")
    if any(token != die.index(max(die)) for token, die in picks):
        raise Mistake("`best` should be the token with the highest chance. `max(die)` finds that.")


def check_shown(shown: list[list[int]], prompt: list[int], added: list[int]) -> None:
    tokens = prompt + added
    if all(die_after(tokens[:at])[tokens[at]] == DIE[0] for at in range(len(prompt), len(tokens))):
        return
    praise = "It picks the right token from each die."
    if all(seen == prompt for seen in shown):
        raise Mistake(f"{praise} But the model only ever sees the prompt. Show it `tokens`.")
    raise Mistake(f"{praise} But the model was shown {shown[-1]}. Give `chances` all the tokens.")
