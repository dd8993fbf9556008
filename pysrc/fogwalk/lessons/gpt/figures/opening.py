"""Texts and models in and out: opened, dropped, pasted and saved."""

import math

from ....language import folders
from ....language.texts import (
    check_kind,
    guess_encoding,
    is_doubtful,
    read_text,
    tidy,
)
from ....language.words import as_bytes
from ....ui.controls import button
from ....ui.figure import Figure, action, view
from ....ui.host import Upload
from ....ui.markup import Html, join, tag
from ....ui.refusal import Refusal, quoted, shortened
from ..learner import Text
from ..studio import Studio

MEGABYTE = 2**20
MOST_TEXT_BYTES = 10 * MEGABYTE
MOST_MODEL_BYTES = 50 * MEGABYTE  # the largest model, with all that its optimizer remembers
MODEL_FILE = "my-gpt.zip"
RECITES = " Before you share the file, remember that a model can recite its text."
PASTED = "Your pasted text"


class Opening(Figure):
    """Two figures offer these, and each shows its own refusals."""

    def __init__(self, name: str, studio: Studio) -> None:
        self.name, self.studio = name, studio
        self.saved: list[object] = []  # the identity of the model that was last downloaded

    @action
    async def open(self, file: Upload) -> None:
        studio, name = self.studio, shortened(file.name, 60)
        async with studio.changing(f"Reading {quoted(name)}"):
            if file.name.lower().endswith(".zip"):
                check_size(quoted(name), file.size, MOST_MODEL_BYTES)
                await studio.use_model(name, await file.read(), MOST_MODEL_BYTES)
            else:
                check_size(quoted(name), file.size, MOST_TEXT_BYTES)
                await studio.use_text(await self.text_in(name, await file.read()))

    async def text_in(self, name: str, content: bytes) -> Text:
        check_kind(quoted(name), content)
        await self.studio.host.install("chardet")
        guess = guess_encoding(content)
        text = read_text(quoted(name), content, guess)
        return Text(name, text, guess if guess and is_doubtful(guess) else "")

    @action
    async def paste(self, text: str) -> None:
        async with self.studio.changing("Reading your text"):
            check_size(PASTED, len(as_bytes(text)), MOST_TEXT_BYTES)
            await self.studio.use_text(Text(PASTED, tidy(text)))

    @action
    async def use_plays(self) -> None:
        studio = self.studio
        async with studio.changing("Reading the plays"):
            if studio.learner.text != studio.plays:
                await studio.use_text(studio.plays)

    @action
    async def bring_back(self, key: str) -> None:
        self.studio.figure.halt()
        async with self.studio.changing("Fetching that model"):
            await self.studio.bring_back(key)

    @action
    def save(self) -> None:
        try:
            self.studio.host.download(MODEL_FILE, folders.zipped(self.studio.learner.files()))
        except ValueError as error:
            raise Refusal(str(error)) from None
        self.saved = self.studio.identity

    @view
    def source(self) -> Html:
        """Which text it is, how it was read, and the way back."""
        studio, text = self.studio, self.studio.learner.text
        size = f"{len(text.content):,} letters" if text.content else "a model without its text"
        doubt = text.guessed and (
            f" It is not UTF-8, and was read as {text.guessed}. It begins "
            f"{quoted(text.content[:80].strip(), 60)}. If that looks wrong, save it as UTF-8."
        )
        undo = studio.replaced and button(
            "Bring the last model back",
            f"{self.name}.bring_back",
            value=studio.replaced,
            class_="plain",
        )
        warning = RECITES if self.saved == studio.identity else None
        return join(tag("b", text.name), f": {size}.", doubt, warning, " ", undo)


def check_size(name: str, size: int, most: int) -> None:
    if size > most:
        megabytes = math.ceil(10 * size / MEGABYTE) / 10
        raise Refusal(
            f"{name} is too large: {megabytes:,} MB, and the limit is {most // MEGABYTE} MB."
        )
