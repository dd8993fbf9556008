"""A trained model with the reader's text in it, which the last figures look inside."""

import math
from collections.abc import Sequence
from contextlib import suppress
from typing import Any, cast

from ...draw.tokens import spoken
from ...draw.whole_model import Rows
from ...engine.arrays import Array
from ...engine.plain import runs
from ...language import saving
from ...language.folders import CONFIG, TOKENIZER, WEIGHTS
from ...language.gpt import GPT
from ...language.stages import Stages
from ...language.tokenizer import Tokenizer
from ...language.writing import opening
from ...ui.controls import radios, slider
from ...ui.figure import Figure, action, view
from ...ui.host import Host
from ...ui.markup import Html
from ...ui.refusal import Refusal, quoted
from ...ui.slicing import in_slices, until
from ...ui.work import Label

TEXT = "JULIA:\nI will speak with your fa"
MOST_TOKENS, MOST_CHARACTERS = 64, 2000
WHOSE = {"ours": "Ours", "yours": "Yours, from part 4"}
FOLDER = "shakespeare/"
STAGES = (  # of each block
    *("before lookup", "levelled for lookup", "queries", "keys", "values", "shares", "mixes"),
    *("after lookup", "after lookup.chances", "levelled for network", "neurons"),
    *("after network", "after network.chances"),
)

Head = tuple[int, int]  # its block, and its place in that


class Specimen(Figure):
    needs = tuple(FOLDER + name for name in (CONFIG, TOKENIZER, WEIGHTS))

    def __init__(self, host: Host) -> None:
        self.host, self.whose = host, "ours"
        self.files: dict[str, bytes] = {}
        self.cut_from: tuple[str, Stages] | None = None
        self.passes: dict[frozenset[Head], dict[str, Array]] = {}  # by the heads that are off

    def receive(self, name: str, content: bytes) -> None:
        self.files[name.removeprefix(FOLDER)] = content

    async def get_ready(self) -> None:
        self.stages = self.ours = await self.compiled(saving.from_files(self.files))
        if self.host.store.text("specimen/whose"):
            with suppress(Refusal):
                await self.choose("yours")
        self.follow()

    def keep(self) -> object:
        return None if self.place == self.usual_place else self.place - len(self.tokens)

    def restore(self, kept: Any) -> None:
        self.pick(self.usual_place if kept is None else kept + len(self.tokens))

    def work_label(self) -> Label | None:
        text = self.host.store.text("specimen/text")
        return Label("A text to look inside", [quoted(text)], len(text) / 3) if text else None

    async def compiled(self, gpt: GPT) -> Stages:
        await self.host.next_frame()
        stages = Stages(gpt, wanted(len(gpt.blocks)))
        await in_slices(self.host, until(stages.prepare))
        return stages

    @action
    async def choose(self, whose: str) -> None:
        self.asked_for, stages = whose, self.ours
        if whose == "yours":
            from ..gpt.lent import readers_model

            if not (gpt := await readers_model(self.host.store)):
                raise Refusal("You have no model yet. Train one in part 4, and come back.")
            stages = await self.compiled(gpt)
        if whose == self.asked_for:  # the reader has not changed their mind meanwhile
            self.use(stages)

    choose_again = choose

    def use(self, stages: Stages) -> None:
        self.stages, self.whose = stages, "ours" if stages is self.ours else "yours"
        self.asked_for = self.whose
        self.host.store.put("specimen/whose", None if stages is self.ours else self.whose)
        self.follow()

    @property
    def gpt(self) -> GPT:
        return cast(GPT, self.stages.model)  # `compiled` is given no other kind

    @property
    def tokenizer(self) -> Tokenizer:
        return self.gpt.tokenizer

    @property
    def typed(self) -> str:
        return self.host.store.typed("specimen/text", TEXT)[-MOST_CHARACTERS:]

    def follow(self) -> None:
        """Cut the text afresh, less any letters that the model has no token for."""
        if self.cut_from == (self.typed, self.stages):
            return
        tokenizer, text = self.tokenizer, self.tokenizer.with_known_quotes(self.typed)
        self.strange = tokenizer.unknown(text)
        whole = tokenizer.encode("".join(x for x in text if x not in self.strange))
        self.count, self.cut_from = len(whole), (self.typed, self.stages)
        self.tokens = whole[-min(self.gpt.context, MOST_TOKENS) :] or opening(tokenizer, "")
        self.texts = list(map(tokenizer.show, self.tokens))
        self.place, self.passes = self.usual_place, {}

    @property
    def usual_place(self) -> int:
        """The end of the last word. What follows it, such as a full stop, is an odd case."""
        in_words = [n for n, text in enumerate(self.texts) if any(map(str.isalnum, text))]
        return in_words[-1] if in_words else len(self.texts) - 1

    def add(self, token: int) -> None:
        """To the end of the reader's text, and ring it."""
        text = self.host.store.typed("specimen/text", TEXT) + self.tokenizer.decode([token])
        self.host.store.put("specimen/text", text)
        self.follow()
        self.pick(len(self.tokens))

    def seen(self, off: frozenset[Head] = frozenset()) -> dict[str, Array]:
        if off not in self.passes:
            intact = {key: seen for key, seen in self.passes.items() if not key}
            self.passes = intact | {off: self.stages(self.tokens, off)}
        return self.passes[off]

    def at_place(self, stage: str, off: frozenset[Head] = frozenset()) -> Sequence[float]:
        numbers = self.seen(off)[stage]
        width = numbers.shape[-1]
        return numbers.numbers[self.place * width : (self.place + 1) * width]

    def at_the_end(self) -> Sequence[float]:
        return self.at_place(f"{len(self.gpt.blocks) - 1}.after network")

    def rows(self, stage: str, head: int = 0, off: frozenset[Head] = frozenset()) -> Rows:
        return rows_of(self.seen(off)[stage], head)

    def loss(self, off: frozenset[Head] = frozenset()) -> float | None:
        """The mean surprise at each token but the first."""
        chances, size = self.seen(off)["chances"].numbers, len(self.gpt.tokenizer)
        given = [chances[n * size + token] for n, token in enumerate(self.tokens[1:])]
        return -sum(math.log(max(x, 1e-38)) for x in given) / len(given) if given else None

    @action
    def pick(self, place: str | float) -> None:
        self.place = min(max(int(place), 0), len(self.tokens) - 1)

    @action
    def slide(self, number: float) -> None:
        self.pick(number - 1)

    @view
    def choices(self) -> Html:
        return radios("Whose model", "specimen.choose", WHOSE, self.whose)

    @view
    def choices_again(self) -> Html:
        """Radios are grouped by their action, so a second set needs another."""
        return radios("Whose model", "specimen.choose_again", WHOSE, self.whose)

    @view
    def picker(self) -> Html:
        count, number = len(self.tokens), self.place + 1
        shown = f"{spoken(self.texts[self.place])}, {number} of {count}"
        return slider("Ringed token", "specimen.slide", number, shown, "query", min=1, max=count)

    @view
    def notice(self) -> str:
        if self.strange:
            return f"It leaves out what it has no token for, such as {spoken(self.strange[0])}."
        if self.count > len(self.tokens):
            return f"Only the last {len(self.tokens)} tokens are read."
        return "" if self.count else "There is no text, so it reads a single token."


def wanted(blocks: int) -> list[str]:
    of_blocks = [f"{n}.{stage}" for n in range(blocks) for stage in STAGES]
    return ["start", "start.chances", *of_blocks, "scores", "chances"]


def rows_of(stage: Array, head: int = 0) -> Rows:
    """A row for each token. Where a stage has heads, they are one head's."""
    tokens, width = stage.shape[-2:]
    return runs(stage.numbers[head * tokens * width : (head + 1) * tokens * width], width)
