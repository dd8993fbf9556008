"""Which of the two compilers a model goes to. The one for arrays is imported on demand."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import Any, NoReturn

from ..engine import MLP, Layer, Neuron, Value
from ..engine.arithmetic import Operators
from ..engine.network import Activation
from ..engine.randomness import drawing
from ..engine.training import Model
from .knobs import has_arrays
from .steadiness import is_ours

# From about here on, a network is quicker as matrices than number by number.
MANY_INPUTS, MANY_KNOBS = 64, 10_000


def takes_arrays(model: Model, turned: Sequence[Value] | None = None) -> bool:
    knobs = model.parameters()
    if has_arrays(knobs):
        return True
    if not isinstance(model, MLP):
        return False
    is_wide = len(model.layers[0].neurons[0].weights) >= MANY_INPUTS or len(knobs) >= MANY_KNOBS
    return is_wide and is_matrices(model, turned)


def is_matrices(model: MLP, turned: Sequence[Value] | None = None) -> bool:
    """Whether each layer's knobs can be taken as one matrix."""
    knobs = model.parameters()
    if type(model) is not MLP or has_arrays(knobs) or not all(map(is_regular, model.layers)):
        return False
    return knobs == list(dict.fromkeys(knobs) if turned is None else turned)


def draws_numbers(activation: Activation) -> bool:
    """A whole layer at once would draw other random numbers than its neurons do one by one."""
    with until_it_draws():
        if activation and not is_ours(activation):
            activation(Value(0.5))
        return False
    return True


@contextmanager
def until_it_draws(training: float = 1.0) -> Iterator[None]:
    """Gives up at the first random number, since only the compiler for arrays has those."""
    with suppress(DrawsNumbers), drawing(NoKey(), training):
        yield


class DrawsNumbers(Exception):
    pass


class NoKey(Operators):
    def apply(self, operation: str, *operands: Any) -> NoReturn:
        raise DrawsNumbers


def is_regular(layer: Layer) -> bool:
    kinds = {(type(neuron), neuron.activation, len(neuron.weights)) for neuron in layer.neurons}
    kind, activation, _ = kinds.pop()
    return type(layer) is Layer and kind is Neuron and not kinds and not draws_numbers(activation)
