"""A number that remembers how it was made, so that it can work out slopes."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from .arithmetic import cos, divide, exp, is_positive, larger, log, power, sin, tanh, unless_zero
from .habits import Habits
from .shaping import adopt
from .spelling import Spelling

Sources = Sequence[tuple["Value", float]]


class Value(Habits, Spelling["Value"]):
    """A number (`data`), its slope (`grad`), and the values it was made from (`inputs`).

    Each input is paired with a local slope: how fast this value moves when that input moves.
    """

    __slots__ = ("data", "grad", "inputs", "label", "operation")
    data: float  # or an array, which passes for one
    inputs: Sources

    def __init__(
        self, data: Any, inputs: Sources = (), operation: str = "", label: str = ""
    ) -> None:
        self.data, self.inputs = (data, inputs) if type(data) is float else adopt(data, inputs)
        self.grad = 0.0
        self.operation = operation
        self.label = label

    def backward(self) -> None:
        """Give everything that led to this value its slope: backpropagation."""
        history = self.history()
        for value in history:
            value.grad = 0.0
        self.grad = 1.0
        for value in reversed(history):
            for source, local_slope in value.inputs:
                source.grad += local_slope * value.grad  # the chain rule

    def history(self) -> list[Value]:
        """This value and all that led to it, each listed after its own inputs."""
        ordered, seen = [], set()
        pending = [(self, False)]
        while pending:
            value, inputs_listed = pending.pop()
            if inputs_listed:
                ordered.append(value)
            elif value not in seen:
                seen.add(value)
                pending.append((value, True))
                for source, _ in value.inputs:
                    pending.append((source, False))
        return ordered

    def __add__(self, other: Value | float) -> Value:
        other = other if isinstance(other, Value) else Value(other)
        return Value(self.data + other.data, ((self, 1.0), (other, 1.0)), "+")

    def __sub__(self, other: Value | float) -> Value:
        other = other if isinstance(other, Value) else Value(other)
        return Value(self.data - other.data, ((self, 1.0), (other, -1.0)), "−")

    def __mul__(self, other: Value | float) -> Value:
        other = other if isinstance(other, Value) else Value(other)
        return Value(self.data * other.data, ((self, other.data), (other, self.data)), "×")

    def __truediv__(self, other: Value | float) -> Value:
        other = other if isinstance(other, Value) else Value(other)
        ratio = divide(self.data, other.data)
        slopes = (self, divide(1.0, other.data)), (other, -divide(ratio, other.data))
        return Value(ratio, slopes, "÷")

    def __pow__(self, other: Value | float) -> Value:
        other = other if isinstance(other, Value) else Value(other)
        base, exponent = self.data, other.data
        result = power(base, exponent)
        # x ** 0 and 0 ** x are flat, where the usual rules would give 0 × infinity.
        by_base = unless_zero(exponent, exponent * power(base, exponent - 1))
        by_exponent = unless_zero(base, result * log(base))
        return Value(result, ((self, by_base), (other, by_exponent)), "power")

    def exp(self) -> Value:
        result = exp(self.data)
        return Value(result, ((self, result),), "exp")

    def log(self) -> Value:
        return Value(log(self.data), ((self, divide(1.0, self.data)),), "log")

    def sin(self) -> Value:
        return Value(sin(self.data), ((self, cos(self.data)),), "sin")

    def cos(self) -> Value:
        return Value(cos(self.data), ((self, -sin(self.data)),), "cos")

    def tanh(self) -> Value:
        result = tanh(self.data)
        return Value(result, ((self, 1 - result * result),), "tanh")

    def sigmoid(self) -> Value:
        result = 1 / (1 + exp(-self.data))
        return Value(result, ((self, result * (1 - result)),), "sigmoid")

    def relu(self) -> Value:
        return Value(larger(self.data, 0.0), ((self, is_positive(self.data)),), "relu")

    # The rest is spelling: it needs no slopes of its own.

    __radd__ = __add__
    __rmul__ = __mul__

    def __rsub__(self, other: float) -> Value:
        return Value(other) - self

    def __rtruediv__(self, other: float) -> Value:
        return Value(other) / self

    def __rpow__(self, other: float) -> Value:
        return Value(other) ** self

    def __neg__(self) -> Value:
        return self * -1.0

    def __abs__(self) -> Value:
        return self.relu() + (-self).relu()

    def __bool__(self) -> bool:
        return bool(self.data)

    def __repr__(self) -> str:
        return f"Value(data={self.data}, grad={self.grad})"

    def _new(self, *arguments: Any) -> Value:
        return Value(*arguments)


def as_value(x: Any) -> Value:
    return x if isinstance(x, Value) else Value(x)
