"""Which points each step learns from."""

from collections.abc import Iterable, Sequence
from random import Random
from typing import Any, TypeVar

Item = TypeVar("Item")
FROM_A_FRAME = "From a data frame, give zip(frame[inputs].to_numpy(), frame[answer].to_numpy())."


class Batches(Sequence[list[Item]]):
    """The points, `size` to a step. None puts them all in one batch.

    With a seed they are shuffled first. A batch is made only when it is asked for, so a million
    points cost nothing until they are used.
    """

    def __init__(self, points: Iterable[Item], size: int | None, seed: int | None = None) -> None:
        self.points = listed(points)
        if size is not None and (size < 1 or size % 1):
            raise ValueError(f"A batch holds a whole number of points, at least one, not {size}.")
        count = len(self.points)
        self.size = min(int(size or count), count)
        self.starts = range(0, count, self.size)
        self.shuffle = None if seed is None or self.size == count else Shuffle(count, seed)

    def __len__(self) -> int:
        return len(self.starts)

    def __getitem__(self, index: Any) -> Any:
        return [self.points[place] for place in self.places(index)]

    def places(self, index: int) -> Iterable[int]:
        """Where the points of one batch are among all the points."""
        start = self.starts[index]
        places = range(start, min(start + self.size, len(self.points)))
        return map(self.shuffle, places) if self.shuffle else places


class Shuffle:
    """Sends each number below `count` to a different one, without keeping a list of them."""

    def __init__(self, count: int, seed: int) -> None:
        bits, random = count.bit_length(), Random(seed)
        self.count, self.mask, self.half = count, 2**bits - 1, (bits + 1) // 2
        self.rounds = [(random.getrandbits(bits) | 1, random.getrandbits(bits)) for _ in range(3)]

    def __call__(self, place: int) -> int:
        # Each line could be undone, so no two places ever meet. One that lands too high goes again.
        while True:
            for odd, offset in self.rounds:
                place = (place * odd + offset) & self.mask
                place ^= place >> self.half
            if place < self.count:
                return place


def listed(points: Iterable[Item]) -> Sequence[Item]:
    if hasattr(points, "columns"):  # going through it would give the names of its columns
        raise TypeError(f"Points are pairs of inputs and an answer. {FROM_A_FRAME}")
    points = points if isinstance(points, Sequence) else list(points)
    if not points:
        raise ValueError(
            "There are no points to learn from. Give at least one (inputs, answer). "
            "A zip or a generator is empty once it has been read: keep it as a list."
        )
    return points


def require_no_text(point: Iterable[Any]) -> None:
    """Zipping a data frame gives the names of its columns, and not its rows."""
    if any(isinstance(part, str) for part in point):
        raise ValueError(f"A point holds numbers, but {point!r} has text. {FROM_A_FRAME}")
