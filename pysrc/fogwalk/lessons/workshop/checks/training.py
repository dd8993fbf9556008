"""Step 11."""

from random import Random
from typing import Any

from ....cells.example import Mistake, Names
from ....draw.portraits import series
from ....engine import Module, Value
from .drawing import Picture
from .judging import UNFINISHED, demand, own, some

STEPS = 24
RHYME = "twinkle, twinkle, little star, how I wonder what you are. " * 5


class Pairs(Module):
    """A stand-in for the model, which is quick to compile."""

    context = 3

    def __init__(self) -> None:
        self.scores = some(5, 5)

    def __call__(self, tokens: Any) -> Value:
        demand(len(tokens) == self.context, "Cut the passages to the model’s own `model.context`.")
        return self.scores[tokens]


def check(names: Names) -> str:
    examples = own("examples", names, "tokens", "context")
    for count, context in (14, 4), (12, 3), (13, 3):
        tokens = list(range(10, 10 + count))
        check_examples(examples(tokens, context), tokens, context)
    check_train(own("train", names, "model", "tokens", "steps", "rate"), names)
    losses = rhyme_losses(names)
    demand(losses[-1] < 0.8 * losses[0], "Your GPT does not learn a rhyme, as it should by now.")
    return "Your own GPT compiles, and learns."


def check_examples(got: Any, tokens: list[int], context: int) -> None:
    demand(got is not ..., UNFINISHED)
    is_pairs = isinstance(got, list) and all(len(pair) == 2 for pair in got)
    demand(is_pairs and got, "`examples` should give a list of pairs: `(passage, answers)`.")
    for passage, answers in got:
        demand(not isinstance(answers, int), "Every token has an answer, and not only the last.")
        demand(list(passage) != list(answers), "The answers are the passage itself. Shift them.")
        if not len(passage) == len(answers) == context:
            demand(passage is got[0][0], "The last pair is cut short. Leave it out.")
            raise Mistake("A passage and its answers are each `context` tokens long.")
        demand(answers[0] > passage[0], "They are swapped. The passage comes first in each pair.")
        demand([x + 1 for x in passage] == list(answers), "The answers are just one token later.")
    starts = [tokens.index(passage[0]) for passage, _ in got]
    wanted = list(range(0, len(tokens) - context, context))
    demand(starts[:2] == wanted[:2], "Passages lie end to end: one starts every `context` tokens.")
    demand(starts == wanted, "The last whole passage is left out.")


def check_train(train: Any, names: Names) -> None:
    tokens, model, loss = Random(0).choices(range(5), k=150), Pairs(), names["loss"]
    names["loss"] = lambda scores, labels: loss(scores, labels) + 100  # so that it shows
    try:
        losses = train(model, tokens, STEPS, 1e-6)
    finally:
        names["loss"] = loss
    demand(losses is not ..., UNFINISHED)
    demand(isinstance(losses, list), "`train` should `return` the list of losses that `fit` gives.")
    demand(len(losses) == STEPS, f"Asked for {STEPS} steps, it took {len(losses):,}.")
    demand(losses[0] > 100, "That trains by Fogwalk’s loss. Give `fit` your own `loss`.")
    moved = abs(model.scores - Pairs().scores).max().item()
    demand(moved, "The model that it was given has not changed.")
    demand(moved < 1e-3, "It does not heed the `rate` that it is given.")
    is_batched = max(losses) - min(losses) > 0.01
    demand(is_batched, "Every step reads the whole text, which is slow. Give `batch_size=16`.")


def rhyme_losses(names: Names) -> list[float]:
    tokenizer = names["Tokenizer"](RHYME)
    model = names["GPT"](len(tokenizer.letters), 8, 8, 1, 2, Random(0))
    losses: list[float] = names["train"](model, tokenizer.encode(RHYME), 100, 0.02)
    return losses


def picture(names: Names) -> Picture:
    note = "A very small GPT of yours, learning two lines of a rhyme."
    return [["note", note], ["series", True, *series.describe(list(rhyme_losses(names)))]]
