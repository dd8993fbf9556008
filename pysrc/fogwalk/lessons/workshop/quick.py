"""A student's model, compiled once for writing, which calls it hundreds of times."""

from collections.abc import Sequence
from typing import Any

from ...compiler import ArrayEvaluator
from ...engine import Value


class compiled:
    """It gives the model's scores, for the knobs that it has now."""

    def __init__(self, model: Any) -> None:
        self.context: int = model.context
        self.scores = ArrayEvaluator(lambda x: [model(x)], [(self.context,)], model.parameters())

    def __call__(self, tokens: Sequence[int]) -> Value:
        if not 0 < len(tokens) <= self.context:
            raise ValueError(f"The model takes 1 to {self.context} tokens, not {len(tokens)}.")
        padding = [0] * (self.context - len(tokens))  # the mask hides it from every real token
        [scores] = self.scores([*tokens, *padding])
        return Value(scores)[: len(tokens)]
