"""Texts and models in and out: opened, dropped, pasted and saved."""

import math

from ....language import folders
from ....language.texts import Decoded, check_kind, decode, guess_encoding, tidy
from ....language.words import as_bytes
from ....ui.controls import button, select
from ....ui.figure import Figure, action, view
from ....ui.host import Upload
from ....ui.markup import Html, join, tag
from ....ui.refusal import Refusal, quoted, shortened
from ....ui.work_list import LISTER
from ..learner import Text
from ..lent import MODEL
from ..saved import files_of
from ..studio import Studio

MEGABYTE = 2**20
MOST_TEXT_BYTES = 10 * MEGABYTE
MOST_MODEL_BYTES = 50 * MEGABYTE  # the largest model, with all that its optimizer remembers
RECITES = " Before you share the file, remember that a model can recite its text."
PASTED = "Your pasted text"
ENCODINGS = {
    "utf-8": "UTF-8",
    "utf-16": "UTF-16",
    "Windows-1252": "Western (Windows-1252)",
    "MacRoman": "Western (old Mac)",
    "Windows-1250": "Central European (Windows-1250)",
    "iso-8859-2": "Central European (ISO 8859-2)",
    "Windows-1251": "Cyrillic (Windows-1251)",
    "KOI8-R": "Cyrillic (KOI8-R)",
    "Windows-1253": "Greek (Windows-1253)",
    "Windows-1254": "Turkish (Windows-1254)",
    "Windows-1255": "Hebrew (Windows-1255)",
    "Windows-1256": "Arabic (Windows-1256)",
    "GB18030": "Chinese (GB 18030)",
    "Big5": "Chinese (Big5)",
    "cp932": "Japanese (Shift JIS)",
    "CP949": "Korean (EUC-KR)",
}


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
                files = folders.unzipped(await file.read(), MOST_MODEL_BYTES)
                if folders.CONFIG not in files:
                    raise Refusal(f"{quoted(name)} holds no saved model. Unzip it to use its text.")
                await studio.use_model(name, files)
            else:
                check_size(quoted(name), file.size, MOST_TEXT_BYTES)
                await studio.use_text(await self.text_in(name, await file.read()))

    async def text_in(self, name: str, content: bytes, encoding: str | None = None) -> Text:
        check_kind(quoted(name), content)
        await self.studio.host.install("chardet")
        guess = encoding or guess_encoding(content)
        await self.studio.host.next_frame()  # a large text takes a while at each stage
        read = decode(quoted(name), content, guess)
        await self.studio.host.next_frame()
        if encoding or read.is_doubtful or read.unreadable:
            return Text(name, read.text, read.encoding, read.unreadable, content)
        return Text(name, read.text)

    @action
    async def read_as(self, encoding: str) -> None:
        studio, text = self.studio, self.studio.learner.text
        async with studio.changing(f"Reading {quoted(text.name)}"):
            await studio.use_text(await self.text_in(text.name, text.original, encoding))

    @action
    async def go_on(self) -> None:
        studio = self.studio
        async with studio.changing("Building the model"):
            if studio.replaced and studio.could_go_on:
                await studio.replace(studio.going_on(studio.replaced))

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
    def save(self) -> None:
        try:
            self.studio.host.download(MODEL, folders.zipped(files_of(self.studio.learner)))
        except ValueError as error:
            raise Refusal(str(error)) from None
        self.saved = self.studio.identity

    @view
    def source(self) -> Html:
        """Which text it is, how it was read, and the way back."""
        studio, text = self.studio, self.studio.learner.text
        size = f"{len(text.content):,} letters" if text.content else "a model without its text"
        warning = RECITES if self.saved == studio.identity else None
        return join(tag("b", text.name), f": {size}.", self.doubt(text), warning, self.way_back())

    def doubt(self, text: Text) -> Html | None:
        if not text.encoding:
            return None
        damage = Decoded(text.content, text.encoding, text.unreadable).damage
        start = quoted(text.content[:80].strip(), 60)
        words = f" It was read as {text.encoding}. It begins {start}. {damage}"
        if not text.original:
            return join(words, " If that looks wrong, open the file again.")
        options = {text.encoding: text.encoding} | ENCODINGS
        menu = select("Encoding", f"{self.name}.read_as", options, text.encoding)
        return join(words, " If that looks wrong, choose another. ", menu)

    def way_back(self) -> Html | None:
        if not (card := self.studio.replaced):
            return None
        back = f"{LISTER}.bring_back"
        buttons = [button("Bring the last model back", back, value=card.id, class_="plain")]
        if self.studio.could_go_on:
            buttons += [
                button("Go on training it with this text", f"{self.name}.go_on", class_="plain")
            ]
        return tag("span", "The last model is put aside.", buttons, class_="way-back")


def check_size(name: str, size: int, most: int) -> None:
    if size > most:
        megabytes = math.ceil(10 * size / MEGABYTE) / 10
        raise Refusal(
            f"{name} is too large: {megabytes:,} MB, and the limit is {most // MEGABYTE} MB."
        )
