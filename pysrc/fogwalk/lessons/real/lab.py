"""Everything that the page can ask of the real model. It runs in a worker, or in a test.

A request names a method, which yields the items of its answer as plain data. Between items the
worker looks to see if it has been stopped, and an item of None is only such a pause.
"""

import gc
import math
import re
from base64 import b64decode, b64encode
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import groupby
from pathlib import Path
from typing import Any

from ...language import folders, patches, rounded_file
from ...language.llama import Llama
from ...language.reading import READERS
from ...language.tuning import Tuning, example_of
from ...ui.refusal import quoted
from .dissection import Dissection, faces
from .model import NAME, ROUNDED, STEPS
from .word_map import WordMap

Messages = list[dict[str, str]]
Items = Iterator[Any]

FACES = 6
LONGEST_CHAT = 96  # tokens to tune on, each of which takes 1.4 MB


def opened(folder: Path) -> Llama:
    """The site's own model, which is already rounded, or a folder from Hugging Face."""
    if not (folder / ROUNDED).exists():
        return Llama.load(folder, bits=8, cache=False)
    unpacker = rounded_file.Unpacker(kind=Llama)
    with (folder / ROUNDED).open("rb") as file:
        while piece := file.read(rounded_file.PIECE):
            unpacker.feed(piece)
    return unpacker.finish()


class Lab:
    def __init__(self, folder: str | Path) -> None:
        self.llama = opened(Path(folder))
        self.name = NAME if Path(folder, ROUNDED).exists() else Path(folder).name
        self.tokenizer = self.llama.tokenizer
        while not self.llama.reader().prepare():
            pass
        self.patch: patches.Patches = {}
        self.is_patched = False

    def about(self) -> dict[str, int]:
        knobs = sum(math.prod(weight.shape) for weight in rounded_file.in_order(self.llama))
        return {"knobs": knobs, "blocks": len(self.llama.blocks)}

    def wear(self, is_patched: bool) -> None:
        if is_patched and not self.patch:
            raise ValueError("That patch does not fit this model. Switch it off, or tune again.")
        if is_patched and not self.is_patched:
            patches.put_on(self.llama, self.patch)
        elif self.is_patched and not is_patched:
            patches.take_off(self.llama)
        self.is_patched = is_patched

    def tokens_of(self, text: str) -> list[int]:
        if not (tokens := self.tokenizer.encode(text)):
            raise ValueError("Type something first.")
        return tokens

    def read(self, tokens: Sequence[int]) -> Items:
        for _ in self.llama.reader().reading(tokens):
            yield None

    # Talking

    def warm_up(self) -> Items:
        """Every chat starts with the same hidden lines, so they are read ahead of need."""
        yield from self.read(self.llama.chat_template().tokens([{"role": "user", "content": ""}]))

    def reply(self, messages: Messages, length: int, is_patched: bool = False) -> Items:
        """What the model is shown, and then each token's text with the die that it came from."""
        self.wear(is_patched)
        replying = self.llama.replying(messages, length, 0)
        markers = set(self.llama.chat_template().special.values())
        runs = groupby(replying.prompt, markers.__contains__)
        yield {
            "shown": [(self.tokenizer.decode(run), is_marker) for is_marker, run in runs],
            "tokens": len(replying.prompt),
            "dropped": len(replying.dropped),
        }
        yield from self.read(replying.prompt)
        for written in replying:
            yield [written.text, faces(self.tokenizer, written.die, FACES)]

    def die(self, text: str) -> Items:
        self.wear(False)
        yield from self.read(tokens := self.tokens_of(text))
        yield faces(self.tokenizer, self.llama.reader().die(tokens), FACES)

    def compare(self, first: str, second: str) -> Items:
        """Each token that either text makes likely, with its chance after both."""
        self.wear(False)
        dice = []
        for tokens in map(self.tokens_of, (first, second)):
            yield from self.read(tokens)
            dice.append(self.llama.reader().die(tokens))
        likely = {token for die in dice for token, _ in die.likeliest(FACES)}
        for token in sorted(likely, key=lambda n: -sum(die.chances[n] for die in dice)):
            yield [self.tokenizer.show(token), *(round(die.chances[token], 4) for die in dice)]

    # Looking inside

    @cached_property
    def word_map(self) -> WordMap:
        return WordMap(self.llama)

    @cached_property
    def dissection(self) -> Dissection:
        return Dissection(self.llama)

    def nearest(self, text: str) -> Items:
        self.wear(False)
        yield from self.word_map.nearest(text)

    def heads(self, text: str) -> Items:
        self.wear(False)
        yield self.dissection.heads(self.twice(text))

    def surprises(self, text: str, off: list[tuple[int, int]]) -> Items:
        self.wear(False)
        yield self.dissection.surprises(self.twice(text), off)

    def twice(self, text: str) -> list[int]:
        return 2 * self.tokens_of(re.sub(r"\s+", " ", f" {text}").rstrip())

    def journey(self, text: str) -> Items:
        self.wear(False)
        yield from self.dissection.journey(self.tokens_of(text))

    def swap(self, text: str, other: str) -> Items:
        self.wear(False)
        yield from self.dissection.swap(self.tokens_of(text), self.tokens_of(other))

    # Tuning

    def tune(self, chats: list[Messages]) -> Items:
        """Each step's loss, and then the patch as a zip. Stopping leaves the model as it was."""
        self.wear(False)
        for chat in chats:
            if (length := len(example_of(self.llama, chat)[0])) > LONGEST_CHAT:
                raise ValueError(
                    f"{quoted(chat[0]['content'])} and its reply make {length} tokens, with the "
                    f"hidden text. There is room here for {LONGEST_CHAT}, so shorten them."
                )
        vars(self).pop("dissection", None)  # tuning can use its memory, and the KV cache's
        READERS.pop(self.llama, None)
        gc.collect()
        tuning = Tuning(self.llama, chats)
        try:
            while not tuning.prepare():
                yield None
            for _ in range(STEPS):
                yield round(tuning.step(), 3)
            patch, self.is_patched = tuning.finish(), True
        finally:
            del tuning
            gc.collect()  # so that the next KV cache takes the same memory back
        self.wear(False)
        yield b64encode(folders.zipped(patches.to_files(patch, self.name))).decode()

    def take_patch(self, zipped: str) -> Items:
        self.wear(False)
        self.patch = {}
        self.patch = patches.from_files(folders.unzipped(b64decode(zipped)), self.llama)
        yield None
