"""Ways to check one guess. Lower is better."""

from collections.abc import Callable, Sequence
from functools import reduce
from math import prod
from operator import mul
from typing import Any

from .arithmetic import StandIn, equals, larger
from .arrays import Shaped, data_of, reshape, shape_of
from .functions import stack, where
from .layers import MeanSurprise, count_scored
from .value import Value, as_value

Scores = Value | Sequence[Value]
Loss = Callable[[Any, Any], Value]


def squared_error(guess: Scores, target: Any) -> Value:
    """The miss times the miss. For an array of guesses, the mean of that."""
    right = as_value(target)
    if not isinstance(guess, Value):
        if len(guess) != prod(right.shape):
            raise ValueError(
                f"squared_error needs a target for each guess, but the model made {len(guess)}."
            )
        guess = stack(guess)
    miss = guess - right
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
        return MeanSurprise(scores, label)
    scores = [scores] if isinstance(scores, Value) else scores
    if len(scores) == 1:
        scores = [Value(0.0), *scores]
    label, labels = one_label(label), range(len(scores))
    if shape_of(label):
        raise ValueError(f"A label is one class's number, but this has the shape {label.shape}.")
    if isinstance(label, Shaped):
        label.require(labels, "A label")
    if not isinstance(label, StandIn) and label not in labels:
        raise ValueError(f"A label is a whole number from 0 to {labels[-1]}, not {label!r}.")
    # Lowering every score alike changes no chance, and keeps exp from overflowing.
    top = reduce(larger, [score.data for score in scores])
    lowered = [score - top for score in scores]
    total = sum((score.exp() for score in lowered), Value(0.0))
    right = sum(where(equals(label, k), lowered[k], 0.0) for k in labels)
    return total.log() - right


def one_label(label: Any) -> Any:
    """A column of labels gives each as a row of one."""
    if isinstance(label, list | tuple | Value | Shaped) or getattr(label, "ndim", 0) > 0:
        label = data_of(label)
        return reshape(label, ()) if shape_of(label) == (1,) else label
    return label


def one_number(loss: Value) -> Value:
    if loss.shape:
        raise ValueError(
            f"A loss is one number, but this has the shape {loss.shape}. Take its mean()."
        )
    return loss


def mean_of(losses: Sequence[Value]) -> Value:
    """The loss of a batch. Padded passages count by their tokens, as they do in PyTorch."""
    if scored_labels(losses[0]) is None:
        return one_number(sum(losses, Value(0.0)) / len(losses))
    counts = [1.0 if x is None else count_scored(x) for x in map(scored_labels, losses)]
    return one_number(sum(map(mul, losses, shares_of(counts)), Value(0.0)))


def scored_labels(loss: Value) -> Any:
    """If the loss was made from just one mean over rows of scores, the labels of those rows."""
    means = [value for value in as_value(loss).history() if type(value) is MeanSurprise]
    return means[0].labels if len(means) == 1 and shape_of(means[0].labels) else None


def shares_of(counts: Sequence[float]) -> list[float]:
    total = sum(counts) or 1.0
    return [count / total for count in counts]
