"""The reader's text as letters, as words, and as pieces that are learned one merge at a time."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import islice
from typing import Any

from ...draw.tokens import chip, chips, cut_chip
from ...language.byte_pairs import Merge, learn_merges
from ...language.tokenizer import SINGLE_BYTES, BytePairs
from ...language.words import split_words
from ...ui.controls import radios, readout, slider
from ...ui.figure import Figure, Redraw, action, drawing, view
from ...ui.host import Host
from ...ui.markup import Html, join, tag
from ...ui.numbers import counted
from ...ui.refusal import quoted, shortened
from ...ui.slicing import in_slices
from ...ui.store import Store
from ...ui.work import Label

SENTENCE = "The little fox was unbelievably thankful for the marshmallows."
BERRY = "I ate a strawberry"
MOST_CHARACTERS, MOST_CHIPS, MOST_MERGES = 100_000, 120, 500
MOST_MERGED = 5000  # characters: they are cut afresh at each move of the slider


class Text(Figure):
    """What is in the three text boxes, which are windows on one record."""

    def __init__(self, store: Store) -> None:
        self.store = store

    @property
    def typed(self) -> str:
        return self.store.typed("text/own", SENTENCE)

    @property
    def text(self) -> str:
        return self.typed[:MOST_CHARACTERS]

    def work_label(self) -> Label | None:
        if self.typed in (SENTENCE, BERRY, ""):
            return None
        return Label("Your text to cut", [quoted(self.typed)], len(self.typed) ** 0.5)

    def show(self, text: str) -> None:
        self.put_aside()
        self.store.put("text/own", text)

    @view
    def notice(self) -> str:
        if self.text == self.typed:
            return ""
        return (
            f"That is {len(self.typed):,} characters. Only the first {MOST_CHARACTERS:,} are cut."
        )

    @drawing
    def letters(self) -> Html:
        return way("Letters", len(self.text), map(chip, self.text))

    @drawing
    def words(self) -> Html:
        words = self.text.split()
        return way("Words", len(words), (chip(shortened(word, 40)) for word in words))


def way(name: str, count: int, drawn: Iterable[Html]) -> Html:
    return join(tag("p", tag("b", name), f" {count:,}", class_="way"), first_chips(drawn, count))


def first_chips(drawn: Iterable[Html], count: int) -> Html:
    shown = list(islice(drawn, MOST_CHIPS))
    more = f"and {count - len(shown):,} more" if count > len(shown) else "" if count else "No text."
    return chips([shown, more and tag("small", more, class_="muted")], "striped")


def token_chips(tokenizer: BytePairs, text: str, count: int, numbered: bool) -> Html:
    """No token crosses the edge of a word, so only the first words need be cut."""
    cuts = tokenizer.cut("".join(split_words(text, tokenizer.pattern)[: MOST_CHIPS + 1]))
    return first_chips((cut_chip(cut, numbered) for cut in cuts), count)


class Merging:
    """Learns a text's merges only as far as it is asked to."""

    def __init__(self, text: str) -> None:
        self.coming = learn_merges(text)
        self.found: list[Merge] = []

    def first(self, count: int) -> list[Merge]:
        self.found += islice(self.coming, max(0, count - len(self.found)))
        return self.found[:count]


merging = lru_cache(maxsize=2)(Merging)


@lru_cache(maxsize=1)
def after(source: str, merges: int, text: str) -> tuple[BytePairs, int]:
    """The tokenizer after that many merges, and how many tokens it cuts the text into."""
    made = [left + right for left, right, _ in merging(source).first(merges)]
    tokenizer = BytePairs(SINGLE_BYTES + made)
    return tokenizer, len(tokenizer.encode(text))


class Merges(Figure):
    needs = ("romeo.txt",)

    def __init__(self, host: Host, text: Text) -> None:
        self.host, self.text = host, text
        self.count, self.source = 0, "play"

    def receive(self, name: str, content: bytes) -> None:
        self.play = content.decode()
        ahead = (merging(self.play).first(count + 1) for count in range(MOST_MERGES))
        self.host.spawn(in_slices(self.host, ahead, seconds=0.004))

    @property
    def sample(self) -> str:
        return self.text.text[:MOST_MERGED]

    @property
    def learned_from(self) -> str:
        return self.play if self.source == "play" else self.sample

    def keep(self) -> object:
        return [self.count, self.source]

    def restore(self, kept: Any) -> None:
        self.count, self.source = kept

    @action
    def set_count(self, count: float) -> Redraw:
        self.count = min(max(round(count), 0), MOST_MERGES)
        return Redraw.ITSELF

    @action
    def one_more(self) -> Redraw:
        return self.set_count(self.count + 1)

    @action
    def set_source(self, source: str) -> None:
        self.source = source

    @view
    def slider(self) -> Html:
        return slider(
            "Merges", "merges.set_count", self.count, str(self.count), min=0, max=MOST_MERGES
        )

    @view
    def sources(self) -> Html:
        options = {"play": "Romeo and Juliet", "own": "What you typed"}
        return radios("Learn the pieces from", "merges.set_source", options, self.source)

    @drawing
    def readouts(self) -> Html:
        tokenizer, count = after(self.learned_from, self.count, self.sample)
        where = "your text" if self.sample == self.text.text else f"{MOST_MERGED:,} characters"
        return join(
            readout("in the vocabulary", "vocabulary", str(len(tokenizer))),
            readout(f"tokens in {where}", "tokens", str(count)),
        )

    @drawing
    def cut(self) -> Html:
        tokenizer, count = after(self.learned_from, self.count, self.sample)
        return token_chips(tokenizer, self.sample, count, numbered=False)

    @drawing
    def latest(self) -> Html:
        merges = merging(self.learned_from).first(self.count)
        if len(merges) < self.count:
            return join(f"After {counted(len(merges), 'merge')}, no pair is seen twice.")
        if not merges:
            return join("No merges yet: each token is one byte.")
        left, right, times = merges[-1]
        a, b, both = (
            chip(piece.decode("utf-8", "backslashreplace")) for piece in (left, right, left + right)
        )
        return join(a, " + ", b, " → ", both, f" seen {times:,} times")
