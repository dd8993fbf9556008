"""Vectors pass for floats and write the SIMD instructions that would do the arithmetic."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from ..engine.arithmetic import PRIMITIVES, ROUNDS, SPREAD
from . import elementary
from .symbols import Operand, TraceError
from .wasm import VECTOR, ZEROS, Function, assign, integer, simd

MOST_LOCALS = 49_000  # browsers refuse a function with more than 50,000
WHOLE = 2.0**23  # adding this to a small number leaves its whole part in the low bits
RECIPES = {  # for the primitives that are no single instruction
    name: recipe
    for name, plain in PRIMITIVES.items()
    if (recipe := getattr(elementary, name, plain)) is not plain
}


class Writer:
    """Writes each operation for several vectors in turn, so none waits on the one before."""

    def __init__(self, function: Function, constant: Callable[[float], bytes], width: int) -> None:
        self.function, self.constant, self.width = function, constant, width

    def keep(self, codes: Sequence[bytes]) -> Any:
        """Work `codes` out into locals, and give the Vectors that stand for them."""
        if len(self.function.locals) > MOST_LOCALS:
            raise TraceError("This formula is too long to compile. Use train_step for it.")
        names = [self.function.local(VECTOR) for _ in codes]
        self.function.code += map(assign, names, codes)
        return Vectors(self, names)

    def repeated(self, code: bytes) -> Any:
        """One vector that serves for each of those side by side."""
        return Vectors(self, self.keep([code]).names * self.width)

    def codes(self, number: Any) -> Sequence[bytes]:
        return number.names if type(number) is Vectors else [self.constant(number)] * self.width

    def instruction(self, operation: str, *operands: bytes) -> bytes:
        match operation, operands:
            case "choose", (test, if_positive, otherwise):
                return simd("select", if_positive, otherwise, simd("greater", test, ZEROS))
            case "power_of_two", (whole,):
                biased = simd("add", whole, self.constant(WHOLE + 127))
                return simd("shift_left", biased, integer(23))
            case "exponent", (positive,):
                biased = simd("shift_right", positive, integer(23))
                as_float = simd("join_bits", biased, self.constant(WHOLE))
                return simd("subtract", as_float, self.constant(WHOLE + 127))
            case "bytes", (first, *rest):  # up to four numbers from 0 to 255, in one lane
                whole = self.constant(WHOLE)
                low = simd("clear_bits", simd("add", first, whole), whole)
                if not rest:
                    return low
                high = simd("shift_left", self.instruction("bytes", *rest), integer(8))
                return simd("join_bits", low, high)
        return simd(operation, *operands)

    def scramble(self, key: Any, place: Any) -> Any:
        def in_integers(operation: str, *operands: Sequence[bytes]) -> Sequence[bytes]:
            names: Sequence[bytes] = self.keep(list(map(partial(simd, operation), *operands))).names
            return names

        def times(bits: Sequence[bytes], factor: int) -> Sequence[bytes]:
            in_every_lane = simd("constant") + factor.to_bytes(4, "little") * 4
            return in_integers("multiply_integers", bits, [in_every_lane] * self.width)

        def shifted(bits: Sequence[bytes], by: int) -> Sequence[bytes]:
            return in_integers("shift_right", bits, [integer(by)] * self.width)

        key, place = (in_integers("to_integers", self.codes(x)) for x in (key, place))
        bits = in_integers("add_integers", times(key, SPREAD), place)
        for shift, factor in ROUNDS:
            bits = in_integers("differing_bits", bits, shifted(bits, shift))
            bits = bits if factor == 1 else times(bits, factor)
        return Vectors(self, in_integers("from_integers", shifted(bits, 8)))


class Vectors(Operand):
    __slots__ = ("names", "writer")

    def __init__(self, writer: Writer, names: Sequence[bytes]) -> None:
        self.writer, self.names = writer, names

    def apply(self, operation: str, *operands: Any) -> Any:
        if operation in RECIPES:
            return RECIPES[operation](*operands)
        if operation == "scramble":
            return self.writer.scramble(*operands)
        if operation == "choose" and type(operands[0]) is not Vectors:
            return operands[1] if operands[0] > 0 else operands[2]
        each = zip(*map(self.writer.codes, operands), strict=True)
        return self.writer.keep([self.writer.instruction(operation, *codes) for codes in each])
