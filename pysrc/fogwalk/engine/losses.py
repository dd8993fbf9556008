"""Ways to check one guess. Lower is better."""

from collections.abc import Callable, Sequence
from functools import reduce
from math import prod
from typing import Any

from .arithmetic import StandIn, equals, larger
from .arrays import Shaped
from .layers import mean_surprise
from .value import Value, as_value

Scores = Value | Sequence[Value]
Loss = Callable[[Any, Any], Value]


def squared_error(guess: Scores, target: Any) -> Value:
    """The miss times the miss. For an array of guesses, the mean of that."""
    if not isinstance(guess, Value):
        raise ValueError(f"squared_error scores one guess, but the model made {len(guess)}.")
    miss = guess - (right := as_value(target))
    if not miss.shape:
        return miss * miss
    if prod(miss.shape) != prod(guess.shape) or prod(miss.shape) != prod(right.shape):
        raise ValueError(f"A guess has the shape {guess.shape}, its target {right.shape}.")
    return (miss * miss).mean()


def cross_entropy(scores: Scores, label: Any) -> Value:
    """Surprise at the right answer: minus the log of the chance that it was given.

    One score stands for "yes" (label 1) against a fixed 0 for "no" (label 0).
    Several scores stand for the labels 0, 1, 2 and so on. In an array they lie along the last
    axis, with a label for each row, and the loss is the mean over the rows.
    """
    if isinstance(scores, Value) and scores.shape:
        return mean_surprise(scores, label)
    scores = [scores] if isinstance(scores, Value) else scores
    if len(scores) == 1:
        scores = [Value(0.0), *scores]
    labels = range(len(scores))
    if isinstance(label, Shaped):
        label.require(labels, "A label")
    if not isinstance(label, StandIn) and label not in labels:
        raise ValueError(f"A label is a whole number from 0 to {labels[-1]}, not {label!r}.")
    # Lowering every score alike changes no chance, and keeps exp from overflowing.
    top = reduce(larger, [score.data for score in scores])
    lowered = [score - top for score in scores]
    total = sum((score.exp() for score in lowered), Value(0.0))
    right = sum(lowered[k] * equals(label, k) for k in labels)
    return total.log() - right


def one_number(loss: Value) -> Value:
    if loss.shape:
        raise ValueError(
            f"A loss is one number, but this has the shape {loss.shape}. Take its mean()."
        )
    return loss
