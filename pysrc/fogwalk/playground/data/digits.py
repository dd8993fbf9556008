"""Handwritten digits as a data set, with a column for each pixel."""

from ...digits import PIXELS, unpack
from .dataset import Column, Data


def read_digits(content: bytes) -> Data:
    labels, pixels = unpack(content)
    columns = tuple(Column(f"pixel {n + 1}", pixels[n::PIXELS]) for n in range(PIXELS))
    return Data(columns, Column("digit", list(labels), tuple("0123456789")), pixels=pixels)
