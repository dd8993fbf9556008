"""The list that figures learn from: ours, or one that the reader has pasted in its place."""

from collections.abc import Callable, Container, Iterable, Sequence
from typing import Any

from ...ui.figure import Figure, action, view
from ...ui.host import Host
from ...ui.markup import Html, tag
from ...ui.refusal import quoted
from .corpus import OTHER, Corpus, read_names, read_stories
from .counting import CONTEXTS, LONGEST, table_of
from .stories import stories


class Material(Figure):
    name: str
    lines: str  # what they are called, and what their tokens are
    tokens: str
    between = ""  # two tokens, when a line is spelt out
    of_rare = ""  # what more there is to say of the token that the rarest share
    read: Callable[[str], Corpus]

    def __init__(self, host: Host) -> None:
        self.host = host
        self.own: str | None = None

    def ours(self) -> str:
        raise NotImplementedError

    @property
    def corpus(self) -> Corpus:
        return self.read(self.ours() if self.own is None else self.own)

    def keep(self) -> object:
        return self.own

    def restore(self, kept: Any) -> None:
        if kept is not None:
            self.read(kept)  # it refuses what cannot be used
        self.own = kept

    @action
    def use_own(self) -> None:
        self.restore(self.host.store.text(f"{self.name}/own") or "")

    @action
    def use_ours(self) -> None:
        self.own = None

    @view
    def status(self) -> str:
        if self.own is None:
            return f"The figures are using our {self.lines}."
        corpus = self.corpus
        first, second = (quoted(self.between.join(line)) for line in corpus.as_typed[:2])
        rare = (
            f" The {len(corpus.rare):,} rarest {self.tokens} share one token, {OTHER}{self.of_rare}"
        )
        return (
            f"The figures are using your {len(corpus):,} different {self.lines}, "
            f"such as {first} and {second}.{rare if corpus.rare else ''}"
        )

    @view
    def note(self) -> str:
        """For the caption of each figure that learns from it."""
        if self.own is None:
            return ""
        return f"This uses your {self.lines}. The text around it speaks of ours."


class Names(Material):
    name, lines, tokens = "names", "names", "letters"
    read = staticmethod(read_names)
    needs = ("names.txt",)
    of_rare = (
        " Where a model writes that, a second die picks one of them, from those that stand at "
        "the same place in your names."
    )

    def receive(self, name: str, content: bytes) -> None:
        self.first_names = content.decode()
        self.host.spawn(self.count_ahead())

    def ours(self) -> str:
        return self.first_names

    @action
    def use_own(self) -> None:
        super().use_own()
        self.host.spawn(self.count_ahead())

    async def count_ahead(self) -> None:
        """A little in each frame, so that no figure has it all to do when it comes into view."""
        await self.host.next_frame()
        corpus = self.corpus
        for context in CONTEXTS:
            for work in "counts", "totals", "train_loss", "test_loss":
                await self.host.next_frame()
                getattr(table_of(corpus, context), work)


class Stories(Material):
    name, lines, tokens = "stories", "sentences", "words"
    between = " "
    read = staticmethod(read_stories)

    def ours(self) -> str:
        return stories()


def name_list(names: Iterable[str], copies: Container[Sequence[str]] = ()) -> Html:
    def item(name: str) -> Html:
        spelt = name + "…" * (len(name) == LONGEST) or "(nothing)"
        return tag("li", tag("mark" if name in copies else "bdi", spelt))

    return tag("ul", map(item, names), class_="names", translate="no")
