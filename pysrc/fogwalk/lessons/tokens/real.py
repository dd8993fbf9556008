"""The reader's text under ChatGPT's own vocabulary."""

from binascii import a2b_base64
from functools import lru_cache
from itertools import count

from ...draw.tokens import chips, cut_chip
from ...language.tokenizer import BytePairs
from ...ui.controls import readout
from ...ui.figure import Figure, drawing, view
from ...ui.host import Host
from ...ui.markup import Html, join, tag
from ...ui.numbers import counted
from ...ui.slicing import Work, in_slices
from ..question import Experiment, Finding
from .cutting import BERRY, Text, token_chips

THANKS = {
    "English": ("en", "Thank you"),
    "Russian": ("ru", "Спасибо"),
    "Greek": ("el", "Ευχαριστώ"),
    "Inuktitut": ("iu", "ᓇᑯᕐᒦᒃ"),
    "emoji": ("zxx", "🙏💐🥰"),
}


def read(vocabulary: bytes) -> Work[BytePairs]:
    """There are 200,000 pieces, so a line of them is read in each frame."""
    pattern, *lines = vocabulary.split(b"\n")
    tokenizer = BytePairs([], pattern.decode())
    for line in lines:
        yield True
        pieces = list(map(a2b_base64, line.split()))
        tokenizer.numbers.update(zip(pieces, count(len(tokenizer))))
        tokenizer.vocabulary += pieces
    return tokenizer


class RealPieces(Figure):
    tokenizer: BytePairs | None = None  # until all of it has been read

    def __init__(self, host: Host, text: Text) -> None:
        self.host, self.text = host, text

    async def load(self) -> None:
        await self.host.next_frame()
        self.tokenizer = await in_slices(self.host, read(await self.host.fetch("o200k_base.txt")))
        self.touch()

    @view
    def readouts(self) -> Html:
        text = self.text.text
        tokens = str(tokens_in(self.tokenizer, text)) if self.tokenizer else "…"
        return join(
            readout("characters", "characters", str(len(text))),
            readout("tokens", "real-tokens", tokens),
        )

    @drawing
    def cut(self) -> Html:
        if not (real := self.tokenizer):
            return tag("p", "Fetching the vocabulary…", class_="muted")
        text = self.text.text
        return token_chips(real, text, tokens_in(real, text), numbered=True)

    def sample(self, text: str) -> Html:
        """For the build, which has the vocabulary at once."""
        cuts = self.tokenizer.cut(text) if self.tokenizer else []
        return chips(map(cut_chip, cuts), "striped")

    def berry(self) -> Experiment:
        def observe() -> Finding | None:
            if not (self.tokenizer and self.text.text == BERRY):
                return None
            tokens = self.tokenizer.encode(BERRY)[len(self.tokenizer.encode("I ate a")) :]
            return Finding(
                str(len(tokens)),
                f"With the space before it, it was {counted(len(tokens), 'token')}: "
                f"number {', '.join(map(str, tokens))}.",
            )

        prompt = f"ChatGPT reads “{BERRY}”. How many tokens is the last word?"
        return Experiment(
            prompt,
            {"1": "One", "2": "Two", "3": "Three", "10": "Ten"},
            lambda: self.text.show(BERRY),
            observe,
        )


@lru_cache(maxsize=1)
def tokens_in(tokenizer: BytePairs, text: str) -> int:
    return len(tokenizer.encode(text))
