"""How a GPT is trained on a text: its sizes, its rate, and what is held back to test it."""

import json
import math
import re
from array import array
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple, Self

from ..compiler.scoring import mean_loss
from ..compiler.trainer import Trainer
from ..engine import SGD, WarmThenCool
from ..engine.arrays import Array, as_data, numbers_of
from ..engine.optimizers import NimbleAdam
from ..engine.safetensors import checksum
from ..engine.texts import Passages, passages_within
from . import saving
from .folders import TRAINING, reading
from .gpt import GPT
from .holding_back import HELD_BACK, WAYS, Split, at_the_end, spread
from .limits import check_sizes, count_knobs
from .texts import check_text
from .tokenizer import MOST_PIECES, BytePairs, Listed, Tokenizer
from .words import as_bytes

MOST_TESTED_TOKENS = 2**17  # of a longer held-back part, passages are taken at even gaps
MOST_KNOBS = 20_000_000  # training keeps six numbers for each, and saves five
WEIGHT_DECAY = 0.1
LIMITS = {"steps": 10_000_000, "batch_size": 1024, "context": 1024, "blocks": 24, "heads": 32}
CHUNK = re.compile(r".{1,2000}\s{0,2000}\S{0,2000}", re.S)  # ends with a word, to cut no piece


class OtherText(ValueError):
    """A run can only be resumed on the text that it had."""


class Recipe(NamedTuple):
    steps: int = 4000
    blocks: int = 2
    width: int = 64
    heads: int = 4
    context: int = 64
    batch_size: int = 16
    pieces: int | None = None  # None is a token for each letter
    rate: float | None = None  # None suits the width
    seed: int = 0
    hold_back: str = "spread"

    def check(self, vocabulary: int = 1) -> None:
        """Needs no text, so that a size past a limit is refused before one is read."""
        for name, most in LIMITS.items():
            if type(size := getattr(self, name)) is not int or not 1 <= size <= most:
                name = name.replace("_", " ")
                raise ValueError(f"For {name}, give a whole number from 1 to {most:,}, not {size}.")
        if self.rate is not None and not 0 < self.rate < math.inf:
            raise ValueError(f"The rate is a number above 0, not {self.rate}.")
        if self.hold_back not in WAYS:
            raise ValueError(f"To hold back, choose {' or '.join(WAYS)}, not {self.hold_back!r}.")
        sizes = self.pieces or vocabulary, self.context, self.width, self.blocks
        if self.width > 0 and (knobs := count_knobs(*sizes)) > MOST_KNOBS:
            raise ValueError(f"That is {knobs:,} knobs, and training's limit is {MOST_KNOBS:,}.")
        if self.pieces is not None and not 256 <= self.pieces <= MOST_PIECES:
            raise ValueError(f"For pieces, give from 256 to {MOST_PIECES:,}, not {self.pieces}.")
        check_sizes(*sizes, self.heads)

    def with_sizes_of(self, gpt: GPT) -> Self:
        pieces = len(gpt.tokenizer) if isinstance(gpt.tokenizer, BytePairs) else None
        return self._replace(
            blocks=len(gpt.blocks),
            width=gpt.width,
            heads=gpt.heads,
            context=gpt.context,
            pieces=pieces,
        )

    def split(self, text: str) -> Split[str]:
        if self.hold_back == "end":
            return at_the_end(text)
        # Each stretch has room for a few passages, and a piece takes several letters.
        return spread(text, shortest=(self.context + 1) * (10 if self.pieces else 4))

    def model(self, tokenizer: Tokenizer) -> GPT:
        self.check(len(tokenizer))
        return GPT(tokenizer, self.context, self.width, self.blocks, self.heads, self.seed)

    def model_after(self, earlier: GPT, text: str) -> GPT:
        """It starts with the earlier model's knobs, and a fresh embedding for each new token."""
        tokenizer = earlier.tokenizer
        if isinstance(tokenizer, Listed):
            tokenizer = type(tokenizer)([*tokenizer.numbers, *tokenizer.unknown(text)])
        gpt = self.model(tokenizer)
        gpt.masked = earlier.masked
        for knob, known in zip(gpt.parameters(), earlier.parameters(), strict=True):
            numbers = array("f", numbers_of(known.data))
            numbers.extend(numbers_of(knob.data)[len(numbers) :])
            knob.data = as_data(Array(numbers, knob.shape))
        return gpt

    def full_rate(self) -> float:
        return self.rate or min(0.015, 0.384 / self.width)  # a wider model needs smaller steps

    def optimizer(self, gpt: GPT) -> SGD:
        rate, schedule = self.full_rate(), self.schedule()
        return NimbleAdam(gpt.parameters(), rate, l2=WEIGHT_DECAY, schedule=schedule, clip=1.0)

    def schedule(self) -> WarmThenCool:
        """Cooling early ends as low as cooling late, and is well ahead in mid-run."""
        return WarmThenCool(self.steps, warm_up=min(100, self.steps // 10), cooling=1.0, power=2)


class TextRun:
    """A GPT learning nine tenths of a text. The model changes on `trainer.store()`."""

    def __init__(self, text: str, recipe: Recipe, gpt: GPT, optimizer: SGD) -> None:
        self.recipe, self.gpt, self.optimizer = recipe, gpt, optimizer
        self.text_checksum = checksum(as_bytes(text))
        self.text, self.tokens = text, Split["array[float]"]([], [])
        self.encoding = encode_into(self.tokens, recipe.split(text), gpt.tokenizer)

    def read(self) -> Iterator[None]:
        """Cut the text into tokens, with pauses, so that a page can stay responsive."""
        for _ in self.encoding:  # not `yield from`, which would close it if this were dropped
            yield
        require_passages(self.tokens, self.gpt.context)

    @cached_property
    def learned(self) -> Passages:
        for _ in self.read():
            pass
        return passages_within(self.tokens.learned, len(self.gpt.tokenizer), self.gpt.context)

    @cached_property
    def held_back(self) -> Passages:
        context, held = self.learned.context, self.tokens.held_back
        gaps = math.ceil(sum(map(len, held)) / MOST_TESTED_TOKENS)
        return passages_within(held, len(self.gpt.tokenizer), context, step=context * gaps)

    @classmethod
    def start(cls, text: str, recipe: Recipe, earlier: GPT | None = None) -> Self:
        """To go on from an `earlier` model, give a recipe `with_sizes_of` it."""
        recipe.check()
        check_text(text)
        if earlier:
            gpt = recipe.model_after(earlier, text)
        elif recipe.pieces:
            gpt = recipe.model(Tokenizer.pieces("".join(recipe.split(text).learned), recipe.pieces))
        else:  # from all of it, or the held-back part might have a letter with no token
            gpt = recipe.model(Tokenizer.letters(text))
        run = cls(text, recipe, gpt, recipe.optimizer(gpt))
        for _ in run.read():
            pass
        return run

    @classmethod
    def resume(cls, text: str, files: saving.Files, steps: int | None = None) -> Self:
        """With other `steps` in all, the rate's schedule is stretched to them."""
        gpt = saving.from_files(files)
        optimizer = saving.optimizer_from(files, gpt)
        recipe, trained_on = notes_in(files)
        if trained_on != checksum(as_bytes(text)):
            raise OtherText("This model was trained on another text, or on another version of it.")
        run = cls(text, recipe, gpt, optimizer)
        if steps is not None and steps != recipe.steps:
            run.follow(recipe._replace(steps=steps))
        return run

    def follow(self, recipe: Recipe) -> None:
        """Take up its rate and its steps."""
        recipe.check()
        self.recipe = recipe
        self.optimizer.rate, self.optimizer.schedule = recipe.full_rate(), recipe.schedule()

    @cached_property
    def trainer(self) -> Trainer:
        size, seed = self.recipe.batch_size, self.recipe.seed
        return Trainer(self.gpt, self.learned, self.optimizer, batch_size=size, seed=seed)

    def held_back_loss(self) -> float:
        return mean_loss(self.gpt, self.held_back)

    def files(self) -> dict[str, bytes]:
        """The model and all that `resume` needs, apart from the text."""
        notes = {"recipe": self.recipe._asdict(), "text": self.text_checksum}
        return saving.to_files(self.gpt, self.optimizer, notes)


def notes_in(files: saving.Files) -> tuple[Recipe, str]:
    """How a saved model was trained, and the checksum of its text."""
    with reading(files, TRAINING) as content:
        if not (notes := json.loads(content)["notes"]):
            raise ValueError("it names no text. Carry on in Python, with GPT.resume")
        recipe = Recipe(**{"hold_back": "end"} | notes["recipe"])  # version 0.1 had no other way
        recipe.check()
        return recipe, notes["text"]


def encode_into(
    tokens: Split["array[float]"], texts: Split[str], tokenizer: Tokenizer
) -> Iterator[None]:
    for encoded, stretches in zip(tokens, texts, strict=True):
        for stretch in stretches:
            encoded.append(array("f"))
            for chunk in CHUNK.finditer(stretch):
                encoded[-1].extend(tokenizer.encode(chunk[0]))
                yield


def require_passages(tokens: Split["array[float]"], context: int) -> None:
    if any(max(map(len, stretches)) <= context for stretches in tokens):
        count = sum(len(stretch) for stretches in tokens for stretch in stretches)
        raise ValueError(
            f"The text is too short. A passage takes {context + 1:,} tokens, and the tenth that "
            f"is held back to test on must hold one too. So it takes about "
            f"{round((context + 1) / HELD_BACK):,} tokens, and this has {count:,}. "
            "Give a longer text or a shorter context."
        )
