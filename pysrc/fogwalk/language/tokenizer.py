"""Text to numbers and back. A token is a place in a vocabulary of pieces, and a piece is bytes."""

from __future__ import annotations

import json
import re
from binascii import a2b_base64
from codecs import getincrementaldecoder
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from copy import copy
from functools import cached_property, lru_cache
from itertools import accumulate, chain, islice
from typing import NamedTuple

from .byte_pairs import join_pairs, learn_merges
from .words import GPT2_WORDS, as_bytes, split_words

SINGLE_BYTES = [bytes([byte]) for byte in range(256)]
MOST_PIECES = 16_384
REMEMBERED_WORDS = 2**16
QUOTES = ("'‘’", '"“”')  # straight, opening and closing
WORD = re.compile(r"\w+(?:['’]\w+)*|\S|\n")
CLOSING_MARKS = ".,;:!?)"


class Cut(NamedTuple):
    """One token of a text, and the characters that it covers, wholly or in part."""

    token: int
    characters: str
    is_whole: bool


class Marker(NamedTuple):
    """A token that was added to a vocabulary, and not learned. A special one is a signal."""

    token: int
    is_special: bool = True


class Tokenizer:
    vocabulary: list[bytes]

    @cached_property
    def lacking(self) -> bytes:
        return b""

    @staticmethod
    def letters(text: str) -> Letters:
        """A token for each character that is in the text."""
        if not text:
            raise ValueError("The text is empty, so it has no letters to make tokens of.")
        return Letters(sorted(set(text)))

    @staticmethod
    def words(text: str) -> Words:
        """A token for each word, mark and line end that is in the text."""
        if not (found := WORD.findall(text)):
            raise ValueError("The text has no words to make tokens of.")
        return Words(sorted(set(found)))

    @staticmethod
    def pieces(text: str, size: int = 512) -> BytePairs:
        """The 256 bytes, then the text's commonest pairs. Fewer than `size` if no pair repeats."""
        if not isinstance(size, int) or not 256 <= size <= MOST_PIECES:
            raise ValueError(
                f"A vocabulary has from 256 pieces (the single bytes) to {MOST_PIECES:,}, "
                f"not {size!r}."
            )
        merges = islice(learn_merges(text), size - 256)
        return BytePairs(SINGLE_BYTES + [left + right for left, right, _ in merges])

    @staticmethod
    def from_tiktoken(source: str) -> BytePairs:
        """From the text of one of js-tiktoken's files, such as dist/ranks/o200k_base.js."""
        table = json.loads(source[source.index("{") : source.rindex("}") + 1])
        _, _, *pieces = table["bpe_ranks"].split()  # a label and the first number, which is 0
        markers = {name: Marker(token) for name, token in table["special_tokens"].items()}
        return BytePairs(map(a2b_base64, pieces), table["pat_str"], markers)

    def __len__(self) -> int:
        return len(self.vocabulary)

    def encode(self, text: str) -> list[int]:
        raise NotImplementedError

    def unknown(self, text: str) -> list[str]:
        """The characters or words that it has no token for."""
        return []

    def with_known_quotes(self, text: str) -> str:
        """Straight and curly quotes stand in for each other where it has a token for only one."""

        def known(quote: re.Match[str]) -> str:
            straight, *curly = next(list(kind) for kind in QUOTES if quote[0] in kind)
            opens = text[max(quote.start() - 1, 0) : quote.start()] in " \n\t(["  # or is empty
            choices = quote[0], straight, *(curly if opens else curly[::-1])
            return next((mark for mark in choices if not self.unknown(mark)), quote[0])

        return re.sub(f"[{''.join(QUOTES)}]", known, text)

    def spell(self, tokens: Iterable[int]) -> Iterator[str]:
        """Each token's text as it comes. A character of several tokens goes with the last."""
        decoder = getincrementaldecoder("utf-8")("replace")
        yield from (decoder.decode(self.piece(token)) for token in tokens)
        if unfinished := decoder.decode(b"", final=True):
            yield unfinished

    def decode(self, tokens: Iterable[int]) -> str:
        """Bytes that make no whole character, as a model may write, become �."""
        joined = b"".join(map(self.piece, tokens))
        try:
            return joined.decode("utf-8", "surrogatepass")
        except UnicodeDecodeError:
            return joined.decode("utf-8", "replace")

    def piece(self, token: int) -> bytes:
        if not 0 <= token < len(self.vocabulary):
            raise ValueError(f"A token is a whole number from 0 to {len(self) - 1}, not {token!r}.")
        return self.vocabulary[token]

    def show(self, token: int) -> str:
        r"""A token by itself, with any part of a character as bytes: \xf0\x9f."""
        return self.piece(token).decode("utf-8", "backslashreplace")

    def cut(self, text: str) -> list[Cut]:
        spelt = [as_bytes(letter).translate(None, self.lacking) for letter in text]
        owners = [place for place, letter in enumerate(spelt) for _ in letter]
        edges = {0, *accumulate(map(len, spelt))}
        cuts, start = [], 0
        for token in self.encode(text):
            end = start + len(self.vocabulary[token])
            characters = text[owners[start] : owners[end - 1] + 1]
            cuts.append(Cut(token, characters, start in edges and end in edges))
            start = end
        return cuts


class Listed(Tokenizer):
    """It has a token for each of some letters or words, and for nothing else."""

    def __init__(self, known: Sequence[str]) -> None:
        self.numbers = {piece: token for token, piece in enumerate(known)}
        self.vocabulary = list(map(as_bytes, known))

    def split(self, text: str) -> Sequence[str]:
        raise NotImplementedError

    def encode(self, text: str) -> list[int]:
        if unknown := self.unknown(text):
            named = ", ".join(map(repr, unknown[:8])) + " and more" * (len(unknown) > 8)
            raise ValueError(
                f"There is no token for {named}: that is not in the text that this vocabulary "
                "was made from."
            )
        return list(map(self.numbers.__getitem__, self.split(text)))

    def unknown(self, text: str) -> list[str]:
        return sorted(set(self.split(text)).difference(self.numbers))


class Letters(Listed):
    def split(self, text: str) -> Sequence[str]:
        return text


class Words(Listed):
    """Spaces have no tokens. Decoding puts one between words, but none before a closing mark."""

    def split(self, text: str) -> Sequence[str]:
        return WORD.findall(text)

    def spell(self, tokens: Iterable[int]) -> Iterator[str]:
        before = "\n"
        for word in map(self.show, tokens):
            yield word if before in "\n(" or word in f"\n{CLOSING_MARKS}" else f" {word}"
            before = word

    def decode(self, tokens: Iterable[int]) -> str:
        return "".join(self.spell(tokens))

    def cut(self, text: str) -> list[Cut]:
        return [Cut(token, self.show(token), True) for token in self.encode(text)]


class BytePairs(Tokenizer):
    """An earlier piece is joined before a later one. No piece crosses the edge of a word.

    `markers`, such as <|endoftext|>, have tokens of their own. A special one that is typed in a
    text is spelt out like any words, unless it `reads_special`.
    """

    def __init__(
        self,
        pieces: Iterable[bytes],
        pattern: str = GPT2_WORDS,
        markers: Mapping[str, Marker] | None = None,
        reads_special: bool = False,
    ) -> None:
        self.vocabulary, self.pattern, self.markers = list(pieces), pattern, dict(markers or {})
        self.reads_special = reads_special
        sought = (name for name, x in self.markers.items() if reads_special or not x.is_special)
        self.sought = sorted(sought, key=len, reverse=True)  # so that the longest match wins
        for marker, (token, _) in self.markers.items():
            self.vocabulary += [b""] * (token + 1 - len(self.vocabulary))
            self.vocabulary[token] = as_bytes(marker)

    @cached_property
    def numbers(self) -> dict[bytes, int]:
        numbers = dict(zip(self.vocabulary, range(len(self)), strict=True))
        for unreachable in {b"", *map(as_bytes, self.markers)}.difference(SINGLE_BYTES):
            numbers.pop(unreachable, None)
        return numbers

    @cached_property
    def lacking(self) -> bytes:
        """Bytes that have no token. They are left out of a text, as `transformers` leaves them."""
        return b"".join(byte for byte in SINGLE_BYTES if byte not in self.numbers)

    def unknown(self, text: str) -> list[str]:
        return sorted(x for x in set(text) if not set(self.lacking).isdisjoint(as_bytes(x)))

    def without_special(self) -> BytePairs:
        """The same tokens, but a special one that is typed stays text."""
        twin = copy(self)
        twin.reads_special, twin.encode_word = False, self.encode_word
        twin.sought = [name for name in self.sought if not self.markers[name].is_special]
        return twin

    @cached_property
    def encode_word(self) -> Callable[[str], list[int]]:
        numbers, lacking = self.numbers, self.lacking

        @lru_cache(REMEMBERED_WORDS)
        def encode_word(word: str) -> list[int]:
            whole = as_bytes(word).translate(None, lacking)
            pieces = [whole] if whole in numbers else join_pairs(whole, numbers)
            return [numbers[piece] for piece in pieces]

        return encode_word

    def encode(self, text: str) -> list[int]:
        if not self.sought:
            return self.encode_ordinary(text)
        ordinary, *rest = re.split(f"({'|'.join(map(re.escape, self.sought))})", text)
        tokens = self.encode_ordinary(ordinary)
        for marker, ordinary in zip(rest[::2], rest[1::2], strict=True):
            tokens += [self.markers[marker].token, *self.encode_ordinary(ordinary)]
        return tokens

    def encode_ordinary(self, text: str) -> list[int]:
        """Whatever was typed stays text, even if it looks like a marker."""
        return list(chain.from_iterable(map(self.encode_word, split_words(text, self.pattern))))

    def halves(self, token: int) -> list[bytes]:
        """The two pieces that were merged to make this one."""
        return join_pairs(self.piece(token), self.numbers, before=token)

    def after(self, merges: int) -> BytePairs:
        """The vocabulary as it stood after that many merges."""
        return BytePairs(self.vocabulary[: 256 + merges], self.pattern)
