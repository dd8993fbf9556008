"""Symbols pass for floats and write down what is done to them. The record is a `Formula`."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from typing import Any, NamedTuple, NoReturn

from ..engine import Value, arithmetic
from ..engine.plain import TO_COMPILE
from .veils import replaced, veiled

# ("input", position), ("knob", position), ("constant", number), or (operation, *earlier steps).
Step = tuple[Any, ...]
LEAVES = ("input", "knob", "constant")


class TraceError(TypeError):
    """Code asked a symbol for something that only an actual number can give."""


class Formula(NamedTuple):
    """A flat list of arithmetic, as plain data. Call it on floats or on any stand-in."""

    steps: tuple[Step, ...]
    outputs: tuple[int, ...]

    def __call__(self, *inputs: Any) -> list[Any]:
        return self.on_demand(inputs.__getitem__)

    def on_demand(self, fetch: Callable[[int], Any]) -> list[Any]:
        """The same, with each input fetched by its position when its step comes."""
        results: list[Any] = []
        for operation, *operands in self.steps:
            if operation == "input":
                results.append(fetch(operands[0]))
            elif operation == "constant":
                results.append(operands[0])
            else:
                results.append(apply(operation, *[results[step] for step in operands]))
        return [results[step] for step in self.outputs]


def apply(operation: str, *operands: Any) -> Any:
    for operand in operands:
        if isinstance(operand, arithmetic.StandIn):
            return operand.apply(operation, *operands)
    return arithmetic.PRIMITIVES[operation](*operands)


class Operand(arithmetic.Operators):
    """A stand-in for numbers that are not known yet."""

    __slots__ = ()

    def __bool__(self) -> NoReturn:
        raise TraceError(
            "Compiled code runs on many numbers at once, so it cannot use one in an `if`. For "
            "`x if x > 0 else 0` write `x.relu()`, and for `a if x > 0 else b` write "
            "`where(x > 0, a, b)`."
        )

    def require(self, allowed: range, what: str) -> None:
        raise TraceError(f"{what} cannot be a number that is not known yet. {TO_COMPILE}")

    def __index__(self) -> NoReturn:
        raise TraceError(
            "Compiled code cannot use a number to pick from a list. To score the right one of "
            "several answers, use `cross_entropy(scores, label)`."
        )

    def __float__(self) -> NoReturn:
        raise TraceError(
            "Compiled code has no single number to hand to `math` or `float`. Use the methods "
            "of Value instead: for `math.exp(x.data)` write `x.exp()`."
        )


class Symbol(Operand):
    """Stands for one step of a trace. It holds an index, so long traces free without recursion."""

    __slots__ = ("index", "trace")

    def __init__(self, trace: "Trace", step: Step) -> None:
        self.trace = trace
        self.index = len(trace.steps)
        trace.steps.append(step)

    def apply(self, operation: str, *operands: Any) -> Any:
        return Symbol(self.trace, (operation, *map(self.trace.index, operands)))

    # Nearly every step is one of these two, and half of backpropagation is "+ 0" and "× 1".

    def __add__(self, other: Any) -> Any:
        if type(other) is Symbol and other.trace is self.trace:
            return Symbol(self.trace, ("add", self.index, other.index))
        return self if type(other) is float and other == 0 else super().__add__(other)

    def __mul__(self, other: Any) -> Any:
        if type(other) is Symbol and other.trace is self.trace:
            return Symbol(self.trace, ("multiply", self.index, other.index))
        return self if type(other) is float and other == 1 else super().__mul__(other)

    __radd__, __rmul__ = __add__, __mul__


class Unknown(Operand):
    """Takes the place of a number that changes from step to step where a trace cannot see it."""

    __slots__ = ("complaint",)

    def __init__(self, complaint: str) -> None:
        self.complaint = complaint

    def refuse(self, *operands: Any, **named: Any) -> NoReturn:
        raise TraceError(self.complaint)

    apply = __bool__ = __float__ = __index__ = __mod__ = __floordiv__ = refuse
    __lt__ = __le__ = __gt__ = __ge__ = __eq__ = __ne__ = refuse


@contextmanager
def standing_in(knobs: Sequence[Value], symbols: Sequence[Any]) -> Iterator[None]:
    """Swap the knobs' numbers for symbols, and put them back afterwards."""
    old_slope = Unknown("A compiled model or loss cannot read a slope. Use train_step for it.")
    with veiled(knobs, data=None, grad=old_slope):
        for knob, symbol in zip(knobs, symbols, strict=True):
            knob.data = symbol
        yield
        if any(knob.data is not symbol for knob, symbol in zip(knobs, symbols, strict=True)):
            raise TraceError("A compiled model or loss cannot turn a knob. Use train_step.")


def hiding_the_step(optimizer: object) -> AbstractContextManager[None]:
    step = Unknown("A compiled model or loss cannot depend on the step. Use train_step.")
    return veiled([optimizer], steps=step)


def slopes_of(result: Value, knobs: Sequence[Value]) -> list[Any]:
    """Every slope is put back afterwards, since some values outlive the trace."""
    with replaced([*knobs, *result.history()], grad=0.0):
        result.backward()
        return [knob.grad for knob in knobs]


class Trace:
    """The record being written. Its symbols are typed `Any`, since they go where floats go."""

    def __init__(self) -> None:
        self.steps: list[Step] = []

    def inputs(self, count: int) -> list[Any]:
        return [Symbol(self, ("input", position)) for position in range(count)]

    def watching(self, knobs: Sequence[Value]) -> AbstractContextManager[None]:
        return standing_in(knobs, [Symbol(self, ("knob", place)) for place in range(len(knobs))])

    def index(self, number: Any) -> int:
        if type(number) is not Symbol:
            number = Symbol(self, ("constant", float(number)))
        if number.trace is not self:
            raise TraceError("Compiled code cannot keep a number for later. Use train_step for it.")
        return int(number.index)

    def formula(self, outputs: Sequence[Any]) -> Formula:
        indices = tuple(self.index(x.data if isinstance(x, Value) else x) for x in outputs)
        return Formula(tuple(self.steps), indices)


def trace(
    function: Callable[..., Sequence[Any]], inputs: int, knobs: Sequence[Value] = ()
) -> Formula:
    """Record what `function` does to its inputs, and to any knobs that it reads."""
    record = Trace()
    with record.watching(knobs):
        return record.formula(function(*record.inputs(inputs)))
