"""Which tenth of a text is kept from the model, to test it on."""

from itertools import pairwise
from typing import Generic, NamedTuple, TypeVar

HELD_BACK = 0.1
WAYS = ("spread", "end")
MOST_STRETCHES = 20

Stretch = TypeVar("Stretch")


class Split(NamedTuple, Generic[Stretch]):
    """The stretches of a text, as letters or as tokens, in order."""

    learned: list[Stretch]
    held_back: list[Stretch]


def at_the_end(text: str) -> Split[str]:
    """As nanoGPT does. It tests badly if the text ends on something else, such as a licence."""
    edge = int(len(text) * (1 - HELD_BACK))
    return Split([text[:edge]], [text[edge:]])


def spread(text: str, shortest: int) -> Split[str]:
    """The middle tenth of each of many equal sections: fewer, if it would be under `shortest`."""
    sections = min(max(int(len(text) * HELD_BACK) // shortest, 1), MOST_STRETCHES)
    edges = [
        int(len(text) * (section + 0.5 + side * HELD_BACK / 2) / sections)
        for section in range(sections)
        for side in (-1, 1)
    ]
    stretches = [text[start:end] for start, end in pairwise([0, *edges, len(text)])]
    return Split(stretches[::2], stretches[1::2])
