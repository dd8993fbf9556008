"""The list that figures learn from: ours, or one that the reader has pasted in its place."""

from collections.abc import Callable, Container, Iterable, Sequence
from typing import Any

from ...ui.figure import Figure, action, view
from ...ui.host import Host
from ...ui.markup import Html, tag
from ...ui.refusal import quoted
from ...ui.slicing import Work, in_slices
from ...ui.work import Label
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

    @property
    def typed(self) -> str:
        return self.host.store.typed(f"{self.name}/own", "")

    def work_label(self) -> Label | None:
        details = []
        if self.own is not None:
            first = quoted(self.between.join(self.corpus.as_typed[0]))
            details.append(f"{len(self.corpus):,} in use, such as {first}")
        if self.typed and self.typed != self.own:
            details.append(f"{quoted(self.typed)} in the box")
        effort = max(len(self.typed), len(self.own or "")) ** 0.5  # a long list is pasted
        return Label(f"Your {self.lines}", details, effort) if details else None

    def use(self, own: str | None) -> None:
        if own != self.own:
            if own is not None:
                self.read(own)  # a refusal changes nothing
            self.put_aside()  # with all that was trained on the old list
            self.own = own

    @action
    def use_own(self) -> None:
        self.use(self.typed)

    @action
    def use_ours(self) -> None:
        self.use(None)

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
        self.host.spawn(in_slices(self.host, self.count_ahead()))

    def ours(self) -> str:
        return self.first_names

    def use(self, own: str | None) -> None:
        super().use(own)
        self.host.spawn(in_slices(self.host, self.count_ahead()))

    def count_ahead(self) -> Work[None]:
        """So that no figure has it all to do when it comes into view."""
        corpus = self.corpus
        for context in CONTEXTS:
            for sums in "counts", "totals", "train_loss", "test_loss":
                yield True
                getattr(table_of(corpus, context), sums)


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
