"""The moments of a run that are kept, to draw its curve and to go back to."""

from array import array
from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

PATIENCE = 16  # milestones, which is one doubling of a run's age
LEVEL_SHARE, LEVEL_GAIN = 0.02, 0.0005
RECENT_STEPS = 50


class Grade(NamedTuple):
    """How well some knobs do. A loss is None when there are no points to take it on."""

    train_loss: float | None = None
    test_loss: float | None = None
    measures: Mapping[str, float] = {}  # any others, such as "accuracy"


class Moment(NamedTuple):
    """A run, as it stood when it was measured. One that has its knobs is a checkpoint."""

    age: int  # in steps, or in epochs if the run counts those
    train_loss: float | None = None
    test_loss: float | None = None
    measures: Mapping[str, float] = {}
    knobs: Sequence[float] = ()  # none, if the run cannot go back to here
    optimizer_state: "tuple[array[float], ...]" = ()  # with none, the optimizer starts afresh
    recipe: Any = None  # how it was trained since the moment before, if that can change
    recent_losses: Sequence[float] = ()  # of the latest batches, if they give the training loss

    def faded(self) -> "Moment":
        """Only what the curve needs."""
        return self._replace(knobs=(), optimizer_state=(), recent_losses=())


def with_losses(moment: Moment, losses: Sequence[float], steps: int) -> Moment:
    """Early on the loss falls so fast that a long average would be out of date."""
    recent = losses[-RECENT_STEPS:]
    latest = recent[-(steps // 10 + 1) :]
    mean = sum(latest) / len(latest) if latest else None
    return moment._replace(train_loss=mean, recent_losses=recent)


def next_milestone(age: int) -> int:
    """Every age up to 32, then 16 to each doubling: a million steps keep under 300 moments."""
    gap = 1 << max(0, age.bit_length() - 5)
    return (age // gap + 1) * gap


def extended(
    history: Sequence[Moment], moment: Moment, milestone_after: Callable[[int], int]
) -> list[Moment]:
    """The last moment makes way for this one, unless it passed a milestone or ended a recipe."""
    if len(history) > 1:
        before, last = history[-2:]
        if last.age < milestone_after(before.age) and last.recipe == moment.recipe:
            return [*history[:-1], moment]
    return [*history, moment]


def has_levelled_off(history: Sequence[Moment]) -> bool:
    """Whether the later half of the run has hardly bettered the earlier half."""
    age = history[-1].age
    if age < 64 or len(history) <= PATIENCE or next_milestone(age - 1) != age:
        return False
    losses = [moment.train_loss or 0.0 for moment in history]
    before, since = min(losses[:-PATIENCE]), min(losses[-PATIENCE:])
    return before - since < max(LEVEL_SHARE * before, LEVEL_GAIN)
