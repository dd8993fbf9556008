"""Teaches a chat model a manner, by turning only its patches. Only the assistant is scored."""

from collections.abc import Sequence
from itertools import groupby
from math import isfinite
from typing import Any

from ..compiler import Trainer
from ..engine import Adam, Diverged, Module, Value
from ..engine.arrays import as_data
from ..engine.batches import Batches
from ..engine.layers import SKIP
from ..engine.training import Point
from . import patches
from .chat import ChatModel
from .chat_template import Messages

LONGEST_CHAT = 512  # tokens: every block's numbers for all of them are kept for the way back
SHORT_CHAT = 128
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


def size_class(example: Example) -> int:
    """0 up to SHORT_CHAT tokens, and one more for each doubling."""
    return ((len(example[0]) - 1) // SHORT_CHAT).bit_length()


def points_from(examples: Sequence[Example], length: int) -> list[Point]:
    """All of one shape, for `Picking`."""
    replies = [[n for n, x in enumerate(labels) if x != SKIP] for _, labels in examples]
    most = max(map(len, replies))
    return [
        (
            padded(tokens, length, 0) + padded(places, most, 0),
            padded([labels[place] for place in places], most, SKIP),
        )
        for (tokens, labels), places in zip(examples, replies, strict=True)
    ]


class Tuning:
    """A step learns from one chat. It goes on with any patches that the model wears already.

    Compiled shapes are fixed, so each size class of chats has a trainer, or the shortest chat would
    cost as much as the longest. The model is unchanged until `finish`, which puts the patches on.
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
        self.model, worn = model, patches.worn_by(model)
        self.patches = worn or patches.new(model, rank, seed)
        knobs = [knob for patch in self.patches.values() for knob in patch.parameters()]
        optimizer, lessons = Adam(knobs, rate, clip=1.0), list[tuple[Trainer, Point]]()
        self.trainers: list[Trainer] = []
        patches.put_on(model, self.patches)
        try:
            for _, group in groupby(sorted(examples, key=size_class), size_class):
                alike = list(group)
                length = max(len(tokens) for tokens, _ in alike)
                points = points_from(alike, length)
                trainer = Trainer(Picking(model, length), points, optimizer, batch_size=1)
                self.trainers.append(trainer)
                lessons += [(trainer, point) for point in points]
        finally:
            patches.put_on(model, worn)
        self.lessons, self.latest = Batches(lessons, 1, seed), self.trainers[0]

    def prepare(self) -> bool:
        """Do the next part of compiling. True once it is done."""
        return all(trainer.prepare() for trainer in self.trainers)

    def step(self) -> float:
        """The surprise at one chat's replies, before learning from them."""
        [(trainer, point)] = self.lessons[self.latest.steps % len(self.lessons)]
        trainer.feed([point])
        if trainer is not self.latest and self.latest.steps:
            trainer.restore(self.latest.snapshot())
        self.latest = trainer
        loss: float = trainer.run(1)[0]
        if not isfinite(loss):
            raise Diverged(trainer.steps)
        return loss

    def finish(self) -> patches.Patches:
        self.latest.store()
        del self.trainers, self.lessons, self.latest  # their memory can now be used again
        patches.put_on(self.model, self.patches)
        return self.patches
