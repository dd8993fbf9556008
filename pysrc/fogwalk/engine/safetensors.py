"""The safetensors format: a header's length, the header as JSON, then the arrays' raw bytes."""

import json
import struct
from array import array
from collections.abc import Callable, Mapping
from math import prod
from pathlib import Path
from typing import Any
from zlib import crc32

from .arrays import Array, Shape, numbers_of, shape_of

PIECE = 2**22  # bytes


def pack(arrays: Mapping[str, Any], notes: Mapping[str, str]) -> bytes:
    """Arrays and floats, as float32. A float has the shape ()."""
    header: dict[str, object] = {}
    parts, start, crc = [], 0, 0
    for name, data in arrays.items():
        numbers: Any = numbers_of(data)
        part = numbers if getattr(numbers, "typecode", "") == "f" else array("f", numbers)
        end, crc = start + 4 * len(part), crc32(part, crc)
        header[name] = {"dtype": "F32", "shape": shape_of(data), "data_offsets": (start, end)}
        parts.append(part)
        start = end
    header["__metadata__"] = {"format": "pt", "checksum": f"{crc:08x}", **notes}
    written = json.dumps(header, separators=(",", ":")).encode()
    written += b" " * (-len(written) % 8)  # so that the numbers are aligned
    return b"".join([len(written).to_bytes(8, "little"), written, *parts])


class Unread:
    """A file's bytes from `start` on, of which only the slices that are asked for are read."""

    def __init__(self, path: Path, start: int = 0) -> None:
        self.path, self.start, self.size = path, start, path.stat().st_size - start

    def __len__(self) -> int:
        return self.size

    def __getitem__(self, part: slice) -> bytes:
        start, stop, _ = part.indices(self.size)
        with self.path.open("rb") as file:
            file.seek(self.start + start)
            return file.read(stop - start)


class Packed:
    """An array is copied out only when it is asked for, so `content` may be mapped, or `Unread`."""

    def __init__(self, content: Any) -> None:
        end = 8 + int.from_bytes(content[:8], "little")
        if end > len(content) or content[8:9] != b"{":
            raise ValueError("it is cut short, or is not a safetensors file")
        self.header = json.loads(content[8:end])
        is_unread = isinstance(content, Unread)
        self.body: Any = Unread(content.path, end) if is_unread else memoryview(content)[end:]
        self.notes = self.header.pop("__metadata__", None) or {}
        if any(entry["data_offsets"][1] > len(self.body) for entry in self.header.values()):
            raise ValueError("it is cut short")
        if "checksum" in self.notes and self.notes["checksum"] != checksum(self.body):
            raise ValueError("its numbers are damaged")

    def shape(self, name: str) -> Shape:
        if name not in self.header:
            raise ValueError(f"it has no {name}")
        return tuple(self.header[name]["shape"])

    def read(self, name: str, shape: Shape) -> Any:
        """An array of float32, or a float if the shape is ()."""
        numbers = self.numbers(name, shape, 0, prod(shape))
        return Array(numbers, shape) if shape else numbers[0]

    def numbers(self, name: str, shape: Shape, first: int, stop: int) -> "array[float]":
        """Some of an array's numbers."""
        if self.shape(name) != shape:
            raise ValueError(f"{name} has the shape {self.shape(name)}, not {shape}")
        kind, (start, end) = self.header[name]["dtype"], self.header[name]["data_offsets"]
        if kind not in KINDS:
            raise ValueError(f"{name} is of type {kind}, and only {', '.join(KINDS)} are read")
        size, convert = KINDS[kind]
        if start < 0 or end - start != size * prod(shape):
            raise ValueError(f"{name} has the wrong number of bytes")
        return convert(memoryview(self.body[start + size * first : start + size * stop]))


def from_float32(content: Any) -> "array[float]":
    numbers = array("f")
    numbers.frombytes(content)
    return numbers


def from_bfloat16(content: memoryview) -> "array[float]":
    """Each is the top half of a float32."""
    halves = array("H", [0]) * len(content)
    memoryview(halves)[1::2] = content.cast("H")
    return from_float32(memoryview(halves).cast("B"))


def from_float16(content: memoryview) -> "array[float]":
    return array("f", (number for (number,) in struct.iter_unpack("<e", content)))


KINDS: dict[str, tuple[int, Callable[[memoryview], "array[float]"]]] = {  # with a number's bytes
    "F32": (4, from_float32),
    "F64": (8, lambda content: array("f", content.cast("d"))),
    "F16": (2, from_float16),
    "BF16": (2, from_bfloat16),
}


def checksum(content: bytes | bytearray | memoryview | Unread) -> str:
    crc = 0
    for start in range(0, len(content), PIECE):
        crc = crc32(content[start : start + PIECE], crc)
    return f"{crc:08x}"
