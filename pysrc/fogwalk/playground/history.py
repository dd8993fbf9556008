"""The moments of a run that are kept, to draw its curve and to go back to."""

from array import array
from collections.abc import Sequence
from typing import NamedTuple

PATIENCE = 16  # milestones, which is one doubling of the epochs
LEVEL_SHARE, LEVEL_GAIN = 0.02, 0.0005


class Moment(NamedTuple):
    """The end of an epoch. A measure is None when there are no points to take it on."""

    epoch: int
    train_loss: float | None
    test_loss: float | None
    accuracy: float | None = None
    knobs: Sequence[float] = ()  # a saved run keeps these for its last moment only
    memories: "tuple[array[float], ...]" = ()  # the optimizer's; none means that it starts afresh


def next_milestone(epoch: int) -> int:
    """Every epoch up to 32, then 16 to each doubling: a million epochs keep under 300 moments."""
    gap = 1 << max(0, epoch.bit_length() - 5)
    return (epoch // gap + 1) * gap


def is_milestone(epoch: int) -> bool:
    return epoch == 0 or next_milestone(epoch - 1) == epoch


def has_levelled_off(history: Sequence[Moment]) -> bool:
    """Whether the later half of the run has hardly bettered the earlier half."""
    if history[-1].epoch < 64 or len(history) <= PATIENCE or not is_milestone(history[-1].epoch):
        return False
    losses = [moment.train_loss or 0.0 for moment in history]
    before, since = min(losses[:-PATIENCE]), min(losses[-PATIENCE:])
    return before - since < max(LEVEL_SHARE * before, LEVEL_GAIN)
