"""Just enough of WebAssembly's binary format. Every function here returns a piece of code."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

INTEGER, VECTOR = b"\x7f", b"\x7b"
VECTOR_BYTES = 16  # four float32
PAGE_BYTES = 65536
MOST_BYTES = 2**32 - 3 * PAGE_BYTES  # an address has 32 bits
TOO_LARGE = "This needs more than the 4 GB of memory that WebAssembly can have."

# The opcodes, from the WebAssembly specification.
LOOP, IF, END, BRANCH_IF, CALL = b"\x03", b"\x04", b"\x0b", b"\x0d", b"\x10"
GET_LOCAL, SET_LOCAL = b"\x20", b"\x21"
LOAD_INTEGER, STORE_INTEGER, CONSTANT = b"\x28", b"\x36", b"\x41"
IS_EQUAL, IS_BELOW, PLUS, TIMES, REMAINDER = b"\x46", b"\x49", b"\x6a", b"\x6c", b"\x70"
SIMD_PREFIX = b"\xfd"
SIMD = {
    "load": 0x00,
    "load_into_every_lane": 0x09,
    "store": 0x0B,
    "load_lane": 0x56,
    "store_lane": 0x5A,
    "to_integers": 0xF8,
    "integer_in_lane": 0x1B,
    "constant": 0x0C,
    "shuffle": 0x0D,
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
    "differing_bits": 0x51,
    "add_integers": 0xAE,
    "multiply_integers": 0xB5,
    "from_integers": 0xFA,
    "load_bytes": 0x01,
    "store_two_bytes": 0x59,
    "narrow_to_8": 0x65,
    "narrow_to_16": 0x85,
    "widen": 0xA7,
    "dot": 0xBA,
}

NO_RESULT, FUNCTION_TYPE = b"\x40", b"\x60"
UNALIGNED, ALIGNED_TO_4, ALIGNED_TO_16 = b"\x00", b"\x02", b"\x04"  # as powers of two
EXPORT_FUNCTION, EXPORT_MEMORY = b"\x00", b"\x02"
NO_MAXIMUM = b"\x00"
HEADER = b"\0asm\1\0\0\0"
TYPES, IMPORTS, FUNCTIONS, MEMORIES, EXPORTS, CODE, DATA = 1, 2, 3, 5, 7, 10, 11  # the sections


@lru_cache(maxsize=4096)  # the same few opcodes and offsets, over and over
def unsigned(number: int) -> bytes:
    return bytes([number]) if number < 128 else bytes([number & 127 | 128]) + unsigned(number >> 7)


def signed(number: int) -> bytes:
    if -64 <= number < 64:
        return bytes([number & 127])
    return bytes([number & 127 | 128]) + signed(number >> 7)


def integer(number: int) -> bytes:
    return CONSTANT + signed(number if number < 2**31 else number - 2**32)


def plus(a: bytes, b: bytes) -> bytes:
    return a + b + PLUS


def times(a: bytes, b: bytes) -> bytes:
    return a + b + TIMES


def remainder(a: bytes, b: bytes) -> bytes:
    return a + b + REMAINDER


def simd(operation: str, *operands: bytes) -> bytes:
    return b"".join(operands) + SIMD_PREFIX + unsigned(SIMD[operation])


def shuffle(a: bytes, b: bytes, lanes: Sequence[int]) -> bytes:
    return simd("shuffle", a, b) + bytes(4 * lane + byte for lane in lanes for byte in range(4))


ZEROS = simd("constant") + bytes(VECTOR_BYTES)


def load_integer(address: bytes, offset: int = 0) -> bytes:
    return address + LOAD_INTEGER + ALIGNED_TO_4 + unsigned(offset)


def store_integer(address: bytes, value: bytes) -> bytes:
    return address + value + STORE_INTEGER + ALIGNED_TO_4 + unsigned(0)


def load(address: bytes, offset: int = 0) -> bytes:
    return simd("load", address) + ALIGNED_TO_16 + unsigned(offset)


def load_into_every_lane(address: bytes, offset: int = 0) -> bytes:
    return simd("load_into_every_lane", address) + ALIGNED_TO_4 + unsigned(offset)


def load_lane(address: bytes, vector: bytes, lane: int, offset: int) -> bytes:
    """The vector, with one lane replaced."""
    return simd("load_lane", address, vector) + ALIGNED_TO_4 + unsigned(offset) + bytes([lane])


def store_lane(address: bytes, vector: bytes, lane: int, offset: int) -> bytes:
    return simd("store_lane", address, vector) + ALIGNED_TO_4 + unsigned(offset) + bytes([lane])


def load_bytes(address: bytes, offset: int) -> bytes:
    """Eight signed bytes, each widened to 16 bits."""
    return simd("load_bytes", address) + UNALIGNED + unsigned(offset)


def store_two_bytes(address: bytes, vector: bytes, lane: int, offset: int) -> bytes:
    return simd("store_two_bytes", address, vector) + UNALIGNED + unsigned(offset) + bytes([lane])


def first_lane_as_integer(vector: bytes) -> bytes:
    return simd("integer_in_lane", simd("to_integers", vector)) + bytes([0])


def store(address: bytes, value: bytes, offset: int = 0) -> bytes:
    return simd("store", address, value) + ALIGNED_TO_16 + unsigned(offset)


def assign(local: bytes, value: bytes) -> bytes:
    return value + SET_LOCAL + local.removeprefix(GET_LOCAL)


def loop(counter: bytes, end: bytes, stride: int, *body: bytes) -> bytes:
    """Run `body` and advance `counter`, at least once and then while it is below `end`."""
    advance = assign(counter, plus(counter, integer(stride)))
    repeat = counter + end + IS_BELOW + BRANCH_IF + unsigned(0)  # 0 is the innermost loop
    return LOOP + NO_RESULT + b"".join(body) + advance + repeat + END


def if_equal(value: bytes, number: int, body: bytes) -> bytes:
    return value + integer(number) + IS_EQUAL + IF + NO_RESULT + body + END


class Function:
    """Takes integers and returns nothing. A local is named by the code that reads it."""

    def __init__(self, index: int, parameters: int = 2) -> None:
        self.index = index
        self.parameters = [GET_LOCAL + unsigned(number) for number in range(parameters)]
        self.locals: list[bytes] = []
        self.code: list[bytes] = []

    def local(self, kind: bytes) -> bytes:
        self.locals.append(unsigned(1) + kind)  # one of this kind
        return GET_LOCAL + unsigned(len(self.parameters) + len(self.locals) - 1)

    def call(self, *arguments: bytes) -> bytes:
        return b"".join(arguments) + CALL + unsigned(self.index)


PARAMETERS = Function(0).parameters  # of `run`, which is written after the functions that it calls


def module(
    functions: Sequence[Function], memory_bytes: int | None, contents: dict[int, bytes]
) -> bytes:
    """A module that exports its memory, and its last function as `run`.

    With no `memory_bytes`, it imports that memory.
    """

    def sized(content: bytes) -> bytes:
        return unsigned(len(content)) + content

    def listed(items: Iterable[bytes]) -> bytes:
        items = list(items)
        return unsigned(len(items)) + b"".join(items)

    counts = sorted({len(f.parameters) for f in functions})
    shared = sized(b"shared") + sized(b"memory") + EXPORT_MEMORY + NO_MAXIMUM + unsigned(0)
    own = [] if memory_bytes is None else [NO_MAXIMUM + unsigned(memory_bytes // PAGE_BYTES + 1)]
    sections = {
        TYPES: [FUNCTION_TYPE + listed([INTEGER] * count) + listed([]) for count in counts],
        IMPORTS: [] if own else [shared],
        FUNCTIONS: [unsigned(counts.index(len(f.parameters))) for f in functions],
        MEMORIES: own,
        EXPORTS: [
            sized(b"memory") + EXPORT_MEMORY + unsigned(0),
            sized(b"run") + EXPORT_FUNCTION + unsigned(len(functions) - 1),
        ],
        CODE: [sized(listed(f.locals) + b"".join(f.code) + END) for f in functions],
        DATA: [unsigned(0) + integer(at) + END + sized(data) for at, data in contents.items()],
    }
    return HEADER + b"".join(
        bytes([number]) + sized(listed(items)) for number, items in sections.items()
    )
