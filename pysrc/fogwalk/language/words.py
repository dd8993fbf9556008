r"""Splits text into words by a real vocabulary's own pattern.

Those patterns name Unicode categories, as in \p{L} for any letter, and Python's `re` has none. So
each character beyond ASCII is swapped for one that stands for its category, and `re` reads that.
"""

import re
from contextlib import suppress
from functools import cache
from itertools import accumulate, pairwise
from unicodedata import category

GPT2_WORDS = r"'s|'t|'re|'ve|'m|'ll|'d| ?\p{L}+| ?\p{N}+| ?[^\s\p{L}\p{N}]+|\s+(?!\S)|\s+"
# The same, in a text that has first been cut on both sides of every digit.
SINGLE_DIGITS = r"\p{N}|'s|'t|'re|'ve|'m|'ll|'d| ?\p{L}+| ?[^\s\p{L}\p{N}]+|\s+(?![^\s\p{N}])|\s+"

# Letters, marks and numbers. The patterns treat everything else alike, apart from white space.
CATEGORIES = ("Lu", "Ll", "Lt", "Lm", "Lo", "Mn", "Mc", "Me", "Nd", "Nl", "No")
STAND_INS = {name: chr(128 + place) for place, name in enumerate(CATEGORIES)}
IN_ASCII = {"Lu": "A-Z", "Ll": "a-z", "Nd": "0-9"}
ANY_SPACE, ANYTHING_ELSE = "\v", "\xff"

# What else a pattern may use, that is not translated or that means something else to `re`.
UNTRANSLATED = (
    r"[^\0-\x7f]",  # a character beyond ASCII
    rf"\\(?![dsSrnt]|p\{{(?:[LMN]|{'|'.join(CATEGORIES)})}}|[-.?*+|/'])",  # any other escape
    r"(?<!\[)\^|\$",  # an anchor
    r"\[[^]]*(?:[\[(]|&&)",  # a bracket, or an intersection, in a set
    r"[\d,]}\+",  # a repeated count
)


def split_words(text: str, pattern: str = GPT2_WORDS) -> list[str]:
    """What lies between two of the pattern's matches is a word too, so nothing is lost."""
    finder = translated(pattern)
    if text.isascii():
        return list(filter(None, finder.split(text)))
    disguised = text.translate({ord(letter): stand_in(letter) for letter in set(text)})
    edges = accumulate(map(len, filter(None, finder.split(disguised))), initial=0)
    return [text[start:end] for start, end in pairwise(edges)]


def check_pattern(pattern: str) -> None:
    """Refuses whatever `translated` would give another meaning."""
    with suppress(re.error):
        if not re.search("|".join(UNTRANSLATED), pattern) and translated(pattern):
            return
    raise ValueError(f"its Split pattern {pattern!r} has parts that are not supported")


def stand_in(letter: str) -> str:
    if letter.isascii():
        return letter
    return ANY_SPACE if letter.isspace() else STAND_INS.get(category(letter), ANYTHING_ELSE)


@cache
def translated(pattern: str) -> re.Pattern[str]:
    def members(named: re.Match[str]) -> str:
        chosen = [name for name in CATEGORIES if name.startswith(named[1])]
        return "".join(STAND_INS[name] + IN_ASCII.get(name, "") for name in chosen)

    def as_set(part: re.Match[str]) -> str:
        bracketed = part[0] if part[0].startswith("[") else f"[{part[0]}]"
        return re.sub(r"\\p\{(\w+)\}", members, bracketed)

    plain = re.sub(r"\[[^]]*]|\\p\{\w+\}", as_set, pattern.replace(r"\d", r"\p{Nd}"))
    return re.compile(
        "(" + re.sub(r"\((?!\?)", "(?:", plain) + ")", re.ASCII
    )  # so `split` keeps it


def as_bytes(text: str) -> bytes:
    """UTF-8, letting through the half of an emoji that a browser's text box can hold."""
    return text.encode("utf-8", "surrogatepass")
