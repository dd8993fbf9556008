"""Just enough of WebAssembly's binary format. Every function here returns a piece of code."""

from collections.abc import Iterable, Sequence

INTEGER, VECTOR = b"\x7f", b"\x7b"
VECTOR_BYTES = 16  # four float32
PAGE_BYTES = 65536

SIMD = {
    "add": 0xE4,
    "subtract": 0xE5,
    "multiply": 0xE6,
    "divide": 0xE7,
    "smaller": 0xEA,
    "larger": 0xEB,
    "absolute": 0xE0,
    "negate": 0xE1,
    "square_root": 0xE3,
    "nearest": 0x6A,
    "greater": 0x44,
    "select": 0x52,
    "clear_bits": 0x4F,
    "join_bits": 0x50,
    "shift_left": 0xAB,
    "shift_right": 0xAD,
}


def unsigned(number: int) -> bytes:
    return bytes([number]) if number < 128 else bytes([number & 127 | 128]) + unsigned(number >> 7)


def signed(number: int) -> bytes:
    if -64 <= number < 64:
        return bytes([number & 127])
    return bytes([number & 127 | 128]) + signed(number >> 7)


def integer(number: int) -> bytes:
    return b"\x41" + signed(number)


def plus(a: bytes, b: bytes) -> bytes:
    return a + b + b"\x6a"


def times(a: bytes, b: bytes) -> bytes:
    return a + b + b"\x6c"


def remainder(a: bytes, b: bytes) -> bytes:
    return a + b + b"\x70"


def simd(operation: str, *operands: bytes) -> bytes:
    return b"".join(operands) + b"\xfd" + unsigned(SIMD[operation])


def shuffle(a: bytes, b: bytes, lanes: Sequence[int]) -> bytes:
    return a + b + b"\xfd\x0d" + bytes(4 * lane + byte for lane in lanes for byte in range(4))


ZEROS = b"\xfd\x0c" + bytes(VECTOR_BYTES)


def load_integer(address: bytes, offset: int = 0) -> bytes:
    return address + b"\x28\x02" + unsigned(offset)


def store_integer(address: bytes, value: bytes) -> bytes:
    return address + value + b"\x36\x02\x00"


def load(address: bytes, offset: int = 0) -> bytes:
    return address + b"\xfd\x00\x04" + unsigned(offset)


def load_into_every_lane(address: bytes) -> bytes:
    return address + b"\xfd\x09\x02\x00"


def store(address: bytes, value: bytes, offset: int = 0) -> bytes:
    return address + value + b"\xfd\x0b\x04" + unsigned(offset)


def assign(local: bytes, value: bytes) -> bytes:
    return value + b"\x21" + local[1:]


def loop(counter: bytes, end: bytes, stride: int, *body: bytes) -> bytes:
    """Run `body` and advance `counter`, at least once and then while it is below `end`."""
    advance = assign(counter, plus(counter, integer(stride)))
    return b"\x03\x40" + b"".join(body) + advance + counter + end + b"\x49\x0d\x00\x0b"


class Function:
    """Takes two integers and returns nothing. A local is named by the code that reads it."""

    def __init__(self, index: int) -> None:
        self.index = index
        self.parameters = b"\x20\x00", b"\x20\x01"
        self.locals: list[bytes] = []
        self.code: list[bytes] = []

    def local(self, kind: bytes) -> bytes:
        self.locals.append(b"\x01" + kind)
        return b"\x20" + unsigned(len(self.locals) + 1)

    def call(self, first: bytes, second: bytes) -> bytes:
        return first + second + b"\x10" + unsigned(self.index)


def module(functions: Sequence[Function], memory_bytes: int) -> bytes:
    """A module that exports its memory, and its last function as `run`."""

    def sized(content: bytes) -> bytes:
        return unsigned(len(content)) + content

    def listed(items: Iterable[bytes]) -> bytes:
        items = list(items)
        return unsigned(len(items)) + b"".join(items)

    exports = sized(b"memory") + b"\x02\x00", sized(b"run") + b"\x00" + unsigned(len(functions) - 1)
    sections = {
        1: [b"\x60" + listed([INTEGER, INTEGER]) + listed([])],
        3: [b"\x00"] * len(functions),
        5: [b"\x00" + unsigned(memory_bytes // PAGE_BYTES + 1)],
        7: list(exports),
        10: [sized(listed(f.locals) + b"".join(f.code) + b"\x0b") for f in functions],
    }
    return b"\0asm\1\0\0\0" + b"".join(
        bytes([number]) + sized(listed(items)) for number, items in sections.items()
    )
