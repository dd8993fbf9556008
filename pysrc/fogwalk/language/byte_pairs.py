"""Byte-pair encoding: start from single bytes, and merge the commonest pair again and again."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from heapq import heappop, heappush
from itertools import pairwise
from typing import NamedTuple

from .words import as_bytes, split_words


class Merge(NamedTuple):
    left: bytes
    right: bytes
    times: int  # that the pair stood side by side


def learn_merges_plainly(text: str) -> Iterator[Merge]:
    """Merges the commonest pair, until no pair is seen twice.

    A word is spelt with one character for each of its tokens.
    """
    pieces = {chr(byte): bytes([byte]) for byte in range(256)}
    words = [as_bytes(word).decode("latin-1") for word in split_words(text)]
    while True:
        times = Counter(pair for word in words for pair in pairwise(word))
        if max(times.values(), default=0) < 2:
            return
        left, right = max(sorted(times), key=lambda pair: times[pair])
        yield Merge(pieces[left], pieces[right], times[left, right])
        pieces[merged := chr(len(pieces))] = pieces[left] + pieces[right]
        words = [word.replace(left + right, merged) for word in words]


def learn_merges(text: str) -> Iterator[Merge]:
    """The same merges, quickly.

    Each distinct word is kept once. A merge counts again only the pairs that it touches.
    """
    pieces = [bytes([byte]) for byte in range(256)]
    repeats = Counter(split_words(text))
    words, weights = [as_bytes(word).decode("latin-1") for word in repeats], [*repeats.values()]
    times: defaultdict[str, int] = defaultdict(int)
    found_in: defaultdict[str, list[int]] = defaultdict(list)
    new_pairs: set[str] = set()
    queue: list[tuple[int, str]] = []

    def count(pair: str, index: int) -> None:
        times[pair] += weights[index]
        found_in[pair].append(index)
        new_pairs.add(pair)

    def commonest() -> str:
        """An old pair only ever gets rarer, so it is put right when it comes to the front."""
        while new_pairs:
            pair = new_pairs.pop()
            heappush(queue, (-times[pair], pair))
        while queue:
            promised, pair = heappop(queue)
            if times[pair] == -promised:
                return pair
            heappush(queue, (-times[pair], pair))
        return ""

    for index, word in enumerate(words):
        for left, right in pairwise(word):
            count(left + right, index)

    while times[best := commonest()] > 1:
        left, right, merged = best[0], best[1], chr(len(pieces))
        yield Merge(pieces[ord(left)], pieces[ord(right)], times[best])
        pieces.append(pieces[ord(left)] + pieces[ord(right)])
        for index in dict.fromkeys(found_in.pop(best)):
            parts = words[index].split(best)
            words[index] = merged.join(parts)
            for place, (earlier, later) in enumerate(pairwise(parts)):
                # Between two merges in a row the part is empty: one is done, and one still to come.
                if before := earlier[-1:] or merged * (place > 0):
                    times[before + left] -= weights[index]
                    count(before + merged, index)
                if after := later[:1] or left * (place < len(parts) - 2):
                    times[right + after] -= weights[index]
                    count(merged + after, index)
        del times[best]


def join_pairs(word: bytes, numbers: Mapping[bytes, int], before: float = math.inf) -> list[bytes]:
    """Cut a word into bytes, then keep joining the two neighbours that make the earliest piece."""
    end_of = {start: start + 1 for start in range(len(word))}
    start_of = {end: start for start, end in end_of.items()}
    waiting: list[tuple[int, int, int]] = []

    def offer(start: int | None, end: int | None) -> None:
        if start is not None and end is not None and numbers.get(word[start:end], before) < before:
            heappush(waiting, (numbers[word[start:end]], start, end))

    for start in range(len(word) - 1):
        offer(start, start + 2)
    while waiting:
        _, start, end = heappop(waiting)
        if start in end_of and end_of.get(end_of[start]) == end:  # neither half is taken yet
            del end_of[end_of[start]]
            end_of[start], start_of[end] = end, start
            offer(start_of.get(start), end)
            offer(start, end_of.get(end))
    return [word[start:end] for start, end in end_of.items()]
