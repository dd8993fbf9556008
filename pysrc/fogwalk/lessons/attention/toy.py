"""A whole transformer that is small enough to work out in plain Python. It is never trained."""

from typing import NamedTuple

from ...engine import Value
from ...engine.layers import surprises
from ...language.gpt import GPT
from ...language.tokenizer import Words

STORY, ANSWER = ("red", "fox", "green", "hen", "fox"), "red"
TOY_WORDS = Words(("red", "green", "fox", "hen"))


def toy() -> GPT:
    gpt = GPT(TOY_WORDS, context=len(STORY), width=4, blocks=1, heads=1)
    [block] = gpt.blocks
    for faint in gpt.embeddings, gpt.places, block.attention.out.weights, block.narrow.weights:
        faint.data *= 40  # large enough to see
    return gpt


class Pass(NamedTuple):
    stages: dict[str, Value]
    loss: Value


def read(gpt: GPT, words: tuple[str, ...], with_places: bool = True) -> Pass:
    stages: dict[str, Value] = {}

    def probe(stage: str, numbers: Value) -> Value:
        if stage == "places" and not with_places:
            numbers = numbers * 0
        stages[stage.removeprefix("0.")] = numbers
        return numbers

    scores = gpt(TOY_WORDS.encode(" ".join(words)), probe)
    return Pass(stages, surprises(scores[-1], *TOY_WORDS.encode(ANSWER)))
