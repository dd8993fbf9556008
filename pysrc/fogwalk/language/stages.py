"""Every stage's numbers for one passage, compiled once, with any heads switched off."""

from array import array
from collections.abc import Collection, Iterable, Sequence
from math import prod
from typing import Any

from ..compiler.arrays.evaluator import ArrayEvaluator
from ..engine import Value
from ..engine.arrays import Array
from ..engine.indexing import require_among
from ..engine.layers import softmax
from .transformer import Transformer

GUESSED_AFTER = ("start", "after lookup", "after network")
TOKEN_BY_TOKEN = ("matches", "shares")


class Stages:
    """`Stages(gpt)(tokens)["0.shares"]`. Naming the `only` stages wanted skips copying the rest."""

    def __init__(self, model: Transformer, only: Collection[str] | None = None) -> None:
        self.model, self.only = model, only
        self.names: list[str] = []
        shapes = [(model.context,), (), (len(model.blocks), model.heads, 1, 1)]
        self.evaluator = ArrayEvaluator(self._read, shapes, model.parameters())
        self.prepare, self.load = self.evaluator.prepare, self.evaluator.load

    def __call__(
        self, tokens: Sequence[int], off: Iterable[tuple[int, int]] = ()
    ) -> dict[str, Array]:
        """`off` lists (block, head) pairs, whose mixes become zero."""
        model, count = self.model, len(tokens)
        if not 0 < count <= model.context:
            raise ValueError(f"The model reads 1 to {model.context} tokens, not {count}.")
        require_among(tokens, range(len(model.tokenizer)), "A token")
        switches = [[[[1.0]] for _ in range(model.heads)] for _ in model.blocks]
        for block, head in off:
            require_among([block], range(len(model.blocks)), "A block")
            require_among([head], range(model.heads), "A head")
            switches[block][head] = [[0.0]]
        results = self.evaluator([*tokens, *[0] * (model.context - count)], count - 1, switches)
        return {
            name: trimmed(numbers, count, name.endswith(TOKEN_BY_TOKEN))
            for name, numbers in zip(self.names, results, strict=True)
        }

    def _read(self, tokens: Any, last: Any, switches: Any) -> list[Value]:
        seen: dict[str, Value] = {}

        def probe(stage: str, numbers: Value) -> Value:
            if stage.endswith("mask"):
                return numbers
            if stage.endswith("mixes"):
                numbers = numbers * switches[int(stage.partition(".")[0])]
            seen[stage] = numbers
            if stage.endswith(GUESSED_AFTER):
                seen[f"{stage}.chances"] = softmax(self.model.scores(numbers))
            return numbers

        seen["chances"] = softmax(self.model(tokens, probe, last))
        self.names = list(seen if self.only is None else self.only)
        if unknown := set(self.names) - seen.keys():
            raise ValueError(f"There is no stage {min(unknown)!r}. There are: {', '.join(seen)}.")
        return [seen[name] for name in self.names]


def trimmed(padded: Array, rows: int, is_square: bool) -> Array:
    """Without the rows, and perhaps the columns, of the tokens that only filled the context."""
    *stack, height, width = padded.shape
    columns, numbers = rows if is_square else width, array("f")
    for matrix in range(prod(stack)):
        for row in range(matrix * height, matrix * height + rows):
            numbers += padded.numbers[row * width : row * width + columns]
    return Array(numbers, (*stack, rows, columns))
