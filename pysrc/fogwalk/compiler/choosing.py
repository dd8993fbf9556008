"""Which of the two compilers a model goes to. The one for arrays is imported on demand."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from math import inf
from typing import Any, NoReturn

from ..engine import MLP, Layer, Neuron, Value
from ..engine.arithmetic import Operators
from ..engine.losses import Loss
from ..engine.network import Activation
from ..engine.randomness import drawing
from ..engine.training import Model
from .checks import NeedsArrays
from .knobs import has_arrays, knobs_of
from .steadiness import is_ours, reaches_any

MANY_INPUTS = 64  # from here on, laying the points out number by number takes too long


def takes_arrays(
    model: Model,
    turned: Sequence[Value] | None = None,
    loss: Loss | None = None,
    point: Any = None,
    batch_size: float = inf,
) -> bool:
    knobs = knobs_of(model)
    if has_arrays(knobs) or has_several_answers(point):
        return True
    if not isinstance(model, MLP):
        return False
    # Measured in V8 and in wasmtime. In a small batch, most of the time goes on turning the knobs.
    has_many_knobs = len(knobs) >= min(1000, 300 + 25 * batch_size)
    is_wide = has_many_knobs or len(model.layers[0].neurons[0].weights) >= MANY_INPUTS
    return is_wide and is_matrices(model, turned, loss)


def has_several_answers(point: Any) -> bool:
    """Or has its one answer in a list."""
    answer = point[1] if isinstance(point, list | tuple) and len(point) == 2 else None
    return isinstance(answer, list | tuple) or bool(getattr(answer, "shape", ()))


def is_matrices(model: MLP, turned: Sequence[Value] | None, loss: Loss | None) -> bool:
    """Whether each layer's knobs can be taken as one matrix."""
    knobs = model.parameters()
    if type(model) is not MLP or has_arrays(knobs) or not all(map(is_regular, model.layers)):
        return False
    if reaches_any(knobs, loss, *(layer.neurons[0].activation for layer in model.layers)):
        return False  # as a penalty of one's own does, which would then get no slope
    return knobs == list(dict.fromkeys(knobs) if turned is None else turned)


def draws_numbers(activation: Activation) -> bool:
    """A whole layer at once would draw other random numbers than its neurons do one by one."""
    with until_it_needs_arrays():
        if activation and not is_ours(activation):
            activation(Value(0.5))
        return False
    return True


@contextmanager
def until_it_needs_arrays(training: float = 1.0) -> Iterator[None]:
    """Gives up on what only the compiler for arrays can do, such as drawing a random number."""
    with suppress(NeedsArrays), drawing(NoKey(), training):
        yield


class NoKey(Operators):
    def apply(self, operation: str, *operands: Any) -> NoReturn:
        raise NeedsArrays


def is_regular(layer: Layer) -> bool:
    kinds = {(type(neuron), neuron.activation, len(neuron.weights)) for neuron in layer.neurons}
    kind, activation, _ = kinds.pop()
    return type(layer) is Layer and kind is Neuron and not kinds and not draws_numbers(activation)
