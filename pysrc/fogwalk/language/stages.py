"""Every stage's numbers for one passage, compiled once, with any heads switched off."""

from array import array
from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import chain
from math import prod
from typing import Any

from ..compiler.arrays.evaluator import ArrayEvaluator
from ..engine import Value, where
from ..engine.arithmetic import equals
from ..engine.arrays import Array
from ..engine.indexing import require_among
from ..engine.layers import filled, softmax
from .transformer import Transformer

GUESSED_AFTER = ("start", "after lookup", "after network")
TOKEN_BY_TOKEN = ("matches", "shares")


class Stages:
    """`Stages(gpt)(tokens)["0.shares"]`. Naming the `only` stages wanted skips copying the rest.

    It takes up to `length` tokens, or a whole context. In each of the stages that are `changing`,
    one token's row can be replaced.
    """

    def __init__(
        self,
        model: Transformer,
        only: Collection[str] | None = None,
        length: int | None = None,
        changing: Sequence[str] = (),
    ) -> None:
        self.model, self.only, self.changing = model, only, list(changing)
        self.length = length or model.context
        self.names: list[str] = []
        shapes = [(self.length,), (), (len(model.blocks), model.heads, 1, 1)]
        shapes += [(), (model.width,)] * len(self.changing)
        self.evaluator = ArrayEvaluator(self._read, shapes, model.parameters())
        self.prepare, self.load = self.evaluator.prepare, self.evaluator.load

    def __call__(
        self,
        tokens: Sequence[int],
        off: Iterable[tuple[int, int]] = (),
        put: Mapping[str, tuple[int, Any]] | None = None,
    ) -> dict[str, Array]:
        """`off` lists (block, head) pairs, whose mixes become zero.

        `put` gives, for a stage, a token's place and the row that it is to have there.
        """
        model, count = self.model, len(tokens)
        if not 0 < count <= self.length:
            raise ValueError(f"The model reads 1 to {self.length} tokens, not {count}.")
        require_among(tokens, range(len(model.tokenizer)), "A token")
        switches = [[[[1.0]] for _ in range(model.heads)] for _ in model.blocks]
        for block, head in off:
            require_among([block], range(len(model.blocks)), "A block")
            require_among([head], range(model.heads), "A head")
            switches[block][head] = [[0.0]]
        changes: dict[str, tuple[int, Any]] = dict.fromkeys(
            self.changing, (-1, filled((model.width,)))
        )
        for stage, (place, row) in (put or {}).items():
            if stage not in changes:
                raise ValueError(f"To change {stage!r}, name it among those that are `changing`.")
            require_among([place], range(count), "A place")
            changes[stage] = place, row
        padded = [*tokens, *[0] * (self.length - count)]
        results = self.evaluator(padded, count - 1, switches, *chain(*changes.values()))
        return {
            name: trimmed(numbers, count, name.endswith(TOKEN_BY_TOKEN))
            for name, numbers in zip(self.names, results, strict=True)
        }

    def _read(self, tokens: Any, last: Any, switches: Any, *changes: Any) -> list[Value]:
        seen: dict[str, Value] = {}
        rows = dict(zip(self.changing, zip(changes[::2], changes[1::2], strict=True), strict=True))

        def probe(stage: str, numbers: Value) -> Value:
            if stage.endswith("mask"):
                return numbers
            if stage.endswith("mixes"):
                numbers = numbers * switches[int(stage.partition(".")[0])]
            if stage in rows:
                place, row = rows[stage]
                numbers = where(equals(Array(range(len(tokens)))[:, None], place), row, numbers)
            seen[stage] = numbers
            is_wanted = self.only is None or f"{stage}.chances" in self.only
            if stage.endswith(GUESSED_AFTER) and is_wanted:
                seen[f"{stage}.chances"] = softmax(self.model.scores(numbers))
            return numbers

        seen["chances"] = softmax(self.model(tokens, probe, last))
        self.names = list(seen if self.only is None else self.only)
        if unknown := {*self.names, *rows} - seen.keys():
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
