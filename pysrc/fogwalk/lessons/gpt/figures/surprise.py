"""Any text, coloured by how much each token surprises the reader's model."""

import math
from statistics import fmean
from typing import Any, NamedTuple

from ....draw.tokens import spoken
from ....language.texts import tidy
from ....ui.controls import radios, readout
from ....ui.figure import Figure, action, drawing, view
from ....ui.markup import Html, join, tag
from ....ui.numbers import fixed
from ..studio import Studio
from ..voice import Voice
from .parts import left_out, manuscript, token
from .write import Write

BOX = "surprise/text"
FIRST_TEXT = (
    "My lord, I pray you, speak to me of love.\nKindly reboot your laptop and update its software."
)
SOURCES = {"yours": "Your words", "held": "Held-back text", "backward": "The same, backward"}
MOST_LETTERS, EXCERPT = 400, 200


class Reading(NamedTuple):
    voice: Voice
    text: str
    spelt: list[str]
    surprises: list[float]


class Surprise(Figure):
    still = True

    def __init__(self, studio: Studio, write: Write) -> None:
        self.studio, self.write, self.source = studio, write, "yours"
        self.last: Reading | None = None

    def keep(self) -> object:
        return self.source

    def restore(self, kept: Any) -> None:
        self.source = kept if kept in SOURCES else "yours"

    def hear(self, key: str) -> None:
        self.source = "yours"

    @action
    def choose(self, source: str) -> None:
        self.source = source

    def text(self) -> str:
        if self.source == "yours":
            return tidy(self.studio.host.store.typed(BOX, FIRST_TEXT)[: MOST_LETTERS + 1])
        learner = self.studio.learner
        held_back = learner.text_run.recipe.split(learner.text.content).held_back[-1]
        start = held_back.find("\n", 0, 80) + 1
        excerpt = held_back[start : start + EXCERPT].strip()
        return excerpt if self.source == "held" else excerpt[::-1]

    def reading(self) -> Reading:
        voice, text = self.write.voice, self.text()
        if not self.last or self.last[:2] != (voice, text):
            tokens = voice.encode(text[:MOST_LETTERS])
            surprises = voice.surprises(voice.opening() + tokens)
            self.last = Reading(voice, text, voice.spell(tokens), surprises)
        return self.last

    @view
    def sources(self) -> Html:
        return radios("Text to colour", "surprise.choose", SOURCES, self.source)

    @drawing
    def coloured(self) -> Html:
        voice, text, spelt, surprises = self.reading()
        if not surprises:
            lack = "Type something." if self.source == "yours" else "This model has no text here."
            return tag("p", left_out(voice.unknown(text)) or lack, class_="status")
        guessing, costs = math.log(len(voice.tokenizer)), list(zip(surprises, spelt, strict=True))
        drawn = (
            token(piece, style=f"--strength:{min(cost / guessing / 2, 1):.2f}", title=fixed(cost))
            for cost, piece in costs
        )
        worst = max(range(len(costs)), key=surprises.__getitem__)
        before = "".join(spelt[:worst]).split()[-1:]
        where = f" after “{before[0][-20:]}”" if before else ""
        notes = (
            f"The biggest surprise is {spoken(spelt[worst])}{where}: {fixed(surprises[worst])}. ",
            self.write.about_the_model("so everything surprises it alike"),
            " ",
            f"Only the first {MOST_LETTERS} letters are read. " * (len(text) > MOST_LETTERS),
            left_out(voice.unknown(text)),
        )
        numbers = (
            readout("average surprise", "loss", fixed(fmean(surprises)), "loss"),
            readout("guessing would cost", "guessing", fixed(guessing)),
        )
        return join(
            manuscript(drawn),
            tag("div", numbers, class_="readouts"),
            tag("p", notes, class_="status"),
        )
