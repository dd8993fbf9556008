"""The one rule for when training has diverged, and for where it goes back to."""

import math
from collections.abc import Sequence
from typing import Generic, TypeVar

from .trainer import Snapshot

RUNAWAY = 1e9  # a loss or a knob of this size is not coming back
LEEWAY = 1.5  # for a run that sets out with a high loss, which must be let try to lower it
PATIENCE = 5  # bad batches in a row: one alone may just be unlike the rest
TRIAL_STEPS = 200
SMALL_TOP_BYTES = bytes(top for top in range(256) if top % 128 < 0x4A)  # of a float32 below 2**21

Checkpoint = TypeVar("Checkpoint")


def is_sound(losses: Sequence[float], snapshot: Snapshot) -> bool:
    """Whether some steps left every number finite. `fit` asks no more, as `train_step` does not."""
    return math.isfinite(sum(losses)) and snapshot.is_finite()


def worse_than_guessing(choices: int) -> float:
    """A `worst_loss`: that of giving the right answer a seventh of an equal chance."""
    return math.log(7 * choices)


class Watch(Generic[Checkpoint]):
    """Keeps a `healthy` checkpoint: the latest from which training went on to a lower loss.

    The last one before a blow-up would not do, nor even the one with the least loss. A rate that is
    too high wrecks a model well before its loss shows it, and no lower rate then learns.
    """

    def __init__(self, start: Checkpoint, worst_loss: float = RUNAWAY) -> None:
        self.healthy = self.on_trial = start
        self.worst_loss, self.lowest = worst_loss, math.inf  # the loss of the one on trial
        self.trial_ends = self.bad_batches = 0

    def consider(self, checkpoint: Checkpoint, loss: float, steps: int) -> None:
        """`loss` is at those very knobs, as the first loss of the steps taken from them is."""
        if self.lowest == math.inf:
            self.on_trial = checkpoint  # it is where training set out from
        if steps >= self.trial_ends and loss <= self.lowest:
            self.healthy, self.on_trial = self.on_trial, checkpoint
            self.lowest, self.trial_ends = loss, steps + TRIAL_STEPS

    def has_diverged(self, losses: Sequence[float], snapshot: Snapshot) -> bool:
        """In the next steps, which had these losses and ended at this snapshot."""
        highest, ceiling = max(losses), max(self.worst_loss, LEEWAY * self.lowest)
        if not is_sound(losses, snapshot) or highest > RUNAWAY or has_run_away(snapshot.arrays[0]):
            return True
        for loss in losses if highest > ceiling else losses[-1:]:
            self.bad_batches = self.bad_batches + 1 if loss > ceiling else 0
            if self.bad_batches == PATIENCE:
                return True
        return False


def has_run_away(knobs: bytes) -> bool:
    is_suspect = knobs[3::4].translate(None, SMALL_TOP_BYTES)  # far quicker than the sum
    return bool(is_suspect) and not math.hypot(*memoryview(knobs).cast("f")) < RUNAWAY
