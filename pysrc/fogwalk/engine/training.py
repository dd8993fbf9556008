"""The loop: guess, score, find slopes, turn knobs."""

from collections.abc import Sequence
from typing import Protocol

from .losses import Loss, Scores, cross_entropy
from .network import Inputs
from .optimizers import SGD
from .value import Value

Point = tuple[Sequence[float], float]  # the inputs, and the right answer


class Model(Protocol):
    def __call__(self, inputs: Inputs, /) -> Scores: ...

    def parameters(self) -> list[Value]: ...


def train_step(
    model: Model, points: Sequence[Point], optimizer: SGD, loss: Loss = cross_entropy
) -> float:
    """Take one step downhill, and return the mean loss from before it."""
    require_points(points)
    require_shared_knobs(model, optimizer)
    losses = [loss(model(inputs), answer) for inputs, answer in points]  # guess and score
    mean = sum(losses, Value(0.0)) / len(points)
    mean.backward()  # find slopes
    optimizer.step()  # turn knobs
    return mean.data


def batches(points: Sequence[Point], size: int | None) -> list[Sequence[Point]]:
    """The points in order, `size` to a step. None puts them all in one batch."""
    require_points(points)
    if size is None:
        return [points]
    if size < 1:
        raise ValueError(f"A batch holds at least one point, not {size}.")
    return [points[start : start + size] for start in range(0, len(points), size)]


def require_shared_knobs(model: Model, optimizer: SGD) -> None:
    if set(optimizer.knobs).isdisjoint(model.parameters()):
        raise ValueError(
            "The optimizer has none of this model's knobs. Give it model.parameters()."
        )


def require_points(points: Sequence[Point]) -> None:
    if not len(points):
        raise ValueError("There are no points to learn from. Give at least one (inputs, answer).")
