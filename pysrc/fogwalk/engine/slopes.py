"""A step uses its slopes up, so that none can move a knob twice."""

from typing import Any

from .arrays import Array


class Used(float):
    """A slope that a step has followed. It can still be read, but moves no knob again."""

    __slots__ = ()


class UsedArray(Array):
    __slots__ = ()


def used(slope: Any) -> Any:
    return UsedArray(slope.numbers, slope.shape) if isinstance(slope, Array) else Used(slope)


def slope_of(knob: Any) -> Any:
    return 0.0 if isinstance(knob.grad, Used | UsedArray) else knob.grad


class HasKnobs:
    """A model or an optimizer."""

    def parameters(self) -> list[Any]:
        raise NotImplementedError

    def zero_grad(self) -> None:
        """Never needed, since `backward` starts from zero and a step uses its slopes up."""
        for knob in self.parameters():
            knob.grad = 0.0
