"""The loop: guess, check, find slopes, turn knobs."""

from collections.abc import Iterable
from typing import Any, Protocol
from warnings import warn

from .batches import listed, require_no_text
from .losses import Loss, Scores, cross_entropy, mean_of
from .module import tidied
from .network import Inputs
from .optimizers import SGD
from .pacing import ENDED, has_ended
from .randomness import drawing, keys_for
from .value import Value

Point = tuple[Any, Any]  # the inputs, and the right answer


class Model(Protocol):
    def __call__(self, inputs: Inputs, /) -> Scores: ...

    def parameters(self) -> list[Value]: ...


def train_step(
    model: Model, points: Iterable[Point], optimizer: SGD, loss: Loss = cross_entropy, seed: int = 0
) -> float:
    """Take one step downhill, and return the mean loss from before it."""
    points = listed(points)
    check_before_a_step(model, optimizer, points[0])
    losses = []
    for (inputs, answer), key in zip(points, keys_for(seed, optimizer.steps), strict=False):
        with drawing(key):  # any random numbers, as for dropout
            losses.append(loss(model(inputs), answer))  # guess and check
    mean = mean_of(losses)
    optimizer.zero_grad()  # a knob that this loss does not use has no slope
    mean.backward()  # find slopes
    optimizer.step()  # turn knobs
    return float(mean.data)


def check_before_a_step(model: Model, optimizer: SGD, point: Point) -> None:
    require_shared_knobs(model, optimizer)
    if type(model).__module__.startswith("fogwalk."):  # one of your own may well read text
        require_no_text(point)
    if has_ended(optimizer.schedule, optimizer.steps):
        warn(ENDED, RuntimeWarning, stacklevel=3)


def require_shared_knobs(model: Model, optimizer: SGD) -> None:
    if not isinstance(optimizer, SGD):
        raise TypeError(
            f"After the points comes an optimizer, not a {type(optimizer).__name__}. Inputs and "
            "answers go together, as in fit(model, zip(X, y), Adam(model.parameters()))."
        )
    shared = optimizer.state.keys() & tidied(model.parameters())
    if not shared:
        raise ValueError(
            "The optimizer has none of this model's knobs. Give it model.parameters()."
        )
    if all(knob.frozen for knob in shared):
        raise ValueError("Every knob is frozen, so nothing can be learned. Unfreeze some.")
