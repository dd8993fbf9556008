"""What the models of this part learn from: short lines of tokens, such as names or stories."""

import re
from array import array
from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from functools import cached_property, lru_cache
from itertools import chain, starmap
from random import Random
from zlib import crc32

from ...engine.texts import Passages
from ...language.texts import tidy
from ...language.writing import adjusted, roll
from ...ui.refusal import Refusal, quoted

END, OTHER = "\n", "…"  # a line's end, which is token 0, and any token too rare for a number
FEWEST_LINES, LONGEST_NAME, MOST_CHARACTERS = 10, 60, 500_000
MOST_LETTERS, MOST_WORDS = 40, 48
BULLET, SEPARATOR = re.compile(r"^(?:[-*•]|\d+[.)])\s+"), re.compile(r"[,;|\t，、；]")
ONE_COMMA = re.compile(r"[^,;|\t]+, [^,;|\t]+")


class Corpus:
    """A line is `bytes`, with a token's number in each. A tenth of the lines are held back."""

    def __init__(self, lines: Collection[Sequence[str]], most_tokens: int, called: str) -> None:
        if len(lines) < FEWEST_LINES:
            raise Refusal(
                f"It takes {FEWEST_LINES} different {called} or more, and this has {len(lines)}."
            )
        common = [token for token, _ in Counter(chain.from_iterable(lines)).most_common()]
        kept = sorted(common if len(common) <= most_tokens else common[: most_tokens - 1])
        self.rare = set(common) - set(kept)
        self.tokens = [END, *kept, *[OTHER] * bool(self.rare)]
        self.numbers = dict.fromkeys(common, len(self.tokens) - 1)
        self.numbers |= {token: number for number, token in enumerate([END, *kept])}
        numbered = {line: bytes(map(self.numbers.__getitem__, line)) for line in lines}

        def shuffled(line: Sequence[str]) -> int:
            """By checksum, so the order is the same however the list was sorted."""
            return crc32(ascii(line).encode() if self.rare else numbered[line])

        ordered, tenth = sorted(lines, key=shuffled), len(lines) // 10
        self.held = [numbered[line] for line in ordered[:tenth]]
        self.as_typed = ordered[tenth:]  # the lines that are learned, with their rare tokens
        self.learned = [numbered[line] for line in self.as_typed]
        self.known = set(self.as_typed)
        different = sorted(set(numbered.values()), key=crc32)
        self.checksum = crc32(b"\0".join([ascii(self.tokens).encode(), *different]))

    def __len__(self) -> int:
        return len(self.held) + len(self.learned)

    def spell(self, line: Iterable[int]) -> str:
        return "".join(self.tokens[token] for token in line)

    def written(self, lines: Iterable[bytes], seed: int = 0, temperature: float = 1) -> list[str]:
        """Spell out what a model wrote. Its token for all the rare letters takes a second roll."""
        random = Random(seed)

        def letter(place: int, token: int) -> str:
            if not self.rare or self.tokens[token] != OTHER:
                return self.tokens[token]
            rare = self.rare_by_place.get(place) or Counter(sorted(self.rare))
            total = rare.total()
            chances = [times / total for times in rare.values()]
            return list(rare)[roll(adjusted(chances, temperature), random)]

        return ["".join(starmap(letter, enumerate(line))) for line in lines]

    @cached_property
    def rare_by_place(self) -> dict[int, Counter[str]]:
        """A Chinese name starts with a family name, which would look odd anywhere else."""
        found: dict[int, Counter[str]] = {}
        for place, token in chain.from_iterable(map(enumerate, self.as_typed)):
            if token in self.rare:
                found.setdefault(place, Counter())[token] += 1
        return found


def padded(line: bytes, context: int) -> bytes:
    """Line ends stand in for what comes before a line, and one more is the last thing to guess."""
    return bytes(context) + line + b"\0"


def guesses(lines: Sequence[bytes], context: int) -> Passages:
    """A point for each token to be guessed. No point reaches from one line into the next."""
    tokens, starts = array("f"), array("i")
    for line in lines:
        starts.extend(range(len(tokens), len(tokens) + len(line) + 1))
        tokens.extend(padded(line, context))
    return Passages(tokens, context, starts)


@lru_cache(maxsize=2)
def read_names(text: str) -> Corpus:
    """A list as people paste it: a name to a line, or with commas, and maybe bullets or numbers."""
    names = sorted({x if x.isalpha() else bare(x) for x in items_of(checked(text))} - {""})
    if len(longest := max(names, key=len, default="")) > LONGEST_NAME:
        raise Refusal(
            f"{quoted(longest)} has {len(longest):,} characters, and a name may have "
            f"{LONGEST_NAME}. Put each name on a line of its own."
        )
    return Corpus(names, MOST_LETTERS, "names")


def items_of(text: str) -> list[str]:
    """Lines are cut at their commas, unless those are mostly as in "Paris, Texas"."""
    lines = [line for line in map(str.strip, text.splitlines()) if line]
    lines = [line for line in lines if not line.startswith(("```", "#"))]  # as a chat model adds
    marked = [BULLET.sub("", line) for line in lines if not line.isalpha()]
    parted = list(filter(SEPARATOR.search, marked))
    if len(lines) >= FEWEST_LINES:
        if sum(bool(ONE_COMMA.fullmatch(line)) for line in parted) >= len(parted) / 2:
            return lines
        if len(parted) > len(lines) / 2 and is_table(parted):
            raise Refusal(
                f"{quoted(parted[0])} has several columns. Paste only the column of names."
            )
    return [item for line in lines for item in SEPARATOR.split(BULLET.sub("", line))]


def is_table(lines: list[str]) -> bool:
    """It comes from a spreadsheet, or else has a column of numbers or of a few labels."""
    columns = zip(*(SEPARATOR.split(line.rstrip(",;，、")) for line in lines), strict=False)
    return any("\t" in line or "|" in line for line in lines) or any(
        sum(not any(map(str.isalpha, cell)) for cell in column) > len(column) / 2
        or len(set(column)) < len(column) / 3
        for column in columns
    )


def bare(item: str) -> str:
    return " ".join(BULLET.sub("", item.strip()).strip(' ,;*"“”').split())


@lru_cache(maxsize=2)
def read_stories(text: str) -> Corpus:
    """Each sentence is a line, and each word a token. Punctuation is left out."""
    sentences = re.split(r"[\n.!?。！？।]", checked(text))
    lines = {tuple(re.findall(r"[^\s,;:\"“”()，、]+", sentence)) for sentence in sentences} - {()}
    return Corpus(sorted(lines), MOST_WORDS, "sentences")


def checked(text: str) -> str:
    if len(text) > MOST_CHARACTERS:
        raise Refusal(f"That is {len(text):,} characters, and the limit is {MOST_CHARACTERS:,}.")
    return tidy(text).lower().replace("’", "'")
