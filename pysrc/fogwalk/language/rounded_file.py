"""A rounded model as one stream of bytes, which can be cut anywhere and never has to be held whole.

It has 8 bytes for the length of a header, and the header as JSON: the version, and the text of the
model's small files. Then come the tensors, in the order of their names, each as it lies in memory:
see `Rounded`, or else float32. Last are 4 bytes for the CRC-32 of all before them.
"""

import json
from array import array
from collections.abc import Generator, Iterator
from typing import Any, Generic
from zlib import crc32

from ..compiler.arrays.rounded import Rounded
from ..compiler.module import floats
from ..engine.arrays import Array
from .chat import ChatModel
from .chat_files import Model, blank_llama
from .folders import Unreadable
from .limits import LONGEST_CONTEXT
from .model_files import tensors

VERSION = 1
PIECE = 2**20
LONGEST_HEADER = 2**27


def pack(model: ChatModel) -> Iterator[bytes]:
    """Any patches are left out."""
    if model.bits != 8 or not model.sources:
        raise ValueError("Only a model that was loaded with 8 bits has a rounded file.")
    crc = 0
    for piece in pieces_of(model):
        crc = crc32(piece, crc)
        yield piece
    yield crc.to_bytes(4, "little")


def pieces_of(model: ChatModel) -> Iterator[bytes]:
    files = {name: content.decode() for name, content in sorted(model.sources.items())}
    header = json.dumps({"version": VERSION, "files": files}, ensure_ascii=False).encode()
    yield len(header).to_bytes(8, "little") + header
    for weight in in_order(model):
        if isinstance(matrix := weight.data, Rounded):
            yield from (matrix.memory.read(*span) for span in spans_of(matrix))
        else:
            yield floats(weight.data.numbers)


def in_order(model: ChatModel) -> list[Any]:
    return [weight for _, [weight] in sorted(tensors(model).items())]


def spans_of(matrix: Rounded) -> list[tuple[int, int]]:
    return [
        (matrix.address + at, min(PIECE, matrix.size - at)) for at in range(0, matrix.size, PIECE)
    ]


class Unpacker(Generic[Model]):
    """Make an `Unpacker(Llama)`, `feed` it the stream in pieces of any size, and then `finish`."""

    def __init__(self, kind: type[Model], context: int = LONGEST_CONTEXT) -> None:
        self.model: Model | None = None
        self.waiting, self.crc = bytearray(), 0
        self.steps = self._unpack(context, kind)
        self.wanted = next(self.steps)

    def feed(self, content: bytes) -> None:
        rest = memoryview(content)
        while rest:
            if not self.wanted:
                raise Unreadable("The rounded model is damaged: it goes on past its end.")
            missing = self.wanted - len(self.waiting)
            self.waiting += rest[:missing]
            rest = rest[missing:]
            if len(self.waiting) == self.wanted:
                piece, self.waiting, self.wanted = bytes(self.waiting), bytearray(), 0
                self.wanted = self.steps.send(piece)
                self.crc = crc32(piece, self.crc)

    def finish(self) -> Model:
        if not self.model:
            raise Unreadable("The rounded model is cut short.")
        model, self.model = self.model, None
        self.steps.close()
        return model

    def _unpack(self, context: int, kind: type[Model]) -> Generator[int, bytes, None]:
        """Yields how many bytes it wants next."""
        if not 0 < (size := int.from_bytes((yield 8), "little")) <= LONGEST_HEADER:
            raise Unreadable("This is not a rounded model.")
        model = blank_llama(files_in((yield size)), kind, 8, context)
        for weight in in_order(model):
            if isinstance(matrix := weight.data, Rounded):
                for address, size in spans_of(matrix):
                    matrix.memory.write(address, (yield size))
            else:
                weight.data = Array(array("f", (yield 4 * len(weight))), weight.shape)
        if int.from_bytes((yield 4), "little") != self.crc:
            raise Unreadable("The rounded model is damaged: its checksum is wrong.")
        self.model = model
        yield 0


def files_in(content: bytes) -> dict[str, bytes]:
    try:
        header = json.loads(content)
        if (version := header["version"]) == VERSION:
            return {name: text.encode() for name, text in header["files"].items()}
    except (ValueError, LookupError, TypeError, AttributeError):
        raise Unreadable("This is not a rounded model.") from None
    raise Unreadable(f"This rounded model is of version {version}, and only {VERSION} is read.")
