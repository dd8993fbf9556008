"""Teaches a chat model a manner, by turning only its patches. Only the assistant is scored."""

from collections.abc import Sequence
from math import isfinite
from typing import Any

from ..compiler import Trainer
from ..engine import Adam, Diverged, Module, Value
from ..engine.arrays import as_data
from ..engine.layers import SKIP
from . import patches
from .chat import ChatModel
from .chat_template import Messages

LONGEST_CHAT = 512  # tokens: every block's numbers for all of them are kept for the way back
RATE = 0.005
NO_REPLY = "It has no reply from the assistant, so there is nothing to learn."

Example = tuple[list[int], list[int]]


def example_of(model: ChatModel, messages: Messages) -> Example:
    """A chat's tokens, and the one that follows each, or SKIP where that is not the assistant's."""
    template, most = model.chat_template(), min(LONGEST_CHAT, model.context)
    tokens = template.tokens(messages, asking=False)
    if not (scored := {place for reply in template.replies_in(messages) for place in reply} - {0}):
        raise ValueError(NO_REPLY)
    if (length := max(scored)) > most:
        raise ValueError(f"It has {length:,} tokens, and a chat to tune on has at most {most}.")
    return tokens[:length], [tokens[n] if n in scored else SKIP for n in range(1, length + 1)]


def padded(numbers: list[int], length: int, filler: int) -> list[int]:
    return numbers + [filler] * (length - len(numbers))


class Picking(Module):
    """Takes `length` tokens and then some places, and gives the scores at those places alone."""

    def __init__(self, model: ChatModel, length: int) -> None:
        self.model, self.length = model, length

    def __call__(self, inputs: Any) -> Value:
        numbers, last = as_data(inputs), f"{len(self.model.blocks) - 1}.after network"

        def pick(stage: str, rows: Value) -> Value:
            return rows[numbers[self.length :]] if stage == last else rows

        return self.model(numbers[: self.length], pick)


class Tuning:
    """A step learns from one chat. It goes on with any patches that the model wears already.

    The model is unchanged until `finish`, which puts the patches on.
    """

    def __init__(
        self,
        model: ChatModel,
        chats: Sequence[Messages],
        rank: int = 4,
        rate: float = RATE,
        seed: int = 0,
    ) -> None:
        if not 0 < rate < 1:
            raise ValueError(f"The rate is above 0 and below 1, not {rate!r}.")
        if not (examples := [example_of(model, chat) for chat in chats]):
            raise ValueError("Give at least one chat to tune on.")
        longest = max(len(tokens) for tokens, _ in examples)
        replies = [[n for n, x in enumerate(labels) if x != SKIP] for _, labels in examples]
        most = max(map(len, replies))
        points = [
            (
                padded(tokens, longest, 0) + padded(places, most, 0),
                padded([labels[place] for place in places], most, SKIP),
            )
            for (tokens, labels), places in zip(examples, replies, strict=True)
        ]
        self.model, worn = model, patches.worn_by(model)
        self.patches = worn or patches.new(model, rank, seed)
        knobs = [knob for patch in self.patches.values() for knob in patch.parameters()]
        patches.put_on(model, self.patches)
        try:
            optimizer = Adam(knobs, rate, clip=1.0)
            self.trainer: Any = Trainer(
                Picking(model, longest), points, optimizer, batch_size=1, seed=seed
            )
        finally:
            patches.put_on(model, worn)

    def prepare(self) -> bool:
        """Do the next part of compiling. True once it is done."""
        return bool(self.trainer.prepare())

    def step(self) -> float:
        """The surprise at one chat's replies, before learning from them."""
        loss: float = self.trainer.run(1)[0]
        if not isfinite(loss):
            raise Diverged(self.trainer.steps)
        return loss

    def finish(self) -> patches.Patches:
        self.trainer.store()
        self.trainer = None  # its memory can now be used again
        patches.put_on(self.model, self.patches)
        return self.patches
