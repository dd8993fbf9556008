"""The small transformers that learn the stories."""

from array import array
from collections.abc import Sequence
from functools import cached_property
from typing import Any

from ...compiler import ArrayEvaluator
from ...engine import Value
from ...engine.arithmetic import equals
from ...engine.layers import surprises
from ...engine.plain import runs
from ...language.gpt import GPT
from ...language.stages import Stages
from .stories import CONTEXT, TOKEN, TOKENIZER, WORDS, padded, stories

WIDTH = 32
TESTED = 150  # of the held-back stories: as many as can be marked within a frame


def story_model(blocks: int, seed: int, masked: bool = True) -> GPT:
    """From GPT-2's own faint start, two blocks tend to stay stuck.

    So queries start at zero, which shares each look evenly, and the other numbers start larger.
    """
    gpt = GPT(TOKENIZER, CONTEXT, WIDTH, blocks, heads=1, seed=seed, masked=masked)
    factors = {gpt.embeddings: 50, gpt.places: 10, gpt.before_scores.gain: 0.1}
    for block in gpt.blocks:
        factors |= {block.attention.query.weights: 0, block.attention.out.weights: 60}
    for knob, factor in factors.items():
        knob.data *= factor
    return gpt


def surprise_at_answer(scores: Value, following: Any) -> Value:
    """Only the colour that answers the question is scored. It comes two words after “the”."""
    is_answer = equals(Value(following)[:-2].data, TOKEN["the"])
    return (surprises(scores, following)[2:] * is_answer).sum()


class Examiner:
    """Looks inside models of one shape, and marks them. Each job is compiled once, when needed."""

    def __init__(self, blocks: int, masked: bool) -> None:
        self.gpt = GPT(TOKENIZER, CONTEXT, WIDTH, blocks, heads=1, masked=masked, blank=True)

    @cached_property
    def stages(self) -> Stages:
        return Stages(self.gpt, ["chances", *(f"{n}.shares" for n in range(len(self.gpt.blocks)))])

    @cached_property
    def answerer(self) -> ArrayEvaluator:
        def scores_at(tokens: Any, last: Any) -> list[Value]:
            return [self.gpt(tokens)[last]]

        knobs = self.gpt.parameters()
        return ArrayEvaluator(scores_at, [(CONTEXT,), ()], knobs, examples=TESTED)

    @cached_property
    def questions(self) -> bytes:
        tested = stories()[1][:TESTED]
        rows = [padded(story[:-1], CONTEXT) + bytes([len(story) - 2]) for story in tested]
        return array("f", list(b"".join(rows))).tobytes()

    def accuracy(self, knobs: Sequence[float]) -> float:
        """The share of held-back stories whose answer is the model's favourite word."""
        held = stories()[1][:TESTED]
        self.answerer.load(array("f", knobs))
        scores = runs(self.answerer.rows(self.questions, len(held)), len(WORDS))
        right = [row[story[-1]] == max(row) for row, story in zip(scores, held, strict=True)]
        return sum(right) / len(held)

    def reading(self, knobs: Sequence[float]) -> Stages:
        self.stages.load(array("f", knobs))
        return self.stages
